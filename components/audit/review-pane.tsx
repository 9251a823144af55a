import type { ReactNode } from 'react';
import { openDialog } from '@/components/state/dialogs';
import { TaskHistory } from '@/components/evidence/task-history';
import { useTeamScreen } from '@/components/state/team-context';
import { Button } from '@/components/ui/button';
import { Code } from '@/components/ui/code';
import { Markdown } from '@/components/ui/markdown';
import { Pending } from '@/components/ui/pending';
import { Section } from '@/components/ui/section';
import { Clock } from '@/components/ui/time';
import { describeDecision } from '@/lib/audit/describe';
import { standingVerdict, type Decision } from '@/lib/team/verdicts';
import { t } from '@/lib/i18n/translate';
import { describeStatus } from '@/lib/team/task-changes';
import type { Task } from '@/lib/team/model';
import { FindingList } from '@/components/evidence/finding-list';
import type { QueueEntry } from './queue-entries';
import { useEvidence } from '@/components/state/use-audit';
import { VerdictBadge } from '@/components/facts/verdict-badge';
import { WorkSections } from '@/components/evidence/work-sections';

interface ReviewPaneProps {
  entry: QueueEntry;
  expanded: boolean;
  onDecide: (decision: Decision) => void;
}

export function ReviewPane({
  entry: { taskId, subject, onBoard: task },
  expanded,
  onDecide,
}: ReviewPaneProps): ReactNode {
  const { data: evidence, isError } = useEvidence(taskId);
  const brief = task ?? evidence?.task;
  return (
    <article aria-label={t('Review')} className="min-w-0 space-y-4 rounded-xl border bg-surface p-3 wide:p-4">
      <header className="space-y-2">
        <div>
          {brief && (
            <p className="text-xs text-muted">
              {t('{task}, revision {revision}', { task: brief.id, revision: brief.revision })} ·{' '}
              {describeStatus(brief.status)}
            </p>
          )}
          <h2 className="text-base leading-snug font-semibold wrap-anywhere">{subject}</h2>
        </div>
        {task?.verdict && (
          <LatestVerdict
            task={task}
            newFindings={
              evidence?.findings.filter(({ time }) => time > (task.verdict?.time ?? 0)).length ?? 0
            }
          />
        )}
        {task?.status === 'completed' && <Decide task={task} onDecide={onDecide} />}
      </header>
      {evidence && <FindingList evidence={evidence} />}
      {brief && (
        <Section title={t('Brief')}>
          <Markdown text={brief.description} />
          <p className="mt-1.5 flex flex-wrap items-center gap-1.5 text-xs wrap-anywhere">
            <span className="text-muted">
              {brief.writeScopes.length > 0 ? t('Write scopes') : t('No scope declared')}
            </span>
            {brief.writeScopes.map((scope) => (
              <Code key={scope}>{scope}</Code>
            ))}
          </p>
        </Section>
      )}
      {evidence ? (
        <>
          <WorkSections evidence={evidence} expanded={expanded} />
          <TaskHistory evidence={evidence} />
        </>
      ) : (
        <Pending failed={isError} />
      )}
    </article>
  );
}

function Decide({ task, onDecide }: { task: Task; onDecide: ReviewPaneProps['onDecide'] }): ReactNode {
  const { team, isLead } = useTeamScreen();
  const canSendBack =
    isLead && team.link.state !== 'copy' && standingVerdict(task)?.decision === 'changes-requested';
  return (
    <div className="flex flex-wrap gap-1.5">
      <Button
        variant={standingVerdict(task) ? 'plain' : 'primary'}
        aria-keyshortcuts="A"
        onClick={() => onDecide('accepted')}
      >
        {t('Accept…')}
      </Button>
      <Button aria-keyshortcuts="C" onClick={() => onDecide('changes-requested')}>
        {t('Request changes…')}
      </Button>
      {canSendBack && (
        <Button onClick={() => openDialog({ kind: 'send-back', task })}>{t('Send back…')}</Button>
      )}
    </div>
  );
}

function LatestVerdict({ task, newFindings }: { task: Task; newFindings: number }): ReactNode {
  if (!task.verdict) return null;
  const { decision, reviewer, revision, note, time } = task.verdict;
  return (
    <div className="space-y-0.5 rounded-lg bg-sunken px-2.5 py-2 wrap-anywhere">
      <p className="flex flex-wrap items-center gap-x-1.5 text-xs text-muted">
        <VerdictBadge task={task} />
        <span>
          {!standingVerdict(task) && `${describeDecision(decision)} · `}
          {reviewer} · {t('Revision {revision}', { revision })} · <Clock time={time} />
        </span>
      </p>
      {note && <p className="whitespace-pre-wrap">{note}</p>}
      {newFindings > 0 && (
        <p className="text-xs text-warn">
          {t('{count, plural, one {# finding is} other {# findings are}} newer than this verdict.', {
            count: newFindings,
          })}
        </p>
      )}
    </div>
  );
}
