/** Diffs are large and seldom looked at, so they are read from the log again when they are asked for. */
import { structuredPatch } from 'diff';
import { resolve } from 'pathe';
import * as z from 'zod';
import type { FileDiff } from '@/lib/audit/diff';
import { maskSecrets } from '@/server/redact/mask-secrets';
import { isPrivateFile } from '@/lib/private-files';
import { startOf } from '@/lib/shorten';
import { bundledContent } from './bundled-rows';
import type { LogLocation } from './location';
import { pickRows } from './pick-rows';
import { parseArguments } from './translator';

export interface DiffRequest {
  callSeq: number;
  resultSeq: number;
  /** Absolute. */
  path: string;
  /** Where the call's relative paths count from. */
  cwd: string;
}

const MAX_LINES = 2000;
const MAX_LINE_LENGTH = 2000;
const CONTEXT_LINES = 3;
/** Past this many changed lines a diff costs more than it tells, and both sides are shown whole. */
const MAX_EDIT_LENGTH = 2000;

const optionalText = z.string().optional().catch(undefined);
const callRow = z.object({ arguments: z.unknown() });
const argumentsSchema = z.object({
  command: optionalText,
  content: optionalText,
  file_text: optionalText,
  old_string: optionalText,
  new_string: optionalText,
  old_str: optionalText,
  new_str: optionalText,
  input: optionalText,
});
const resultRow = z.object({
  meta: z.object({
    operation: optionalText,
    diffs: z
      .array(z.object({ path: z.string(), oldText: z.string().nullish(), newText: z.string() }))
      .catch([]),
  }),
});

export async function readDiffs(location: LogLocation, requests: DiffRequest[]): Promise<FileDiff[]> {
  const rows = await pickRows(
    location,
    requests.flatMap(({ callSeq, resultSeq }) => [callSeq, resultSeq]),
  );
  return requests.map((request) => {
    if (isPrivateFile(request.path)) return { hunks: [], note: 'private' };
    const call = rows.get(request.callSeq);
    const bundled = bundledContent(call)?.diffs?.find(({ path }) => path === request.path)?.diff;
    return bundled ?? shortened(diffOf(request, call, rows.get(request.resultSeq)));
  });
}

function diffOf({ path, cwd }: DiffRequest, call: unknown, result: unknown): FileDiff {
  const args = parseArguments(callRow.safeParse(call).data?.arguments, argumentsSchema);
  if (!args) return { hunks: [], note: 'unavailable' };
  if (args.input !== undefined) return patchDiff(args.input, (name) => resolve(cwd, name) === path);

  // dsh's own hunks have the lines around the change, and every place of a replace-all.
  const meta = resultRow.safeParse(result).data?.meta;
  if (meta?.diffs.length)
    return { hunks: meta.diffs.flatMap(({ oldText, newText }) => hunksOf(oldText ?? '', newText)) };
  const whole = args.content ?? (args.command === 'create' ? args.file_text : undefined);
  if (whole === undefined) {
    const [before, after] = [args.old_string ?? args.old_str, args.new_string ?? args.new_str];
    return (before ?? after) === undefined
      ? { hunks: [], note: 'unread' }
      : { hunks: hunksOf(before ?? '', after ?? '') };
  }
  const created = meta?.operation === 'create' || args.command === 'create';
  return { hunks: hunksOf('', whole), note: created ? 'created' : 'whole' };
}

function hunksOf(before: string, after: string): string[][] {
  // Masked first: a private key spans lines, and a hunk could start in the middle of one.
  const [old, now] = [linesOf(before), linesOf(after)];
  const ended = (lines: string[]): string => lines.map((line) => `${line}\n`).join('');
  const options = { context: CONTEXT_LINES, maxEditLength: MAX_EDIT_LENGTH };
  const hunks = structuredPatch('', '', ended(old), ended(now), '', '', options)?.hunks.map(
    ({ lines }) => lines,
  );
  // With no hunk between texts that differ, what changed is masked, and that must not look like no change.
  if (hunks?.length || before === after) return hunks ?? [];
  return [[...old.map((line) => `-${line}`), ...now.map((line) => `+${line}`)]];
}

function linesOf(text: string): string[] {
  return text === ''
    ? []
    : maskSecrets(text)
        .replace(/\r?\n$/, '')
        .split(/\r?\n/);
}

/** One file's part of an `apply_patch` input, which is a diff already. */
function patchDiff(input: string, isWanted: (name: string) => boolean): FileDiff {
  for (const section of input.replaceAll('\r\n', '\n').split(/^(?=\*\*\* (?:Add|Update|Delete) File: )/m)) {
    const [, verb, name = '', movedTo] =
      /^\*\*\* (\w+) File: (.+)(?:\n\*\*\* Move to: (.+))?/.exec(section) ?? [];
    if (movedTo !== undefined && !isWanted(movedTo) && isWanted(name)) return { hunks: [], note: 'moved' };
    if (verb === undefined || !isWanted(movedTo ?? name)) continue;
    if (isPrivateFile(name)) return { hunks: [], note: 'private' };
    const hunks = maskSecrets(section)
      .split(/^@@.*$/m)
      .map((hunk) => hunk.split('\n').filter((line) => /^[+ -]/.test(line)))
      .filter((lines) => lines.length > 0);
    return { hunks, note: verb === 'Add' ? 'created' : verb === 'Delete' ? 'deleted' : undefined };
  }
  return { hunks: [], note: 'unavailable' };
}

export function shortLine(line: string): string {
  return startOf(line, MAX_LINE_LENGTH);
}

export function shortened(diff: FileDiff, maxLines = MAX_LINES): FileDiff {
  let room = maxLines;
  const hunks = diff.hunks.map((lines) => {
    const kept = lines.slice(0, Math.max(room, 0));
    room -= lines.length;
    return kept.map(shortLine);
  });
  return {
    ...diff,
    hunks: hunks.filter((lines) => lines.length > 0),
    starts: diff.starts?.filter((_, at) => hunks[at]?.length),
    omittedLines: room < 0 ? -room : undefined,
  };
}
