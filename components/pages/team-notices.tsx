/** Whatever keeps this Team from being live, complete or changeable, and what to do about it. */
import { useMutation } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { openDialog } from '@/components/state/dialogs';
import { explainActionError, useTRPC } from '@/components/api/trpc';
import { OutageNotice } from '@/components/shell/connection';
import { Button } from '@/components/ui/button';
import { WithCode } from '@/components/ui/code';
import { Notice } from '@/components/ui/notice';
import { rich } from '@/components/ui/rich';
import { Clock } from '@/components/ui/time';
import { Warnings } from '@/components/ui/warnings';
import { t } from '@/lib/i18n/translate';
import { describeTitle } from '@/lib/team/describe';
import { contactRefusal, refusal } from '@/lib/team/refusals';
import { useObstacle, useTeamScreen } from '@/components/state/team-context';

export function TeamNotices(): ReactNode {
  const { team, outage } = useTeamScreen();
  return (
    <div className="space-y-2 empty:hidden">
      {outage ? <OutageNotice outage={outage} /> : <ContactNotice />}
      {!team.enabled && <TeamModeNotice />}
      {team.link.isHalted && !outage && <HaltNotice />}
      {team.archived && <Notice>{refusal('TEAM_ARCHIVED').message}</Notice>}
      <Warnings warnings={team.warnings} />
    </div>
  );
}

function ContactNotice(): ReactNode {
  const { team, isLead } = useTeamScreen();
  const { state, since, canResume } = team.link;
  const why = contactRefusal(team.link);
  if (!why || state === 'copy') return null;
  const resume = (
    <Button
      onClick={() => openDialog({ kind: 'resume', sessionId: team.id, title: describeTitle(team.title) })}
    >
      {t('Load the Lead…')}
    </Button>
  );
  return (
    <Notice action={isLead && canResume && resume}>
      <strong className="font-semibold">
        {since === undefined
          ? t('Following the logs only.')
          : rich('Following the logs only since {time}.', { time: <Clock time={since} /> })}
      </strong>{' '}
      <WithCode text={why.message} />
    </Notice>
  );
}

function HaltNotice(): ReactNode {
  const { team } = useTeamScreen();
  const resume = (
    <Button onClick={() => openDialog({ kind: 'message', memberId: team.id })}>
      {t('Message the Lead…')}
    </Button>
  );
  return (
    <Notice action={!useObstacle('member') && resume}>
      {t('A person has stopped this Team. It goes on once a person sends any member a message.')}
    </Notice>
  );
}

function TeamModeNotice(): ReactNode {
  const { team } = useTeamScreen();
  const enable = useMutation(useTRPC().team.enable.mutationOptions());
  const action = (
    <Button disabled={enable.isPending} onClick={() => enable.mutate({ teamId: team.id })}>
      {t('Switch Team mode on')}
    </Button>
  );
  return (
    <Notice action={!useObstacle('member') && action}>
      {refusal('TEAM_DISABLED').message}
      {enable.error && (
        <p role="alert" className="text-bad">
          {explainActionError(enable.error)}
        </p>
      )}
    </Notice>
  );
}
