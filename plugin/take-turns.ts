/** A profile can hold the bridge twice, from `connect` and from `dsh plugin add`. Only one copy runs at a time. */

/** Starts a copy, and returns the function that stops it. Every version of the bridge shares this shape. */
type Start = () => () => void;

interface Turns {
  /** The first is the one that runs. */
  queue: Start[];
  stop?: () => void;
}

// Each copy is a module of its own, so a module variable would exist twice.
const TURNS = Symbol.for('dsh-team-dashboard.bridge-turns');
const shared = globalThis as { [TURNS]?: Turns };

/** Runs `start` now, or when the copies before it have left. Returns the function that leaves. */
export function takeTurn(start: Start): () => void {
  const turns = (shared[TURNS] ??= { queue: [] });
  if (turns.queue.push(start) === 1) turns.stop = start();
  return () => {
    const wasRunning = turns.queue[0] === start;
    turns.queue = turns.queue.filter((other) => other !== start);
    if (!wasRunning) return;
    turns.stop?.();
    turns.stop = turns.queue[0]?.();
  };
}
