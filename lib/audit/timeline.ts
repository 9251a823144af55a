/** Who held what and when, in lanes, on an axis whose long idle gaps are folded. */
import { sortBy } from 'remeda';
import { isCrashRepair } from '@/lib/session/calls';
import { timesIn, type Ledger } from './ledger';
import type { Audit, Holding, Revision } from './model';

export interface Span {
  from: number;
  to: number;
}

export interface Lane {
  memberId: string;
  /** When it was in a turn. Missing if its log is. */
  turns?: Span[];
  /** When it was held up inside a turn. */
  waits: (Span & { on: 'person' | 'agents' })[];
}

export interface Timeline extends Span {
  lanes: Lane[];
  holdings: Holding[];
  /** Stretches in which no member logged anything. */
  idle: Span[];
}

const IDLE_MS = 3 * 60_000;

export function buildTimeline(
  { members, holdings, revisions }: Audit,
  ledgers: ReadonlyMap<string, Ledger>,
): Timeline {
  const times = timesIn(
    ledgers.values(),
    revisions.map(({ time }) => time),
  );
  const [from = 0, to = 0] = [times[0], times.at(-1)];

  const lanes = members.map(({ id: memberId }): Lane => {
    const ledger = ledgers.get(memberId);
    const waits = (ledger?.calls ?? []).flatMap(({ tool, call, time, result, abandonedAt }) => {
      const on =
        'text' in call ? ('person' as const) : tool === 'wait_agent' ? ('agents' as const) : undefined;
      const end = result && isCrashRepair(result) ? time : (result?.time ?? abandonedAt ?? to);
      return on ? { from: time, to: end, on } : [];
    });
    return { memberId, waits, turns: ledger?.turns.map((turn) => ({ from: turn.from, to: turn.to ?? to })) };
  });
  const idle = times.flatMap((time, index) => {
    const before = times[index - 1] ?? time;
    return time - before > IDLE_MS ? { from: before, to: time } : [];
  });
  return { from, to, lanes, holdings, idle };
}

export interface Axis {
  /** From 0 to 1. */
  placeOf: (time: number) => number;
  timeAt: (place: number) => number;
}

/** How much of the axis one fold takes, and all folds together at most. */
const FOLD_SHARE = 0.04;
const ALL_FOLDS_SHARE = 0.3;

export function axisOf({ from, to, idle }: Pick<Timeline, 'from' | 'to' | 'idle'>): Axis {
  const fold = Math.min(FOLD_SHARE, ALL_FOLDS_SHARE / idle.length);
  const busy = Math.max(
    1,
    idle.reduce((rest, gap) => rest - (gap.to - gap.from), to - from),
  );
  const perMillisecond = (1 - fold * idle.length) / busy;

  // The axis is linear between these corners.
  const times = [from];
  const places = [0];
  for (const gap of idle) {
    const place = (places.at(-1) ?? 0) + (gap.from - (times.at(-1) ?? 0)) * perMillisecond;
    times.push(gap.from, gap.to);
    places.push(place, place + fold);
  }
  times.push(to);
  places.push(1);
  return {
    placeOf: (time) => interpolate(times, places, time),
    timeAt: (place) => Math.round(interpolate(places, times, place)),
  };
}

function interpolate(xs: number[], ys: number[], x: number): number {
  const next = xs.findIndex((corner) => corner > x);
  if (next <= 0) return ys.at(next) ?? 0;
  const [x0 = 0, x1 = 0, y0 = 0, y1 = 0] = [xs[next - 1], xs[next], ys[next - 1], ys[next]];
  return y0 + ((x - x0) / (x1 - x0)) * (y1 - y0);
}

/** A member's holdings in as few rows as keep them apart. */
export function rowsOf(holdings: readonly Holding[]): Holding[][] {
  const rows: Holding[][] = [];
  for (const holding of sortBy(holdings, ({ from }) => from)) {
    const free = rows.find((row) => (row.at(-1)?.to ?? Infinity) <= holding.from);
    if (free) free.push(holding);
    else rows.push([holding]);
  }
  return rows;
}

/** Each time that a completed task was reopened, with the holding whose completion that took back. */
export function reopeningsOf(
  holdings: readonly Holding[],
  revisions: readonly Revision[],
): { reopening: Revision; undone: Holding }[] {
  return revisions
    .filter(({ action }) => action === 'reopen')
    .flatMap((reopening) => {
      const undone = holdings.findLast(
        ({ taskId, source }) => taskId === reopening.taskId && source.seq < reopening.source.seq,
      );
      return undone ? { reopening, undone } : [];
    });
}

/** The parts of a span in which a member was in no turn. */
export function stoppedWithin(span: Span, turns: readonly Span[]): Span[] {
  const stops: Span[] = [];
  let { from } = span;
  for (const turn of turns) {
    if (turn.to <= from || turn.from >= span.to) continue;
    if (turn.from > from) stops.push({ from, to: turn.from });
    from = turn.to;
  }
  return from < span.to ? [...stops, { from, to: span.to }] : stops;
}
