/** Decides whether a value is a secret. The less its name and its place say, the more its form has to. */
import { isKeyword, isLabel, isNameOfSecret, isPlaceholder } from './placeholders';
import { isUpperCase, type Certainty } from './secret-names';
import { FORMS, formOf, isSalt, isScrambled, type Form } from './value-forms';

export type Place =
  /** Only a literal can stand here: `NAME=value`, a flag, a connection string. */
  | 'setting'
  /** A string in source or data, which may also be a label or a constant. */
  | 'string'
  /** The rest of a line of YAML or ini, or of something that looks like it. */
  | 'line'
  /** Among other things on a line. */
  | 'inline'
  /** With words after it. */
  | 'sentence'
  /** Where a bare word is a variable. */
  | 'code';

const LEAST_FORM: Record<Place, Partial<Record<Certainty, Form>>> = {
  setting: { certain: 'plain', likely: 'plain', possible: 'coined', remote: 'random' },
  string: { certain: 'plain', likely: 'coined', possible: 'garbled', remote: 'random' },
  line: { certain: 'plain', likely: 'coined', possible: 'garbled', remote: 'random' },
  inline: { certain: 'coined', likely: 'mixed', possible: 'random', remote: 'random' },
  sentence: { certain: 'mixed', likely: 'mixed', possible: 'random', remote: 'random' },
  code: { certain: 'random', likely: 'random' },
};

export function isSecret(value: string, place: Place, certainty: Certainty, name = ''): boolean {
  const least = LEAST_FORM[place][certainty];
  if (!least || value.length < (certainty === 'certain' ? 3 : 5)) return false;
  if (/^-?[\d.,_]+$/.test(value)) return certainty === 'certain' && place !== 'code' && isPin(value, place);
  if (FORMS.indexOf(formOf(value)) < FORMS.indexOf(least)) return false;
  if (isKeyword(value) || isPlaceholder(value) || isNameOfSecret(value, name)) return false;
  // Only a password is made up by a person, with spaces and any punctuation.
  if (certainty === 'remote') return /^[\w+/=.:~-]+$/.test(value);
  if (certainty !== 'certain' && place !== 'setting' && /[\s<>|()]|^#/.test(value))
    return isScrambled(value) || isSalt(value);
  return (place === 'setting' && isUpperCase(name)) || !isLabel(value);
}

/** A short number is a limit or an index, and one in a sentence may be a year. */
function isPin(value: string, place: Place): boolean {
  return /^\d+$/.test(value) && value.length >= (place === 'setting' || place === 'string' ? 4 : 5);
}
