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
const VARIABLE = /\$(?:\{([^}]*)\}|(\?|[\w]+(?::\w+)?))/y;
/** A method's brackets are read next, as code. */
const MEMBER = /(?:\.\w+|\[[^\]\n]*\])+/y;
const BARE = /[^\s;|&(){}<>,'"`$@*?]+|[$@]/y;
const WORD_END = /[\s;|&)}<>,]|`\r?\n|$/y;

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
    else if (variable && (inQuotes || !cursor.take(MEMBER)))
      add({ type: 'variable', name: (variable[1] ?? variable[2] ?? '').toUpperCase() });
    else if (variable) add({ type: 'computed', text: cursor.source.slice(start, cursor.pos) });
    else {
      const opening = cursor.take(inQuotes ? /\$\(/y : /[$@]?\(|@?\{/y)?.[0];
      if (opening === undefined) return false;
      const body = readBlock();
      // A hash table holds values, and a script block runs only if something calls it.
      if (opening !== '@{') word.code.push(opening === '{' ? { type: 'maybe', body } : body);
      add({ type: 'computed', text: cursor.source.slice(start, cursor.pos) });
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
