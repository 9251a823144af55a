/**
 * Reads the PowerShell that agents write: commands, pipelines, assignments, `if`, loops and `try`. The published
 * grammars for JavaScript fail on lines as common as `git checkout -- file` and `npm test -- --run`.
 */
import { Cursor, readWord, valueOf, type WordWithCode } from './powershell-words';
import {
  commandOf,
  textWord,
  type Parsed,
  type Part,
  type SimpleCommand,
  type Syntax,
  type Word,
} from './syntax';

const SPACE = /(?:[^\S\n]|`\r?\n|<#[\s\S]*?#>|#[^\n]*)*/y;
const BLANK_LINES = /(?:\s|`\r?\n|<#[\s\S]*?#>|#[^\n]*)*/y;
const COMMAND_END = /[\n;|)}]|&|$/y;
const REDIRECTION = /[\d*]?>(?:(&\d)|>?)|</y;
const ASSIGNMENT = /(?:\[[\w.[\]]+\] *)?\$([\w:]+)([.[][^\s=]*)? *([-+]?)=(?!=)/y;
const FILE_METHOD =
  /(?:\[(?:System\.)?IO\.File\]::|\$[\w.]+\.(?=Save\())((?:Write|Append)\w+|Delete|Move|Copy|Save)\(/iy;
/** A statement that starts like this is a value, and runs no program. */
const EXPRESSION = /['"$@([{!,-]|\d+(?![\w>])/y;

export function parsePowerShell(source: string): Parsed {
  const cursor = new Cursor(source);
  const items: Syntax[] = [];
  do {
    items.push(statements(cursor));
    // A closing bracket that nothing opened.
    cursor.broken ||= cursor.pos < source.length;
  } while (cursor.take(/[\s\S]/y));
  return { syntax: { type: 'list', items }, broken: cursor.broken };
}

function statements(cursor: Cursor): Syntax {
  const items: Syntax[] = [];
  for (cursor.take(BLANK_LINES); !cursor.sees(/[)}]|$/y); cursor.take(BLANK_LINES)) {
    const start = cursor.pos;
    if (cursor.take(/;/y)) continue;
    const body = statement(cursor);
    items.push(cursor.take(/&/y) ? { type: 'background', body } : body);
    if (cursor.pos === start) cursor.broken = cursor.take(/[\s\S]/y) !== null;
  }
  return { type: 'list', items };
}

function restOfBlock(cursor: Cursor): Syntax {
  const body = statements(cursor);
  cursor.expect(/[)}]/y);
  return body;
}

