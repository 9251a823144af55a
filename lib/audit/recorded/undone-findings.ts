/** Findings about a task's change that someone else later took back. */
import { intersection, unique } from 'remeda';
import type { Change } from '@/lib/audit/deeds';
import type { Draft } from '@/lib/audit/grouping';
import { draftAbout, type WriteCase } from '@/lib/audit/write-findings';
import { worded } from '@/lib/i18n/translate';
import type { FileStep } from './attribution';
import type { RecordedWork } from './recorded-work';
import { spanOf } from './spans';

const UNDONE: Draft['words'] = (values) => worded('{name} undid what {tasks} had changed in {path}', values);

/** Steps of one maker with nobody else's in between. */
type Run = [FileStep, ...FileStep[]];

/** `isDiscard` tells the deeds that another finding has already called a discard. */
export function undoneChanges(
  audit: WriteCase,
  work: RecordedWork,
  isDiscard: (deed: Change) => boolean,
): Draft[] {
  const renaming = new Set(
    work.parts.flatMap(({ span, steps }) => (span.before.path === span.after.path ? [] : steps)),
  );
  return work.histories.flatMap((history) => {
    const runs = runsIn(history);
    if (runs.length < 2) return [];
    // By what it would take to undo them, the changes that stand, and those that have been undone.
    const standing = new Map<string, Run>();
    const undone = new Map<string, { made: Run; by: FileStep }>();
    for (const run of runs) {
      const span = spanOf(run);
      const places = work.measure(span)?.places ?? [[span.before.version, span.after.version]];
      const keys = new Set(places.map(([was, is]) => `${was} ${is}`));
      const last = run.at(-1) ?? run[0];
      const isDeletion = !span.after.version && !!span.before.version;
      const reversals = isDeletion ? [...standing.keys()] : [...keys].map(reversed);
      for (const key of reversals.filter((each) => !keys.has(each))) {
        const made = standing.get(key);
        if (!made) continue;
        standing.delete(key);
        undone.set(key, { made, by: last });
        // To undo something is no work of its own, which doing it again could undo.
        keys.delete(reversed(key));
      }
      // A file that is put back brings back all that was lost with it.
      if (!span.before.version)
        for (const [key, { by }] of undone) if (by.file.before === span.after.version) undone.delete(key);
      for (const key of keys) {
        standing.set(key, undone.get(key)?.made ?? run);
        undone.delete(key);
      }
    }
    return unique([...undone.values()]).flatMap(({ made: [maker], by }) => {
      const { certain: deed } = by;
      const isAnother = maker.taskIds.length > 0 && intersection(maker.taskIds, by.taskIds).length === 0;
      if (!deed || !maker.certain || !isAnother || by.file.byGit || maker.file.byGit) return [];
      if (renaming.has(by) || isDiscard(deed)) return [];
      const fields = {
        against: by.taskIds,
        affected: maker.taskIds,
        sources: [deed.source, maker.certain.source],
      };
      return draftAbout(audit, deed, 'change-undone', 'warning', UNDONE, fields);
    });
  });
}

const reversed = (key: string): string => key.split(' ').reverse().join(' ');

function runsIn(history: FileStep[]): Run[] {
  const runs: Run[] = [];
  for (const step of history) {
    const run = runs.at(-1);
    if (run?.[0].creditKey === step.creditKey && run[0].file.byGit === step.file.byGit) run.push(step);
    else runs.push([step]);
  }
  return runs;
}
