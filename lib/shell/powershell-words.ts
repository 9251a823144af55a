/** Reads one word of PowerShell: bare text, quotes, here-strings, variables and bracketed code. */
import type { Part, Syntax, Word } from './syntax';

export class Cursor {
  pos = 0;
  broken = false;

  constructor(readonly source: string) {}

  /** `pattern` must be sticky. */
  sees(pattern: RegExp): RegExpExecArray | null {
    pattern.lastIndex = this.pos;
    return pattern.exec(this.source);
  }

  take(pattern: RegExp): RegExpExecArray | null {
    const match = this.sees(pattern);
    this.pos += match?.[0].length ?? 0;
    return match;
  }

  expect(pattern: RegExp): void {
    if (!this.take(pattern)) this.broken = true;
  }
}

export interface WordWithCode extends Word {
  /** The statements in its brackets. */
  code: Syntax[];
}

const HERE_STRING = /@(['"])[ \t]*\r?\n([\s\S]*?)(?:^|\r?\n)\1@/my;
const VARIABLE = /(?:\$|(?<=\s)@(?=\w+(?:[\s;|]|$)))(?:\{([^}]*)\}|(\?|[\w]+(?::\w+)?))/y;
/** A method's brackets are read next, as code. */
const MEMBER = /(?:\.(?!Path\b)\w+|\[[^\]\n]*\])+/y;
const BARE = /[^\s;|&(){}<>,'"`$@*?]+|[$@]/y;
const WORD_END = /[\s;|&)}<>,]|`\r?\n|$/y;

/** The value of code that only gives or joins paths, as `Join-Path $root 'a'` and `@('a', 'b')` do. */
export function valueOf(code: Syntax): Part[] | undefined {
  if (code.type === 'list')
    return code.items.length === 1 && code.items[0] ? valueOf(code.items[0]) : undefined;
  if (code.type !== 'command' || code.outputs.length > 0) return undefined;
  const textOf = ({ parts }: Word): string =>
    parts.map((part) => (part.type === 'text' ? part.text : '?')).join('');
  const [name, ...args] = code.words.filter((word) => !/^-(?:literal|child)?path$/i.test(textOf(word)));
  const program = name && textOf(name).toLowerCase();
  if (program === 'get-location' || program === 'pwd') return [{ type: 'variable', name: 'PWD' }];
  if (program === 'join-path')
    return args.flatMap(({ parts }, at): Part[] =>
      at > 0 ? [{ type: 'text', text: '/' }, ...parts] : parts,
    );
  return args.length === 1 && /^(?:write-output|(?:resolve|convert)-path)$/.test(program ?? '')
    ? args[0]?.parts
    : undefined;
}

/** `readBlock` reads statements up to the closing bracket, and takes that too. */
export function readWord(cursor: Cursor, readBlock: () => Syntax): WordWithCode {
  const word: WordWithCode = { pos: cursor.pos, end: cursor.pos, parts: [], code: [] };
  const add = (part: Part): void => void word.parts.push(part);
  const addText = (text = ''): void => add({ type: 'text', text });

  function readSpecial(inQuotes: boolean): boolean {
    const start = cursor.pos;
    const escaped = cursor.take(/`([\s\S]?)/y);
    const variable = escaped ? null : cursor.take(VARIABLE);
    if (escaped) addText(escaped[1] === 'n' ? '\n' : escaped[1]);
    else if (variable && (inQuotes || !cursor.take(MEMBER))) {
      add({ type: 'variable', name: (variable[1] ?? variable[2] ?? '').toUpperCase() });
      if (!inQuotes) cursor.take(/\.Path\b/y);
    } else if (variable) add({ type: 'computed', text: cursor.source.slice(start, cursor.pos) });
    else {
      const opening = cursor.take(inQuotes ? /\$\(/y : /[$@]?\(|@?\{/y)?.[0];
      if (opening === undefined) return false;
      const body = readBlock();
      // A hash table holds values, and a script block runs only if something calls it.
      if (opening !== '@{') word.code.push(opening === '{' ? { type: 'maybe', body } : body);
      const value = opening.endsWith('(') && !cursor.sees(/\.(?!Path\b|FullName\b)\w|\[/y) && valueOf(body);
      if (value && !inQuotes) cursor.take(/\.(?:Path|FullName)\b/y);
      word.parts.push(
        ...(value || [{ type: 'computed', text: cursor.source.slice(start, cursor.pos) } as const]),
      );
    }
    return true;
  }

  function readExpandable(): void {
    addText();
    while (!cursor.sees(/"(?!")|$/y))
      if (!readSpecial(true)) addText(cursor.take(/""|[^"`$]+|\$/y)?.[0].replace('""', '"'));
    cursor.expect(/"/y);
  }

  const document = cursor.take(HERE_STRING);
  if (document) {
    const body = document[2] ?? '';
    const pos = word.pos + document[0].indexOf('\n') + 1;
    return { pos, end: pos + body.length, parts: [{ type: 'text', text: body }], code: [], isDocument: true };
  }
  while (!cursor.sees(WORD_END)) {
    if (cursor.take(/'/y)) {
      addText(cursor.take(/[^']*(?:''[^']*)*/y)?.[0].replaceAll("''", "'"));
      cursor.expect(/'/y);
    } else if (cursor.take(/"/y)) readExpandable();
    else if (cursor.sees(/[*?]/y)) add({ type: 'glob', text: cursor.take(/./y)?.[0] ?? '' });
    else if (!readSpecial(false)) addText(cursor.take(BARE)?.[0]);
  }
  return { ...word, end: cursor.pos };
}
