/** One member's log as it may leave this machine: the events that its audit rests on, and no others. */
import { pick } from 'remeda';
import type { KeptCall } from '@/lib/audit/kept-call';
import type { Ledger } from '@/lib/audit/ledger';
import type { EventBody, ProgressEvent, SessionEvent, SessionHeader, ToolResult } from '@/lib/session/events';
import { BUNDLED_ROW, eventSchema, type BundledContent } from '@/server/logs/bundled-rows';
import type { LogCursor, LogLocation } from '@/server/logs/location';
import { bytesOf } from '@/server/logs/log-bytes';
import { parseLog } from '@/server/logs/parse-log';

export interface LogToPack {
  location: LogLocation;
  ledger: Ledger;
  /** How far the audit has read it. It may have grown since. */
  cursor: LogCursor;
  /** By the seq of a call. */
  content: ReadonlyMap<number, BundledContent>;
}

interface Row {
  time: number;
  events: EventBody[];
}

const LEFT_OUT = new Set<string>([
  'retry',
  'context',
  'compacted',
  'todos',
  'answered',
] satisfies ProgressEvent['kind'][]);

export async function packLog(log: LogToPack, hide: <T>(value: T) => T): Promise<string> {
  const { location, ledger, cursor, content } = log;
  const { header } = ledger;
  const reduce = reducer(ledger);
  const rows = new Map<number, Row>();
  let ownFrom = header.inheritsUntil === 'seed-end' ? Infinity : header.inheritsUntil;
  await parseLog(bytesOf(location), {
    onEvents(events) {
      for (const event of events.filter(({ seq, kind }) => seq < cursor.nextSeq && !LEFT_OUT.has(kind))) {
        const row = rows.get(event.seq) ?? { time: event.time, events: [] };
        row.events.push(eventSchema.parse(reduce(event)));
        rows.set(event.seq, row);
        if (event.kind === 'seed-end' && header.inheritsUntil === 'seed-end') ownFrom = event.seq;
      }
    },
  });

  // A fork starts with a copy of another session's log, of which only its title and its folder count.
  const counts = (seq: number, { kind }: EventBody): boolean =>
    seq >= ownFrom || kind === 'title' || kind === 'directory';
  const lines = [...rows].flatMap(([seq, { time, events: all }]) => {
    const events = all.filter((event) => counts(seq, event));
    return events.length > 0 ? { seq, time, data: hide({ events, content: content.get(seq) }) } : [];
  });
  // The end tells which of two copies has got further.
  if ((lines.at(-1)?.seq ?? -1) < cursor.nextSeq - 1)
    lines.push({
      seq: cursor.nextSeq - 1,
      time: cursor.lastEventAt,
      data: { events: [], content: undefined },
    });
  return [headerRow(header), ...lines.map((line) => ({ type: BUNDLED_ROW, ...line }))]
    .map((row) => `${JSON.stringify(row)}\n`)
    .join('');
}

function headerRow({ id, format, createdAt, cwd, parentId, inheritsUntil }: SessionHeader): object {
  return {
    type: 'session',
    version: format,
    id,
    createdAt,
    cwd,
    ...(parentId !== undefined && { origin: 'subagent', parentSession: parentId || undefined }),
    ...(inheritsUntil === 'seed-end' ? { isSeeded: true } : { seedLength: inheritsUntil }),
  };
}

/** The reader keeps some things of every reply and every result, and an audit uses those of only a few. */
function reducer({ calls, remarks }: Ledger): (event: SessionEvent) => EventBody {
  const remarkSeqs = new Set(remarks.map(({ seq }) => seq));
  const answered = new Map(calls.map((kept) => [kept.result?.seq, kept]));
  const echoesOf = new Map<number, Set<number | undefined>>();
  return (event) => {
    if (event.kind === 'said' && !remarkSeqs.has(event.seq))
      return { kind: 'said', by: event.by, text: '', isBlank: true };
    if (event.kind === 'call' && event.call.type === 'command')
      echoesOf.set(event.seq, new Set(event.call.script.steps.map(({ echoes }) => echoes)));
    if (event.kind !== 'result') return event;
    const kept = answered.get(event.seq);
    return { kind: 'result', ...factsOf(event, kept, echoesOf.get(kept?.seq ?? -1)) };
  };
}

function factsOf(result: ToolResult, kept?: KeptCall, echoes?: ReadonlySet<number | undefined>): ToolResult {
  const type = kept?.call.type;
  if (type === 'write' || type === 'job-read') return { ...result, output: undefined };
  if (type !== 'command')
    return pick(result, ['callId', 'callSeq', 'failed', 'code', 'decision', 'taskId', 'worktree']);
  // A short line could be guessed from its hash, so only those that the command itself spells out are kept.
  const lines = result.output?.lines?.filter(({ shape }) => echoes?.has(shape));
  return { ...result, output: result.output && { ...result.output, lines } };
}
