/** Who holds a task, and the way to change that or the reason why it cannot be changed. */
import { useState, type ReactNode } from 'react';
import type { Outage } from '@/components/api/outage';
import type { Outputs } from '@/components/api/trpc';
import { useSession } from '@/components/api/use-session';
import { ActivityDot, ActivityText } from '@/components/roster/activity';
import { Button } from '@/components/ui/button';
import { WithCode } from '@/components/ui/code';
import { Notice } from '@/components/ui/notice';
import type { FollowUp } from '@/lib/team/actions';
import { failureOf, nameOf, ownerOf } from '@/lib/team/members';
import type { Task, Team } from '@/lib/team/model';
import { reassignRefusal, refusal } from '@/lib/team/refusals';
import { ReassignDialog } from './reassign-dialog';

type Reassigned = Outputs['task']['reassign'];

export function Ownership({ team, task, outage }: { team: Team; task: Task; outage?: Outage }): ReactNode {
  const role = useSession()?.role;
  const [choosing, setChoosing] = useState(false);
  const [result, setResult] = useState<Reassigned>();
  const inProgress = task.status === 'in_progress';
  const holder = inProgress ? team.members.find(({ id }) => id === task.ownerId) : undefined;
  const failure = holder && failureOf(holder);

  function obstacleTo(ownerId: string | null): string | undefined {
    if (outage) return 'The page is disconnected, so this may no longer be the task’s state.';
    return (role === 'reviewer' ? refusal('LEAD_ROLE_REQUIRED') : reassignRefusal(team, task, ownerId))
      ?.message;
  }
  // The dialog is worth opening if its easiest choice would be accepted.
  const obstacle = obstacleTo(inProgress ? null : team.id);

  return (
    <section aria-label="Owner" className="space-y-2">
      <div className="rounded-lg border px-3 py-2.5">
        <div className="flex items-center gap-2">
          {holder && <ActivityDot member={holder} />}
          <p className="min-w-0 flex-1 wrap-anywhere">
            <span className="mr-2 font-medium">{ownerOf(team.members, task) ?? 'No owner'}</span>
            {holder && (
              <span className="text-xs">
                <ActivityText member={holder} holdsTask />
              </span>
            )}
          </p>
          <Button
            variant={obstacle ? 'plain' : 'primary'}
            disabled={obstacle !== undefined || !role}
            onClick={() => setChoosing(true)}
          >
            {task.ownerId === undefined ? 'Assign…' : 'Reassign…'}
          </Button>
        </div>
        {failure && <p className="mt-1.5 text-xs wrap-anywhere text-bad">{failure}</p>}
        {obstacle && (
          <p className="mt-1.5 text-xs text-muted">
            <WithCode text={obstacle} />
          </p>
        )}
      </div>
      {result && result.revision >= task.revision && <Result team={team} result={result} />}
      {choosing && (
        <ReassignDialog
          team={team}
          task={task}
          obstacleTo={obstacleTo}
          onClose={(reassigned) => {
            setResult(reassigned);
            setChoosing(false);
          }}
        />
      )}
    </section>
  );
}

function Result({ team, result }: { team: Team; result: Reassigned }): ReactNode {
  const { ownerId, followUps } = result;
  const untold =
    ownerId !== undefined &&
    !followUps.some(({ kind, memberId }) => kind === 'message' && memberId === ownerId);
  const complete = !untold && followUps.every(({ outcome }) => outcome.status === 'applied');
  return (
    <Notice role="status" tone={complete ? 'good' : 'warn'}>
      <p className="font-medium">
        {ownerId === undefined ? 'Unassigned.' : `Assigned to ${nameOf(team.members, ownerId)}.`}
      </p>
      {untold && (
        <p>{nameOf(team.members, ownerId)} was not told, and dsh does not wake a new owner by itself.</p>
      )}
      {followUps.map((step, index) => (
        <p key={index}>{describeFollowUp(step, nameOf(team.members, step.memberId))}</p>
      ))}
    </Notice>
  );
}

function describeFollowUp({ kind, outcome }: FollowUp, name: string): string {
  const done = kind === 'message' ? 'told' : 'interrupted';
  if (outcome.status === 'refused') return `${name} was not ${done}. ${outcome.message}`;
  return outcome.status === 'applied'
    ? `${name} was ${done}.`
    : `dsh did not confirm that ${name} was ${done}.`;
}
