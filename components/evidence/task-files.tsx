/** The files that were changed under one task, and what the page cannot know of them. */
import { useMemo, type ComponentProps, type ReactNode } from 'react';
import { unique } from 'remeda';
import type { Evidence } from '@/components/state/use-audit';
import { Hint } from '@/components/ui/hint';
import { Notice } from '@/components/ui/notice';
import type { Audit } from '@/lib/audit/model';
import { unrecordedWrites } from '@/lib/audit/task-evidence';
import { t } from '@/lib/i18n/translate';
import { nameOf } from '@/lib/team/members';
import { ChangedFiles } from './changed-files';

type TaskFilesProps = Partial<Omit<ComponentProps<typeof ChangedFiles>, 'evidence'>> & {
  evidence: Evidence;
  /** In place of all of the task's. */
  only?: ComponentProps<typeof ChangedFiles>['evidence'];
};

export function TaskFiles({ evidence, only, children, ...list }: TaskFilesProps): ReactNode {
  const { task, holdings, members, recording, commands } = evidence;
  const [own, related] = useMemo(() => {
    const { writes, relatedWrites, shellWrites } = unrecordedWrites(evidence);
    return [
      { changes: evidence.changes, writes, shellWrites },
      { changes: evidence.relatedChanges, writes: relatedWrites, shellWrites: [] },
    ];
  }, [evidence]);
  const isEmpty = (files: object): boolean => Object.values(files).flat().length === 0;
  const { sharedWith = [], unseenIds = [] } = task ?? {};
  const programs = recording === 'none' ? unique(commands.flatMap(({ mayWrite = [] }) => mayWrite)) : [];
  const none = only
    ? t('No change has been seen since the review.')
    : recording === 'whole'
      ? t('No file was changed.')
      : t('None observed.');
  const aside = (
    <>
      <RecordingHint recording={recording} />
      {sharedWith.length > 0 && (
        <Hint label={t('Shared with other tasks')} showsLabel>
          {t(
            'The attribution is shared: its holder had {tasks} at the same time, and the logs do not say which task a step was for.',
            { tasks: sharedWith },
          )}
        </Hint>
      )}
    </>
  );
  return (
    <>
      {(!task || holdings.length > 0 || !isEmpty(own)) && (
        <ChangedFiles
          {...list}
          title={t('Files changed')}
          aside={aside}
          evidence={only ?? own}
          members={members}
          taskId={task?.id}
        >
          <div className="mb-2 space-y-2 empty:hidden">
            {children}
            {unseenIds.length > 0 && (
              <Notice tone="warn">
                {t(
                  'The work of {names} is not shown, or not in full, because a log is missing or incomplete.',
                  {
                    names: unseenIds.map((id) => nameOf(members, id)),
                  },
                )}
              </Notice>
            )}
            {isEmpty(only ?? own) && <p className="text-xs text-muted">{none}</p>}
            {programs.length > 0 && (
              <p className="text-xs wrap-anywhere text-muted">
                {t('These may have written more: {programs}.', { programs })}
              </p>
            )}
          </div>
        </ChangedFiles>
      )}
      {!isEmpty(related) && (
        <ChangedFiles
          title={t('Related changes, not made under this task')}
          evidence={related}
          members={members}
          taskId={task?.id}
        />
      )}
    </>
  );
}

export function RecordingHint({ recording }: Pick<Audit, 'recording'>): ReactNode {
  if (recording === 'whole') return null;
  return (
    <Hint label={recording === 'none' ? t('From the logs alone') : t('Partly from the logs')} showsLabel>
      <p>
        {recording === 'none'
          ? t('This Team was not recorded, so its files are pieced together from its logs.')
          : t(
              'Some of this Team’s calls were not recorded, so their files are pieced together from the logs.',
            )}
      </p>
      <p>
        {t(
          'The logs show each edit by itself, mostly without line numbers or context. They have no diff of what a command changed, and can miss it altogether.',
        )}
      </p>
    </Hint>
  );
}
