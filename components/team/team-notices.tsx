/** Whatever keeps this Team from being live, complete or changeable, and what to do about it. */
import { useMutation } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import type { Outage } from '@/components/api/outage';
import { explainActionError, useTRPC } from '@/components/api/trpc';
import { useSession } from '@/components/api/use-session';
import { OutageNotice } from '@/components/shell/connection';
import { Button } from '@/components/ui/button';
import { WithCode } from '@/components/ui/code';
import { Notice } from '@/components/ui/notice';
import { Clock } from '@/components/ui/time';
import { Warnings } from '@/components/ui/warnings';
import type { Team } from '@/lib/team/model';
import { linkRefusal, refusal } from '@/lib/team/refusals';

export function TeamNotices({ team, outage }: { team: Team; outage?: Outage }): ReactNode {
  return (
    <div className="space-y-2 empty:hidden">
      {outage ? <OutageNotice outage={outage} /> : <LinkNotice team={team} />}
      {!team.enabled && <TeamModeNotice team={team} reachable={!outage && team.link.state === 'live'} />}
      {team.archived && (
        <Notice>This session is archived in dsh, so its agents may not be able to run.</Notice>
      )}
      <Warnings warnings={team.warnings} />
    </div>
  );
}

function LinkNotice({ team }: { team: Team }): ReactNode {
  const { state, since } = team.link;
  const why = linkRefusal(team);
  if (!why || state === 'copy') return null;
  return (
    <Notice>
      <strong className="font-semibold">
        Following the logs only
        {since !== undefined && (
          <>
            {' '}
            since <Clock time={since} />
          </>
        )}
        .
      </strong>{' '}
      <WithCode text={why.message} />
    </Notice>
  );
}

function TeamModeNotice({ team, reachable }: { team: Team; reachable: boolean }): ReactNode {
  const enable = useMutation(useTRPC().team.enable.mutationOptions());
  const canEnable = useSession()?.role === 'lead' && reachable;
  const action = (
    <Button disabled={enable.isPending} onClick={() => enable.mutate({ teamId: team.id })}>
      Switch Team mode on
    </Button>
  );
  return (
    <Notice action={canEnable && action}>
      {refusal('TEAM_DISABLED').message}
      {enable.error && (
        <p role="alert" className="text-bad">
          {explainActionError(enable.error)}
        </p>
      )}
    </Notice>
  );
}
