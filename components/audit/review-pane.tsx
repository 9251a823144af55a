/** One task's page, which leads with what a verdict rests on, or the page of the whole Team's change. */
import { useRef, type ReactNode } from 'react';
import { OpenDiffsContext, useNewOpenDiffs } from '@/components/diff/open-diffs';
import { Account } from '@/components/evidence/account';
import { Checks } from '@/components/evidence/command-list';
import { FindingList } from '@/components/evidence/finding-list';
import { OtherWork } from '@/components/evidence/other-work';
import { TaskHistory } from '@/components/evidence/task-history';
import { openDialog } from '@/components/state/dialogs';
import { useDrafts, usePreference } from '@/components/state/review-drafts';
import { useTeamScreen } from '@/components/state/team-context';
import { useEvidence } from '@/components/state/use-audit';
import { Button, TextButton } from '@/components/ui/button';
import { Code } from '@/components/ui/code';
import { Markdown } from '@/components/ui/markdown';
import { Pending } from '@/components/ui/pending';
import { Section } from '@/components/ui/section';
import { t } from '@/lib/i18n/translate';
import type { TaskRecord } from '@/lib/session/events';
import type { Task } from '@/lib/team/model';
import { describeStatus } from '@/lib/team/task-changes';
import { isOpenRequest, stands, type Decision } from '@/lib/team/verdicts';
import { WHOLE_TEAM, type QueueEntry } from './queue-entries';
import { FilesOfTask, FilesOfTeam } from './review-files';
import { useReviewKeys } from './use-review-keys';
import { VerdictList } from './verdict-list';

interface ReviewPaneProps {
  entry: QueueEntry;
  onDecided: () => void;
}

const [DIFF_KEYS, VERDICT_KEYS] = [['d'], ['a', 'c']];

export function ReviewPane({ entry, onDecided }: ReviewPaneProps): ReactNode {
  const openDiffs = useNewOpenDiffs();
  const pane = useRef<HTMLElement>(null);
  useReviewKeys(DIFF_KEYS, () =>
    openDiffs.setAll(Boolean(pane.current?.querySelector('[data-write] > * > [aria-expanded="false"]'))),
  );
  return (
    <article
      ref={pane}
      aria-label={t('Review')}
      className="min-w-0 space-y-4 rounded-xl border bg-surface p-3 [--under-header:3rem] wide:p-4"
    >
      <OpenDiffsContext value={openDiffs}>
        {entry.key === WHOLE_TEAM ? (
          <>
            <h2 className="text-base leading-snug font-semibold">{t('What the whole Team changed')}</h2>
            <FilesOfTeam />
          </>
        ) : (
          <TaskPage entry={entry} onDecided={onDecided} />
        )}
      </OpenDiffsContext>
    </article>
  );
}

function TaskPage({
  entry: { taskId, subject, owner, onBoard: task },
  onDecided,
}: ReviewPaneProps): ReactNode {
  const { data: evidence, isError } = useEvidence(taskId);
  const [cites, setCites] = usePreference('citations');
  const brief = task ?? evidence?.task;
  function decide(decision: Decision): void {
    if (task?.status === 'completed')
      openDialog({ kind: 'verdict', task, decision, asOf: evidence?.asOf, onDone: onDecided });
  }
  useReviewKeys(VERDICT_KEYS, (key) => decide(key === 'a' ? 'accepted' : 'changes-requested'));
  return (
    <>
      <header className="flex flex-wrap items-start gap-x-4 gap-y-2">
        <div className="min-w-0 flex-1 basis-64">
          {brief && (
            <p className="text-xs wrap-anywhere text-muted">
              {t('{task}, revision {revision}', { task: brief.id, revision: brief.revision })} ·{' '}
              {describeStatus(brief.status)}
              {task && owner && ` · ${owner}`}
            </p>
          )}
          <h2 className="text-base leading-snug font-semibold wrap-anywhere">{subject}</h2>
        </div>
        {task?.status === 'completed' && <Decide task={task} onDecide={decide} />}
      </header>
      {evidence && <VerdictList evidence={evidence} />}
      {evidence && <FindingList evidence={evidence} />}
      {brief && (
        <div className="grid grid-cols-1 gap-4 half:grid-cols-2">
          <Brief task={brief} />
          {evidence && <Account evidence={evidence} />}
        </div>
      )}
      {evidence ? (
        <>
          <Checks evidence={evidence} />
          <FilesOfTask evidence={evidence} />
          <OtherWork evidence={evidence}>
            <TaskHistory evidence={evidence} isFolded />
          </OtherWork>
          <div className="flex flex-wrap items-center justify-between gap-2">
            <TextButton aria-pressed={cites} onClick={() => setCites(!cites)}>
              {t('Cite the logs')}
            </TextButton>
            {task?.status === 'completed' && <DraftCount taskId={task.id} onDecide={decide} />}
          </div>
        </>
      ) : (
        <Pending failed={isError} />
      )}
    </>
  );
}

function Brief({ task: { description, writeScopes } }: { task: TaskRecord }): ReactNode {
  return (
    <Section title={t('Brief')}>
      <Markdown text={description} />
      <p className="mt-1.5 flex flex-wrap items-center gap-1.5 text-xs wrap-anywhere">
        <span className="text-muted">
          {writeScopes.length > 0 ? t('Write scopes') : t('No scope declared')}
        </span>
        {writeScopes.map((scope) => (
          <Code key={scope}>{scope}</Code>
        ))}
      </p>
    </Section>
  );
}

function Decide({ task, onDecide }: { task: Task; onDecide: (decision: Decision) => void }): ReactNode {
  const { team, isLead } = useTeamScreen();
  const canSendBack = isLead && team.link.state !== 'copy' && task.verdicts?.some(isOpenRequest);
  return (
    <div className="flex flex-wrap gap-1.5">
      <Button
        variant={stands(task.verdict) ? 'plain' : 'primary'}
        aria-keyshortcuts="A"
        onClick={() => onDecide('accepted')}
      >
        {t('Accept…')}
      </Button>
      <Button aria-keyshortcuts="C" onClick={() => onDecide('changes-requested')}>
        {t('Request changes…')}
      </Button>
      {canSendBack && (
        <Button variant="primary" onClick={() => openDialog({ kind: 'send-back', task })}>
          {t('Send back…')}
        </Button>
      )}
    </div>
  );
}

/** It stays in sight, so that comments are not left behind as drafts. */
function DraftCount({
  taskId,
  onDecide,
}: {
  taskId: string;
  onDecide: (decision: Decision) => void;
}): ReactNode {
  const count = useDrafts()[0].filter(
    (draft) => draft.taskId === taskId && draft.comment.text.trim() !== '',
  ).length;
  return (
    count > 0 && (
      <Button
        variant="primary"
        className="fixed right-6 bottom-4 z-10 shadow-lg"
        onClick={() => onDecide('changes-requested')}
      >
        {t('Finish the review ({count})', { count })}
      </Button>
    )
  );
}
