/** Recorded changes in a report. */
import type { BlockContent } from 'mdast';
import { describeDiff } from '@/lib/audit/describe';
import {
  describeChangeScope,
  describeGitEvent,
  describeKind,
  describeLineCounts,
  describeMakers,
  describeOmission,
} from '@/lib/audit/describe-changes';
import { unifiedLines } from '@/lib/audit/diff';
import type { Audit, FileChange } from '@/lib/audit/model';
import type { TaskEvidence } from '@/lib/audit/task-evidence';
import { formatList } from '@/lib/i18n/format';
import { t } from '@/lib/i18n/translate';
import { code, codeBlock, paragraph, strong, table, type Inline } from './nodes';

function cellsOf(change: FileChange): Inline[] {
  const { path, worktree } = change;
  return [
    [code(path), worktree !== undefined && [' ', t('in the worktree {path}', { path: worktree })]],
    describeKind(change),
    describeLineCounts(change) ?? describeOmission(change),
  ];
}

/** The diffs are under the tasks, so that no line is printed twice. */
export function teamChangesSection({ teamChanges }: Audit): BlockContent[] {
  const rows = teamChanges.map((change) => [...cellsOf(change), formatList(change.taskIds)]);
  return table(2, t('Files changed'), [t('File'), t('Change'), t('Lines'), t('Tasks')], rows);
}

export function taskChangesSection(
  { members }: Audit,
  { task, changes, gitEvents }: TaskEvidence,
): BlockContent[] {
  const rows = changes.map((change) => [
    ...cellsOf(change),
    describeMakers(change, members),
    [
      change.inScope === false ? strong(describeChangeScope(change), 'warning') : describeChangeScope(change),
      change.taskIds.some((id) => id !== task?.id) && ` (${formatList(change.taskIds)})`,
    ],
  ]);
  return [
    ...table(4, t('Files changed'), [t('File'), t('Change'), t('Lines'), t('By'), t('Scope')], rows),
    ...changes.flatMap(({ path, diff }) =>
      diff?.hunks.length
        ? [paragraph([code(path), ' ', describeDiff(diff).join(' ')]), codeBlock(unifiedLines(diff), 'diff')]
        : [],
    ),
    ...table(
      4,
      t('Commits and branches'),
      [t('By'), t('Change')],
      gitEvents.map((event) => [describeMakers(event, members), describeGitEvent(event)]),
    ),
  ];
}
