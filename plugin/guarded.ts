import type { DshContext } from './dsh';

/** Wraps a callback so that it cannot throw or reject into dsh, where that can abort an agent. */
export function guarded<Args extends unknown[]>(
  ctx: DshContext,
  callback: (...args: Args) => unknown,
): (...args: Args) => void {
  const report = (error: unknown): void => {
    try {
      ctx.logger?.warn(`dsh-team-dashboard bridge: ${String(error)}`);
    } catch {
      // The logger is gone while dsh shuts down, and there is nowhere else to say it.
    }
  };
  return (...args) => {
    try {
      const result = callback(...args);
      if (result instanceof Promise) result.catch(report);
    } catch (error) {
      report(error);
    }
  };
}
