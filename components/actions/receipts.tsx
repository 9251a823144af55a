/** What came of an action. Each step can fail by itself, so each has a line, and a line says only what is known. */
import { useQuery } from '@tanstack/react-query';
import { CircleCheck, CircleDashed, TriangleAlert } from 'lucide-react';
import type { ReactNode } from 'react';
import { RETRY_ON_ERROR } from '@/components/api/stale-queries';
import { useTRPC } from '@/components/api/trpc';
import { useTeamScreen } from '@/components/state/team-context';
import { t } from '@/lib/i18n/translate';
import type { Receipt } from '@/lib/session/events';
import type { FollowUp } from '@/lib/team/actions';
import { nameOf } from '@/lib/team/members';
import { sayRefusal } from '@/lib/team/refusals';

const ICONS = {
  done: <CircleCheck aria-hidden className="mt-0.5 size-3.5 shrink-0 text-good" />,
  waiting: <CircleDashed aria-hidden className="mt-0.5 size-3.5 shrink-0 text-muted" />,
  trouble: <TriangleAlert aria-hidden className="mt-0.5 size-3.5 shrink-0 text-warn" />,
};

export type Line = [state: keyof typeof ICONS, text: string];

export function Receipts({ lines }: { lines: Line[] }): ReactNode {
  return (
    <ul className="space-y-1.5">
      {lines.map(([state, text], index) => (
        <li key={index} className="flex gap-2 wrap-anywhere">
          {ICONS[state]}
          {text}
        </li>
      ))}
    </ul>
  );
}

/** How far a message has got, by its recipient's log. */
function useReceipt(messageId?: string): Receipt | undefined {
  const { team } = useTeamScreen();
  const options = { ...RETRY_ON_ERROR, enabled: messageId !== undefined };
  const { data } = useQuery(useTRPC().team.messages.queryOptions({ teamId: team.id }, options));
  return data?.find(({ id }) => id === messageId)?.receipt;
}

export function MessageReceipt({ name, messageId }: { name: string; messageId?: string }): ReactNode {
  const receipt = useReceipt(messageId);
  const fate: Line =
    receipt === 'taken-up'
      ? ['done', t('{name} has taken it up.', { name })]
      : receipt === 'discarded'
        ? ['trouble', t('dsh discarded it before {name} saw it.', { name })]
        : ['waiting', t('{name} has not taken it up yet. It does so at its next step.', { name })];
  return <Receipts lines={[['done', t('Sent to {name}.', { name })], fate]} />;
}

interface HandOverProps {
  /** What came of the tasks themselves. */
  lines: Line[];
  /** Missing if no task got an owner. */
  ownerId?: string;
  followUps: FollowUp[];
}

/** An owner has started only once its model has seen the assignment. Any other step may be for other work. */
export function HandOverReceipts({ lines, ownerId, followUps }: HandOverProps): ReactNode {
  const { members } = useTeamScreen().team;
  const told = followUps.find(({ kind, memberId }) => kind === 'message' && memberId === ownerId)?.outcome;
  const receipt = useReceipt(told?.status === 'applied' ? told.messageId : undefined);
  const steps = followUps.map((step) => describeFollowUp(step, nameOf(members, step.memberId)));
  if (ownerId === undefined) return <Receipts lines={[...lines, ...steps]} />;
  const name = nameOf(members, ownerId);
  const start: Line = !told
    ? ['trouble', t('{name} was not told, and dsh does not wake a new owner by itself.', { name })]
    : receipt === 'taken-up'
      ? ['done', t('{name} has started.', { name })]
      : ['waiting', t('{name} has not started yet.', { name })];
  return <Receipts lines={[...lines, ...steps, start]} />;
}

export function describeInterrupt(name: string, wasIdle?: boolean): Line {
  return ['done', t(wasIdle ? '{name} was not in a turn.' : '{name} was interrupted.', { name })];
}

function describeFollowUp({ kind, outcome }: FollowUp, name: string): Line {
  const told = kind === 'message';
  switch (outcome.status) {
    case 'applied':
      return told ? ['done', t('{name} was told.', { name })] : describeInterrupt(name, outcome.wasIdle);
    case 'refused':
      return [
        'trouble',
        t(told ? '{name} was not told. {why}' : '{name} was not interrupted. {why}', {
          name,
          why: sayRefusal(outcome),
        }),
      ];
    case 'unconfirmed':
      return [
        'trouble',
        t(
          told
            ? 'dsh did not confirm that {name} was told.'
            : 'dsh did not confirm that {name} was interrupted.',
          { name },
        ),
      ];
  }
}
