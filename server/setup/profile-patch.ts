/**
 * Adds and removes the bridge's row in a profile's `cordis.patch.yml`. The file is the user's, so it is
 * spliced as text: printing it again from a parsed tree would reflow what they wrote.
 */
import { isDeepEqual } from 'remeda';
import {
  isCollection,
  isScalar,
  isSeq,
  parseDocument,
  visit,
  type Document,
  type ParsedNode,
  type YAMLSeq,
} from 'yaml';
import * as z from 'zod';
import { t } from '@/lib/i18n/translate';

const BRIDGE_ROW_ID = 'team-dashboard-bridge';

export class PatchError extends Error {}

const bridgeRow = z.object({ id: z.literal(BRIDGE_ROW_ID), name: z.string() });
const insertion = z.object({ insert: z.array(z.unknown()) });

interface Patch {
  list?: YAMLSeq.Parsed<ParsedNode>;
  entries: unknown[];
}

export function withBridge(text: string, modulePath: string): string {
  if (parse(text).entries.some((entry) => bridgeModuleIn(entry) === modulePath)) return text;
  const rest = withoutBridge(text);
  const { list, entries } = parse(rest);
  const row = { insert: [{ id: BRIDGE_ROW_ID, name: modulePath }] };

  // Only a bare `[]` is turned into a block, since anything in or after it is the user's.
  if (list?.flow && !/^\[\][ \t]*(?:\r?\n|$)/.test(rest.slice(list.range[0]))) {
    const inside = list.range[0] + 1;
    return verified(splice(rest, inside, inside, `${JSON.stringify(row)}, `), [row, ...entries]);
  }

  const newline = rest.includes('\r\n') ? '\r\n' : '\n';
  const indent = list ? /[ ]*$/.exec(rest.slice(0, list.range[0]))?.[0] : '';
  const block = ['- insert:', `    - id: ${BRIDGE_ROW_ID}`, `      name: ${modulePath}`].join(
    newline + indent,
  );
  if (list?.flow) return verified(splice(rest, list.range[0], list.range[1], block), [row]);
  const end = list?.range[1] ?? rest.length;
  const atLineStart = end === 0 || rest[end - 1] === '\n';
  const added = atLineStart ? `${indent}${block}${newline}` : `${newline}${indent}${block}`;
  return verified(splice(rest, end, end, added), [...entries, row]);
}

/** The module that the bridge's row names, if there is such a row. */
export function bridgeModule(text: string): string | undefined {
  return parse(text).entries.map(bridgeModuleIn).find(Boolean);
}

export function withoutBridge(text: string): string {
  const { list, entries } = parse(text);
  const index = entries.findIndex((entry) => bridgeModuleIn(entry) !== undefined);
  const range = list?.items[index]?.range;
  if (!list || !range) return text;
  if (insertion.parse(entries[index]).insert.length > 1) {
    throw new PatchError(
      t('the row {id} shares its insert list with other rows. Remove it by hand', { id: BRIDGE_ROW_ID }),
    );
  }

  const others = entries.toSpliced(index, 1);
  if (list.flow) {
    const separator = /^\s*, ?/.exec(text.slice(range[1]))?.[0] ?? '';
    return withoutBridge(verified(splice(text, range[0], range[1] + separator.length, ''), others));
  }
  const dash = text.lastIndexOf('-', range[0]);
  const end = endOfValue(list.items[index]);
  // dsh refuses a patch file that holds no list, so the last entry leaves an empty one.
  if (others.length === 0) return verified(splice(text, dash, end, '[]'), others);
  const lineBreakBefore = /(?:\r?\n)?[ ]*$/.exec(text.slice(0, dash))?.[0] ?? '';
  return withoutBridge(verified(splice(text, dash - lineBreakBefore.length, end, ''), others));
}

/** Where a node's last scalar ends. Its own range would take in any comment that follows. */
function endOfValue(node: ParsedNode | undefined): number {
  let end = 0;
  visit(node ?? null, {
    Node(_key, child) {
      if (isScalar(child) || (isCollection(child) && child.flow)) end = Math.max(end, child.range?.[1] ?? 0);
    },
  });
  return end;
}

function bridgeModuleIn(entry: unknown): string | undefined {
  const rows = insertion.safeParse(entry).data?.insert ?? [];
  return rows.map((row) => bridgeRow.safeParse(row).data?.name).find((name) => name !== undefined);
}

function parse(text: string): Patch {
  // `!!js` is dsh's tag for an expression. It is only carried along here, never evaluated.
  const customTags = [{ tag: 'tag:yaml.org,2002:js', resolve: (source: string) => source }];
  const document: Document.Parsed = parseDocument(text, { customTags });
  if (document.errors[0])
    throw new PatchError(t('it is not valid YAML. {cause}', { cause: document.errors[0].message.trimEnd() }));
  const entries: unknown = document.toJS() ?? [];
  if (!Array.isArray(entries)) throw new PatchError(t('it is not a YAML list, which is what dsh expects'));
  return { list: isSeq(document.contents) ? document.contents : undefined, entries };
}

function splice(text: string, start: number, end: number, replacement: string): string {
  return text.slice(0, start) + replacement + text.slice(end);
}

function verified(text: string, expected: unknown[]): string {
  if (isDeepEqual(parse(text).entries, expected)) return text;
  throw new PatchError(
    t('it is laid out in a way that cannot be edited safely. Write it as a plain YAML list'),
  );
}
