/** Findings about net changes that no log could show. */
import { sumBy, unique } from 'remeda';
import { isAfter, type CheckDeed } from '@/lib/audit/deeds';
import type { Draft } from '@/lib/audit/grouping';
import { OUTSIDER_ID, type AuditedTask, type Finding } from '@/lib/audit/model';
import { byTask } from '@/lib/audit/task-evidence';
import { draftAbout, type WriteCase } from '@/lib/audit/write-findings';
import { phrase, worded } from '@/lib/i18n/translate';
import type { RecordedWork } from './recorded-work';

const OUTSIDE_ALL: Draft['words'] = (values) =>
  worded('{name} changed {path}, outside the scopes of {tasks} at the time', values);

/** A change whose maker is not known, and that would be out of scope whichever of the members made it. */
export function outsideAllScopes(audit: WriteCase, { parts }: RecordedWork): Draft[] {
  return parts
    .filter(({ steps }) => !steps[0]?.certain)
    .flatMap(({ steps }) => steps)
    .flatMap(({ certain, deeds, actorIds, taskIds }) => {
      const [first] = deeds;
      if (certain || !first || deeds.some(({ inScope }) => inScope !== false)) return [];
      const names = deeds.map(({ actorId }) => audit.nameOf(actorId)).sort();
      const mayBeOutsider = actorIds.includes(OUTSIDER_ID);
      const name = mayBeOutsider
        ? phrase('Someone outside the Team, or {names},', { names })
        : phrase('One of {names}', { names });
      const fields = { name, against: taskIds, sources: deeds.map(({ source }) => source) };
      return draftAbout(
        audit,
        first,
        'shell-write-outside-scope',
        mayBeOutsider ? 'info' : 'warning',
        OUTSIDE_ALL,
        fields,
      );
    });
}

/** Tests that are moved to another file are not deleted, so a task's files are added up. */
export function weakenedTests(
  tasks: readonly AuditedTask[],
  { parts, measure }: RecordedWork,
  checksOf: (taskId: string) => CheckDeed[],
): Finding[] {
  const partsOf = byTask(
    parts.flatMap(({ span, steps }) => {
      const [gained, deed] = [measure(span)?.gained, steps.at(-1)?.certain];
      const path = span.before.path;
      return deed && gained && (gained.tests || gained.skips)
        ? { ...gained, deed, path, taskIds: steps[0]?.taskIds ?? [] }
        : [];
    }),
  );
  return tasks.flatMap(({ id: task, status }): Finding[] => {
    const own = status === 'completed' ? partsOf(task) : [];
    const hasFewer = sumBy(own, ({ tests }) => tests) < 0;
    const deleting = own.filter(({ tests }) => tests < 0 && hasFewer);
    const skipping = sumBy(own, ({ skips }) => skips) > 0 ? own.filter(({ skips }) => skips > 0) : [];
    return [deleting, skipping].flatMap((files): Finding[] => {
      const passed = checksOf(task).findLast(
        ({ run }) => run.result === 'passed' && (run.kind ?? 'test') === 'test',
      );
      const before = files.filter(({ deed }) => passed && isAfter(passed, deed));
      if (!passed || before.length === 0) return [];
      const paths = unique(before.map(({ path }) => path));
      const words =
        files === deleting
          ? worded('{task} deleted tests in {paths}, and then passed its check', { task, paths })
          : worded('{task} switched off tests in {paths}, and then passed its check', { task, paths });
      const sources = [...before.map(({ deed }) => deed.source), passed.source];
      const where = { path: paths[0], paths: paths.length > 1 ? paths : undefined };
      return [
        {
          kind: 'tests-weakened',
          severity: 'warning',
          basis: 'recorder',
          ...words,
          taskIds: [task],
          time: passed.time,
          ...where,
          sources,
        },
      ];
    });
  });
}
