/** A log that was cut between two events looks whole. Only another member's log can show that it is not. */
import type { Ledger } from './ledger';
import type { Revision } from './model';

/** Whether dsh confirmed a change to some member that the Lead's log does not hold. dsh stores it before it answers. */
export function leadLogEndsEarly(
  ledgers: Iterable<Ledger>,
  revisionCountOf: (taskId: string) => number | undefined,
): boolean {
  return [...ledgers].some(({ calls }) =>
    calls.some(({ call, result }) => {
      if (call.type !== 'task' || !result || result.failed) return false;
      const taskId = call.taskId ?? result.taskId;
      return taskId !== undefined && (revisionCountOf(taskId) ?? 0) <= (call.expectedRevision ?? 0);
    }),
  );
}

/** The owners whose logs stop in the middle of their work, before a completion that nobody is known to have made. */
export function ownersCutShort(
  ledgers: ReadonlyMap<string, Ledger>,
  revisions: readonly Revision[],
): string[] {
  return revisions.flatMap(({ action, actor, task: { ownerId = '' }, time }) => {
    const ledger = ledgers.get(ownerId);
    if (action !== 'complete' || actor.kind !== 'unknown' || !ledger) return [];
    const { turns, calls, pending } = ledger;
    const isMidway = turns.length > 0 ? turns.at(-1)?.to === undefined : calls.length === 0;
    const isCompleting = pending.open.some(({ call }) => call.type === 'task' && call.action === 'complete');
    return isMidway && !isCompleting && pending.lastEventAt < time ? ownerId : [];
  });
}
