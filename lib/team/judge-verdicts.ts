/** Which verdicts still stand. The board, the audit and the gate all go by this. */
import { sortBy, uniqueBy } from 'remeda';
import type { TaskRecord } from '@/lib/session/events';
import { reviewerKey, type JudgedVerdict, type Reviews, type Verdict, type VerdictState } from './verdicts';

type Revisions = readonly { task: TaskRecord; time: number }[];

/** `changedSince` gives the accepted files that have changed, or nothing if that is not known. */
export function judgeVerdicts(
  { verdicts, closures }: Reviews,
  revisionsOf: (taskId: string) => Revisions | undefined,
  changedSince: (acceptance: Verdict) => string[] | undefined,
): JudgedVerdict[] {
  const speakerOf = ({ taskId, reviewer }: Verdict): string => `${taskId} ${reviewerKey(reviewer)}`;
  // An import can bring an older verdict after a newer one, and another machine's clock can be off.
  const ordered = sortBy(
    verdicts,
    ({ revision }) => revision,
    ({ time }) => time,
  );
  const latest = new Map(ordered.map((verdict) => [speakerOf(verdict), verdict]));
  const closureOf = new Map(closures.map((closure) => [closure.closes, closure]));

  return verdicts.map((verdict) => {
    const revisions = revisionsOf(verdict.taskId) ?? [];
    const closure = closureOf.get(verdict.id);
    const hasMovedOn = revisions.at(-1)?.task.revision !== verdict.revision;
    const judged = (state: VerdictState, outdated = hasMovedOn): JudgedVerdict => ({
      ...verdict,
      state,
      outdated,
      closure,
    });
    if (closure) return judged(closure.kind);
    if (latest.get(speakerOf(verdict)) !== verdict) return judged('superseded');
    if (verdict.decision === 'changes-requested')
      return isAnswered(verdict, revisions) ? judged('outdated', true) : judged('current', false);
    if (hasMovedOn) return judged('outdated');
    const changedPaths = changedSince(verdict);
    if (changedPaths?.length) return { ...judged('overtaken', true), changedPaths };
    return judged(changedPaths ? 'current' : 'unchecked');
  });
}

/** An edit of the brief leaves a request open. A reopening or a deletion ends it. */
function isAnswered({ revision, arrivedOpen, importedAt = 0 }: Verdict, revisions: Revisions): boolean {
  return revisions.some(
    ({ task, time }, at) =>
      task.revision > revision &&
      (task.status === 'deleted' ||
        (task.status !== 'completed' &&
          revisions[at - 1]?.task.status === 'completed' &&
          (!arrivedOpen || time > importedAt))),
  );
}

/** An entry that both have is taken from `own`. How it reached the Team's own dashboard is the bundle's to say. */
export function mergeReviews(own: Reviews, bundled?: Reviews): Reviews {
  if (!bundled) return own;
  const merged = <T extends { id: string; time: number }>(ours: T[], theirs: T[]): T[] =>
    uniqueBy([...ours, ...theirs], ({ id }) => id).sort((a, b) => a.time - b.time);
  const sent = new Map(bundled.verdicts.map((verdict) => [verdict.id, verdict]));
  const verdicts = own.verdicts.map((verdict) => {
    const copy = sent.get(verdict.id);
    if (!copy) return verdict;
    return { ...verdict, arrivedOpen: copy.arrivedOpen, importedAt: copy.importedAt ?? verdict.importedAt };
  });
  return {
    verdicts: merged(verdicts, bundled.verdicts),
    waivers: merged(own.waivers, bundled.waivers),
    closures: merged(own.closures, bundled.closures),
  };
}
