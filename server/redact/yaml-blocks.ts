/** Finds the secrets of YAML that are known by the lines above them. Each line has a span, so a diff keeps its shape. */
import { isPlaceholder } from './placeholders';
import { ENDS, readValue, secretAt } from './read-value';
import { judgeName } from './secret-names';
import { matchAt, type Finder, type Span } from './spans';

interface Line {
  /** Where its content starts and ends in the text. */
  start: number;
  end: number;
  indent: number;
  content: string;
  key?: string;
  /** What follows the key. */
  value: string;
}

const LINE = /^([+-](?!-- ?$|- ))?([ \t]*)(- +)?(.*)/gm;
const KEY = /["']?([\w./-]{1,253})["']?:(?:[ \t]+|$)/y;
const OPENS_BLOCK = /^[|>][+\d-]{0,2}[ \t]*(?:#.*)?$/;

export const yamlBlocks: Finder = {
  cues: [': |', ': >', 'kind: secret', 'kind: "secret', "kind: 'secret", 'stringdata:'],
  find: (text) => {
    const lines = linesOf(text);
    return [...inBlockScalars(lines), ...documentsOf(lines).flatMap((document) => inSecret(text, document))];
  },
};

function linesOf(text: string): Line[] {
  // In a diff the first column is the mark's, also on the lines that have a space there.
  return [...text.matchAll(LINE)].flatMap(({ 0: whole, 4: content = '', index }) => {
    if (content === '') return [];
    const indent = whole.length - content.length;
    const [label = '', key] = matchAt(KEY, content, 0) ?? [];
    const value = content.slice(label.length);
    return [{ start: index + indent, end: index + whole.length, indent, content, key, value }];
  });
}

/** The lines under `password: |`, or under the `value: |` of such a name. */
function inBlockScalars(lines: Line[]): Span[] {
  const spans: Span[] = [];
  let owner: Line | undefined;
  for (const [index, line] of lines.entries()) {
    if (owner && line.indent > owner.indent) {
      if (!isPlaceholder(line.content)) spans.push(line);
      continue;
    }
    const above = lines[index - 1];
    const name = line.key === 'value' && above?.key === 'name' ? above.value : line.key;
    const certainty = name && OPENS_BLOCK.test(line.value) && judgeName(name.slice(0, 200));
    owner = certainty === 'certain' || certainty === 'likely' ? line : undefined;
  }
  return spans;
}

/** A second `kind` at the same depth starts another, as in a list of resources. */
function documentsOf(lines: Line[]): Line[][] {
  const documents: Line[][] = [[]];
  for (const line of lines) {
    if (line.content.startsWith('--') || line.content.startsWith('```') || line.key === 'apiVersion')
      documents.push([]);
    documents.at(-1)?.push(line);
  }
  return documents;
}

/** Every value in a Kubernetes Secret, whatever its key. Only a Secret has `stringData`, so that needs no `kind`. */
function inSecret(text: string, lines: Line[]): Span[] {
  const kind = lines.find(({ key, value }) => key === 'kind' && /^["']?Secret\b/.test(value));
  const spans: Span[] = [];
  let section: Line | undefined;
  let entry: Line | undefined;
  for (const line of lines) {
    if (!section || line.indent <= section.indent) {
      const isData = line.key === 'data' && kind !== undefined && Math.abs(kind.indent - line.indent) <= 1;
      section = (isData || line.key === 'stringData') && /^(?:#|$)/.test(line.value) ? line : undefined;
      entry = undefined;
    } else if (entry && line.indent > entry.indent) {
      if (!isPlaceholder(line.content)) spans.push(line);
    } else if (line.key) {
      entry = line;
      const start = line.end - line.value.length;
      const value = readValue(text, start, ENDS.line).text;
      if (value && !OPENS_BLOCK.test(line.value) && !isPlaceholder(value))
        spans.push(secretAt(text, start, ENDS.line));
    }
  }
  return spans;
}
