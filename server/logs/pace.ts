/** The reader's thread does many things at once, so long work takes turns with a live update. */
import { setImmediate } from 'node:timers/promises';

const TURN_MS = 2;

/** One piece of work goes on in each round of the event loop, so a new request waits for one turn, not for all. */
let lastInLine = Promise.resolve();

/** Returns a function to await between the steps of one piece of work. */
export function pacer(): () => Promise<void> {
  let turnStarted = performance.now();
  return async () => {
    if (performance.now() - turnStarted < TURN_MS) return;
    await (lastInLine = lastInLine.then(() => setImmediate()));
    turnStarted = performance.now();
  };
}
