import type { ReactNode } from 'react';
import { ChangeList } from '@/components/facts/change-list';
import { useTeamScreen } from '@/components/state/team-context';
import { Button } from '@/components/ui/button';
import { Notice } from '@/components/ui/notice';
import { t } from '@/lib/i18n/translate';
import type { Task } from '@/lib/team/model';
import { describeChanges } from '@/lib/team/task-changes';

interface ChangedNoticeProps {
  seen: Task;
  current: Task;
  /** Whether dsh has already refused a request because of the change. */
  refused: boolean;
  onContinue: () => void;
}

const reveal = (element: Element | null): void => element?.scrollIntoView({ block: 'nearest' });

/** What has changed under an open dialog. */
export function ChangedNotice({ seen, current, refused, onContinue }: ChangedNoticeProps): ReactNode {
  const { members } = useTeamScreen().team;
  return (
    <Notice role="alert" tone="warn">
      <p className="font-medium">
        {refused
          ? t('Someone else changed this task first, so dsh refused your change.')
          : t('This task has changed since you opened it.')}
      </p>
      <ChangeList changes={describeChanges(seen, current, members)} />
      {current.description !== seen.description && (
        <p className="mt-1 max-h-24 overflow-y-auto border-l-2 pl-2 whitespace-pre-wrap">
          {current.description}
        </p>
      )}
      <Button ref={reveal} className="mt-2" onClick={onContinue}>
        {t('Continue with revision {revision}', { revision: current.revision })}
      </Button>
    </Notice>
  );
}
