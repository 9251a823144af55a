/**
 * What a line's exit code says about its steps. Each step may succeed or fail, and the line is played through in
 * every way that ends as the log says. What holds in all of them is known.
 */

/** The last exit code (`$?`), that of the program before a filter (`PIPESTATUS`, `$LASTEXITCODE`), or a saved one. */
export type Status = 'last' | 'program' | 'saved';

export type Flow =
  /** A `sure` step cannot fail. A cmdlet leaves the program's status as it was. `prints` is a status that it echoes. */
  | { op: 'step'; index: number; sure?: boolean; isCmdlet?: boolean; prints?: Status }
  | { op: 'list'; items: Flow[] }
  /** Whose exit code a pipeline has. PowerShell's depends on its version, and on what went to stderr. */
  | { op: 'pipeline'; stages: Flow[]; exit: 'last' | 'any-failure' | 'unknown' }
  | { op: 'if'; condition: Flow; then?: Flow; otherwise?: Flow }
  /** A `call` is what a return leaves. An exit inside a `try` may be an error that is caught. */
  | { op: 'not' | 'subshell' | 'maybe' | 'call' | 'try'; body: Flow }
  /** Succeeds if the status is a success. */
  | { op: 'status'; of: Status | 'success' | 'failure' }
  | { op: 'save'; of: Status }
  /** In bash, a command that is no pipeline is its own program. */
  | { op: 'settle' }
  | { op: 'exit' | 'return' };

export type Fate = 'succeeded' | 'failed' | 'skipped';

export interface Knowledge {
  /** Missing if the log has no exit code. */
  exitedWithZero?: boolean;
  /** Steps that are known to have run, and perhaps how they ended. */
  facts?: ReadonlyMap<number, 'succeeded' | 'failed' | 'ran'>;
  /** Steps that are taken to succeed, if they run. */
  trusted?: ReadonlySet<number>;
  /** Whether the status that a step echoed was 0. */
  printed?: ReadonlyMap<number, boolean>;
}

/** A way through the line so far, as bits. A status bit is set for a failure. The rest counts the facts met. */
const BITS = { last: 1, program: 2, saved: 4, exited: 8, ran: 16, failed: 32, returned: 64, fact: 128 };
const LEFT = BITS.exited | BITS.returned;

/** What can have become of a step. Nothing, if the line cannot have gone as `known` says. */
export function fatesOf(flow: Flow, watched: number, known: Knowledge): Set<Fate> {
  const { exitedWithZero, facts, trusted, printed } = known;
  const set = (way: number, bit: number, on: boolean): number => (on ? way | bit : way & ~bit);
  const failed = (way: number): boolean => (way & BITS.last) !== 0;
  const distinct = (ways: number[]): number[] => [...new Set(ways)];

  function step({ index, sure, isCmdlet, prints }: Extract<Flow, { op: 'step' }>, way: number): number[] {
    if (prints && printed?.get(index) === ((way & BITS[prints]) !== 0)) return [];
    const fact = facts?.get(index);
    const endings =
      fact === 'failed'
        ? [true]
        : fact === 'succeeded' || sure || trusted?.has(index)
          ? [false]
          : [false, true];
    return endings.map((fails) => {
      const after = set(way + (fact ? BITS.fact : 0), isCmdlet ? BITS.last : BITS.last | BITS.program, fails);
      return index === watched ? after | BITS.ran | (fails ? BITS.failed : 0) : after;
    });
  }

  function pipeline({ stages, exit }: Extract<Flow, { op: 'pipeline' }>, start: number): number[] {
    const [head, ...filters] = stages.map((body): Flow => ({ op: 'subshell', body }));
    return (head ? play(head, start) : [start]).flatMap((afterHead) => {
      let ways = [afterHead];
      for (const filter of filters) {
        const next = ways.flatMap((before) =>
          play(filter, before).map((way) =>
            exit === 'any-failure' && failed(before) ? way | BITS.last : way,
          ),
        );
        ways = distinct(next);
      }
      return exit === 'unknown'
        ? ways.flatMap((way) => [way | BITS.last, way & ~BITS.last])
        : ways.map((way) => set(way, BITS.program, failed(afterHead)));
    });
  }

  function play(part: Flow | undefined, way: number): number[] {
    if (!part || way & BITS.exited) return [way];
    switch (part.op) {
      case 'step':
        return step(part, way);
      case 'list':
        return part.items.reduce((ways, item) => distinct(ways.flatMap((next) => play(item, next))), [way]);
      case 'pipeline':
        return distinct(pipeline(part, way));
      case 'if':
        return distinct(
          play(part.condition, way).flatMap((next) => play(failed(next) ? part.otherwise : part.then, next)),
        );
      case 'not':
        return play(part.body, way).map((next) => (next & BITS.exited ? next : next ^ BITS.last));
      case 'subshell':
        return play(part.body, way).map((next) => next & ~LEFT);
      case 'call':
        return play(part.body, way).map((next) => (next & BITS.returned ? next & ~LEFT : next));
      case 'try':
        return distinct(play(part.body, way).flatMap((next) => [next, next & ~LEFT]));
      case 'maybe':
        // A loop's last round can hide a failure in an earlier one.
        return distinct([way, ...play(part.body, way)].flatMap((next) => [next, next & ~BITS.last]));
      case 'status': {
        const { of } = part;
        return [set(way, BITS.last, of === 'failure' || (of !== 'success' && (way & BITS[of]) !== 0))];
      }
      case 'save':
        return [set(way, BITS.saved, (way & BITS[part.of]) !== 0) & ~BITS.last];
      case 'settle':
        return [set(way, BITS.program, failed(way))];
      case 'exit':
        return [way | BITS.exited];
      case 'return':
        return [way | LEFT];
    }
  }

  const fitting = play(flow, 0).filter(
    (way) => exitedWithZero !== failed(way) && Math.floor(way / BITS.fact) === (facts?.size ?? 0),
  );
  return new Set(
    fitting.map((way) => (way & BITS.failed ? 'failed' : way & BITS.ran ? 'succeeded' : 'skipped')),
  );
}
