/** Who holds a task. The Lead also sees what can be done to it, or the reason why nothing can. */
import type { ReactNode } from 'react';
import { openDialog } from '@/components/state/dialogs';
import { taskCommands } from '@/components/actions/task-commands';
import { ActivityDot, HolderText } from '@/components/facts/activity';
import { OrderText } from '@/components/facts/order-text';
import { useObstacle, useTeamScreen } from '@/components/state/team-context';
import { Button } from '@/components/ui/button';
import { WithCode } from '@/components/ui/code';
import { t } from '@/lib/i18n/translate';
import { failureOf, hasStarted, isStopped, nameOf, ownerOf } from '@/lib/team/members';
import type { Task } from '@/lib/team/model';
import { reassignRefusal } from '@/lib/team/refusals';

export function TaskControls({ task }: { task: Task }): ReactNode {
  const { team, isLead } = useTeamScreen();
  const inProgress = task.status === 'in_progress';
  const holder = inProgress ? team.members.find(({ id }) => id === task.ownerId) : undefined;
  const failure = holder && failureOf(holder);
  const lastWords = holder && isStopped(holder) && hasStarted(holder, task) && holder.lastWords;
  const canMessage = useObstacle('member') === undefined;
  const boardObstacle = useObstacle('board');
  const obstacle = boardObstacle ?? reassignRefusal(team, task, null)?.message;

  return (
    <div className="space-y-2">
      <section aria-label={t('Owner')} className="rounded-lg border px-3 py-2.5">
        <div className="flex items-center gap-2">
          {holder && <ActivityDot member={holder} />}
          <p className="min-w-0 flex-1 wrap-anywhere">
            <span className="mr-2 font-medium">{ownerOf(team.members, task) ?? t('No owner')}</span>
            {holder && (
              <span className="text-xs">
                <HolderText member={holder} task={task} />
              </span>
            )}
          </p>
          {isLead && (
            <Button
              variant={obstacle ? 'plain' : 'primary'}
              disabled={obstacle !== undefined}
              onClick={() => openDialog({ kind: 'reassign', task })}
            >
              {task.ownerId === undefined ? t('Assign…') : t('Reassign…')}
            </Button>
          )}
        </div>
        {task.order && (
          <p className="mt-1.5 text-xs">
            <OrderText order={task.order} name={nameOf(team.members, task.order.ownerId)} />
          </p>
        )}
        {failure && <p className="mt-1.5 text-xs wrap-anywhere text-bad">{failure}</p>}
        {lastWords && (
          <p className="mt-1.5 text-xs wrap-anywhere whitespace-pre-wrap">
            {t('Its last words: “{words}”', { words: lastWords })}
          </p>
        )}
        {holder && canMessage && (
          <button
            type="button"
            onClick={() => openDialog({ kind: 'message', memberId: holder.id })}
            className="-mb-1 rounded py-1 text-xs text-accent hover:underline"
          >
            {t('Message the owner')}
          </button>
        )}
        {isLead && obstacle && (
          <p className="mt-1.5 text-xs text-muted">
            <WithCode text={obstacle} />
          </p>
        )}
      </section>
      {!boardObstacle && (
        <div className="flex flex-wrap gap-1.5">
          {taskCommands(task).map(({ label, request }) => (
            <Button key={label} className="max-half:grow max-half:px-1.5" onClick={() => openDialog(request)}>
              {label}
            </Button>
          ))}
        </div>
      )}
    </div>
  );
}
