/** The values of a command's words, and the paths that they name. */
import { dirname, isAbsolute, join, normalize } from 'pathe';
import { covers } from '@/lib/paths';
import type { Part, Word } from './syntax';

/** Marks the place in a value from which only the running shell knows it. No real argument can hold it. */
export const UNKNOWN = '\0';

/** Joins the values of one PowerShell argument, such as `a,b`, and those of an array. */
export const LIST_SEPARATOR = '\u0001';
/** These stand for the folder that the line starts in, and for the root of its checkout. They are absolute. */
export const START = '/\u0002';
export const CHECKOUT = '/\u0003';

const MAX_VALUES = 64;

export function valuesOf({ parts }: Word, variable: (name: string) => string | undefined): string[] {
  const choicesOf = (part: Part, index: number): string[] => {
    if (part.type === 'choice') return part.texts;
    if (part.type === 'variable')
      return (variable(part.name) ?? `${UNKNOWN}$${part.name}`).split(LIST_SEPARATOR);
    if (part.type === 'glob') return [`${index === 0 ? './' : ''}${UNKNOWN}${part.text}`];
    return [part.type === 'text' ? part.text : UNKNOWN + part.text];
  };
  return parts.reduce(
    (starts, part, index) => {
      const choices = choicesOf(part, index);
      const ends = starts.length * choices.length > MAX_VALUES && choices.length > 1 ? [UNKNOWN] : choices;
      return starts.flatMap((start) => ends.map((end) => start + end));
    },
    [''],
  );
}

export function isKnown(text: string): boolean {
  return !text.includes(UNKNOWN);
}

const isAnchored = (path: string): boolean => path.startsWith(START) || path.startsWith(CHECKOUT);

export function anchored(path: string, start: string, checkout: string): string {
  return isAnchored(path) ? (path.startsWith(START) ? start : checkout) + path.slice(START.length) : path;
}

/** For a program that expands its own wildcards, so that they count even in quotes. */
export function asPattern(path: string): string {
  return isKnown(path) ? path.replace(/^(?=[*?])/, './').replace(/[*?]/, `${UNKNOWN}$&`) : path;
}

/** A value without our marks, as it may be shown. */
export function plain(text: string): string {
  const unmarked = text
    .replaceAll(`./${UNKNOWN}`, '')
    .replaceAll(UNKNOWN, '')
    .replaceAll(LIST_SEPARATOR, ',');
  return anchored(unmarked, '.', '.');
}

/** Whether `path` lies in a folder, or fits a pattern by its folder and its end. */
export function matches(pattern: string, path: string): boolean {
  if (isKnown(pattern) || pattern === path) return pattern === '' || covers(pattern, path);
  const end = /[^*?\]}\0]*$/.exec(pattern)?.[0] ?? '';
  return path.startsWith(pattern.slice(0, pattern.indexOf(UNKNOWN))) && path.endsWith(end);
}

/** `path` as seen from where the line started, if `folder` is. */
export function pathIn(folder: string, path: string): string {
  if (path.startsWith(UNKNOWN)) return path;
  if (isAbsolute(path))
    return isKnown(path) && !isAnchored(path) ? normalize(path) : path.replaceAll('\\', '/');
  // `..` must not cancel a part that is not known.
  return isKnown(folder + path) && !isAnchored(folder)
    ? join(folder, path)
    : `${folder}/${path.replaceAll('\\', '/')}`;
}

/** The deepest folder that is sure to hold a path of which only the start is known. */
export function knownFolderOf(path: string): string | undefined {
  const [start = '', rest = ''] = path.split(UNKNOWN);
  return start === '' || /(?:^|\/)\.\.(?:\/|$)/.test(rest) ? undefined : pathIn('.', dirname(`${start}x`));
}

export function programName(path: string): string {
  return path.replace(/^.*[\\/]|\.(?:exe|cmd|bat)$/gi, '').toLowerCase();
}

export interface Options {
  operands: string[];
  /** Each with its value, or with an empty one. */
  options: [name: string, value: string][];
  has: (name: RegExp) => boolean;
  valueOf: (name: RegExp) => string | undefined;
}

/** `valued` matches the options whose value is the next word. After `--` there are only operands. */
export function splitOptions(args: readonly string[], valued?: RegExp): Options {
  const operands: string[] = [];
  const options: Options['options'] = [];
  for (let at = 0; at < args.length; at += 1) {
    const arg = args[at] ?? '';
    const [, name, value] = /^(-[^=]+)(?:=([\s\S]*))?$/.exec(arg) ?? [];
    if (arg === '--') {
      operands.push(...args.slice(at + 1));
      break;
    }
    if (name === undefined) operands.push(arg);
    else
      options.push([
        name,
        value ?? (valued?.test(name) && !/^-\D/.test(args[at + 1] ?? '') ? (args[(at += 1)] ?? '') : ''),
      ]);
  }
  const valueOf = (wanted: RegExp): string | undefined =>
    options.findLast(([name]) => wanted.test(name))?.[1];
  return { operands, options, valueOf, has: (name) => valueOf(name) !== undefined };
}

/** The index of the first word that is neither an option nor an option's value. */
export function firstOperand(args: readonly string[], valued?: RegExp): number {
  let at = 0;
  while (/^-./.test(args[at] ?? '')) at += valued?.test(args[at] ?? '') ? 2 : 1;
  return at;
}

const patterns = new Map<string, RegExp>();

/** A pattern for any of these words, which are set apart by spaces. Each may itself be a pattern. */
export function anyOf(words: string, flags = ''): RegExp {
  const key = flags === '' ? words : `${flags}/${words}`;
  const pattern = patterns.get(key) ?? new RegExp(`^(?:${words.trim().split(/\s+/).join('|')})$`, flags);
  patterns.set(key, pattern);
  return pattern;
}
