/**
 * English is written in place, as an ICU message, and is the key to its translation. A sentence that the
 * Chinese catalogue lacks is not a `Sentence`, so it fails the type check.
 */
import { IntlMessageFormat } from 'intl-messageformat';
import { messageOf } from '@/lib/errors';
import { formatList } from './format';
import { currentLocale, LANGUAGE_TAGS, perLocale } from './locale';
import { ZH } from './zh';
import type { CLI } from './zh/cli';

export type Sentence = keyof typeof ZH | keyof typeof CLI;

const chinese: Partial<Record<Sentence, string>> = { ...ZH };

/** For sentences that no page shows. */
export function addChinese(catalogue: Partial<Record<Sentence, string>>): void {
  Object.assign(chinese, catalogue);
}

function textOf(sentence: Sentence): string {
  return currentLocale() === 'zh' ? (chinese[sentence] ?? sentence) : sentence;
}

/** A sentence that is put into words later, by a reader whose language the writer does not know. */
export interface Phrase {
  sentence: Sentence;
  values?: Record<string, Value>;
}

/** An array is worded as a list. */
export type Value = string | number | readonly string[] | Phrase;

/** What the server says: in English for scripts, and as a phrase for the page. */
export interface Worded {
  message: string;
  phrase?: Phrase;
}

type Name<Text> = Text extends `${string}${' ' | '#' | ',' | '{' | '}' | '.'}${string}` ? never : Text;
type NameBefore<Text, End extends string> = Text extends `${infer Head}${End}${string}` ? Name<Head> : never;
/** A plural's branch of one bare word would pass for a placeholder, so branches hold phrases. */
export type Placeholders<Text> = Text extends `${string}{${infer Rest}`
  ? NameBefore<Rest, '}'> | NameBefore<Rest, ','> | Placeholders<Rest>
  : never;
type Values<S> = [Placeholders<S>] extends [never] ? [] : [values: Record<Placeholders<S>, Value>];

export function t<S extends Sentence>(sentence: S, ...[values]: Values<S>): string {
  return put({ sentence, values });
}

export function phrase<S extends Sentence>(sentence: S, ...[values]: Values<S>): Phrase {
  return { sentence, values };
}

export function worded<S extends Sentence>(sentence: S, ...[values]: Values<S>): Required<Worded> {
  return { message: put({ sentence, values }), phrase: { sentence, values } };
}

/** In the language in force. A page that is older than its server may not know the sentence. */
export function say({ message, phrase: words }: Worded): string {
  return words && Object.hasOwn(chinese, words.sentence) ? put(words) : message;
}

/** An error whose message a page may have to show. */
export class WordedError extends Error {
  constructor(
    readonly phrase: Phrase,
    options?: ErrorOptions,
  ) {
    super(put(phrase), options);
  }
}

/** An error as part of a sentence. One from the system or from dsh stays in its own words. */
export function causeOf(error: unknown): Phrase | string {
  return error instanceof WordedError ? error.phrase : messageOf(error);
}

const formats = perLocale(() => new Map<Sentence, IntlMessageFormat>());

export function formatOf(sentence: Sentence): IntlMessageFormat {
  const format =
    formats().get(sentence) ?? new IntlMessageFormat(textOf(sentence), LANGUAGE_TAGS[currentLocale()]);
  formats().set(sentence, format);
  return format;
}

function put({ sentence, values }: Phrase): string {
  if (!values) return textOf(sentence);
  const plain = Object.entries(values).map(([name, value]): [string, string | number] => [
    name,
    typeof value !== 'object' ? value : 'sentence' in value ? put(value) : formatList(value),
  ]);
  return String(formatOf(sentence).format<string | number>(Object.fromEntries(plain)));
}