function block(cursor: Cursor): Syntax {
  cursor.take(BLANK_LINES);
  cursor.expect(/[({]/y);
  return restOfBlock(cursor);
}

function statement(cursor: Cursor): Syntax {
  if (cursor.take(/if\s*(?=\()/iy)) return conditional(cursor);
  const each = cursor.take(/foreach\s*\(\s*\$(\w+)\s+in\s+/iy);
  if (each) {
    const start = cursor.pos;
    const source = restOfBlock(cursor);
    const parts = valueOf(source);
    const values = parts ? [{ pos: start, end: cursor.pos, parts }] : [];
    const name = (each[1] ?? '').toUpperCase();
    return { type: 'list', items: [source, { type: 'each', name, values, body: block(cursor) }] };
  }
  if (cursor.take(/(?:while|for)\s*(?=\()/iy))
    return { type: 'list', items: [block(cursor), { type: 'maybe', body: block(cursor) }] };
  if (cursor.take(/(?:try|finally|do)\s*(?=\{)/iy)) {
    const body = block(cursor);
    return cursor.sees(/\s*catch\b/iy) ? { type: 'try', body } : body;
  }
  if (cursor.take(/catch\s*(?:\[[^\]]*\][\s,]*)*(?=\{)/iy)) return { type: 'maybe', body: block(cursor) };
  const name = cursor.take(/function\s+([\w-]+)\s*(?:\([^{]*)?(?=\{)/iy)?.[1];
  if (name) return { type: 'function', name, body: block(cursor) };

  let left = assignment(cursor) ?? pipeline(cursor);
  for (let operator; (operator = cursor.take(/&&|\|\|/y)?.[0]);) {
    cursor.take(BLANK_LINES);
    // Here a keyword is taken for the name of a program, which is not found.
    const isKeyword = cursor.sees(/(?:exit|throw|return)(?![\w.-])/iy);
    const read = pipeline(cursor);
    const right = isKeyword && read.type === 'command' ? commandOf([textWord('false', read)], read) : read;
    left = { type: operator === '&&' ? 'and' : 'or', left, right };
  }
  return left;
}

function conditional(cursor: Cursor): Syntax {
  const [condition, then] = [block(cursor), block(cursor)];
  if (cursor.take(/\s*elseif\s*/iy)) return { type: 'if', condition, then, otherwise: conditional(cursor) };
  return { type: 'if', condition, then, otherwise: cursor.take(/\s*else\b/iy) ? block(cursor) : undefined };
}

function assignment(cursor: Cursor): Syntax | undefined {
  const pos = cursor.pos;
  const [, name, member, operator] = cursor.take(ASSIGNMENT) ?? [];
  if (name === undefined) return undefined;
  cursor.take(BLANK_LINES);
  const start = cursor.pos;
  const source = statement(cursor);
  const parts = !member && !operator ? valueOf(source) : undefined;
  const [, only] = source.type === 'command' && source.words.length === 2 ? source.words : [];
  const text = cursor.source.slice(start, cursor.pos);
  const value: Word = only?.isDocument
    ? only
    : { pos: start, end: cursor.pos, parts: parts ?? [{ type: 'computed', text }] };
  return {
    ...commandOf([], { pos, end: cursor.pos }),
    assignments: [{ name: name.toUpperCase(), value }],
    substitutions: parts && source.type === 'command' ? source.substitutions : [source],
  };
}

function pipeline(cursor: Cursor): Syntax {
  const stages = [command(cursor)];
  while (cursor.take(/\s*\|(?!\|)/y)) {
    cursor.take(BLANK_LINES);
    stages.push(command(cursor));
  }
  return stages.length === 1 && stages[0] ? stages[0] : { type: 'pipeline', stages };
}

function command(cursor: Cursor): Syntax {
  if (!cursor.take(/[&.]\s*(?=\{)/y)) return simpleCommand(cursor);
  const body: Syntax = { type: 'call', body: block(cursor) };
  const { outputs } = simpleCommand(cursor);
  return outputs.length > 0 ? { type: 'redirected', body, outputs } : body;
}

function simpleCommand(cursor: Cursor): SimpleCommand {
  const here = { pos: cursor.pos, end: cursor.pos };
  const node = commandOf([], here);
  const method = cursor.take(FILE_METHOD)?.[1];
  if (method) node.words.push(textWord(`IO.File::${method}`, here));
  // A statement that is only a value prints it.
  else if (!cursor.take(/[&.](?:\s+|(?=['"$]))/y) && cursor.sees(EXPRESSION))
    node.words.push(textWord('Write-Output', here));

  const next = (): WordWithCode => {
    cursor.take(SPACE);
    const word = readWord(cursor, () => restOfBlock(cursor));
    node.substitutions.push(...word.code);
    node.end = cursor.pos;
    return word;
  };
  const space = method ? BLANK_LINES : SPACE;
  for (cursor.take(space); !cursor.sees(COMMAND_END); cursor.take(space)) {
    const redirection = cursor.take(REDIRECTION);
    if (redirection?.[1]) node.end = cursor.pos;
    else if (redirection) {
      const target = next();
      if (redirection[0] !== '<') node.outputs.push(target);
      if (/^[1*]?>/.test(redirection[0])) node.stdout = target;
    } else if (!cursor.take(/,\s*/y)) node.words.push(next());
    else if (!method) node.words.push(...joined(node.words.pop(), next()));
  }
  if (method) cursor.expect(/\)/y);
  return node;
}

/** `a,b` is one argument with two values. */
function joined(first: Word | undefined, second: Word): Word[] {
  const [before, after] = [first && textsOf(first.parts), textsOf(second.parts)];
  if (!first || !before || !after) return [first ?? [], second].flat();
  return [{ pos: first.pos, end: second.end, parts: [{ type: 'choice', texts: [...before, ...after] }] }];
}

function textsOf(parts: Part[]): string[] | undefined {
  if (parts[0]?.type === 'choice') return parts[0].texts;
  const texts = parts.flatMap((part) => (part.type === 'text' ? part.text : []));
  return texts.length === parts.length ? [texts.join('')] : undefined;
}
