/** Each step of a reassignment can fail by itself, so each is reported by itself. */
import { CircleCheck, CircleDashed, TriangleAlert } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Outputs } from '@/components/api/trpc';
import { useTeamScreen } from '@/components/state/team-context';
import { t } from '@/lib/i18n/translate';
import type { FollowUp } from '@/lib/team/actions';
import { hasStarted, nameOf } from '@/lib/team/members';
import { sayRefusal } from '@/lib/team/refusals';

const ICONS = {
  done: <CircleCheck aria-hidden className="mt-0.5 size-3.5 shrink-0 text-good" />,
  waiting: <CircleDashed aria-hidden className="mt-0.5 size-3.5 shrink-0 text-muted" />,
  trouble: <TriangleAlert aria-hidden className="mt-0.5 size-3.5 shrink-0 text-warn" />,
};

type Line = [state: keyof typeof ICONS, text: string];

export function ReassignResult({ result }: { result: Outputs['task']['reassign'] }): ReactNode {
  const { members } = useTeamScreen().team;
  const { ownerId, followUps } = result;
  const lines: Line[] = followUps.map((step) => describeFollowUp(step, nameOf(members, step.memberId)));
  if (ownerId === undefined) {
    lines.unshift(['done', t('Unassigned.')]);
  } else {
    const name = nameOf(members, ownerId);
    const owner = members.find(({ id }) => id === ownerId);
    lines.unshift(['done', t('Assigned to {name}.', { name })]);
    if (!followUps.some(({ kind, memberId }) => kind === 'message' && memberId === ownerId)) {
      lines.push([
        'trouble',
        t('{name} was not told, and dsh does not wake a new owner by itself.', { name }),
      ]);
    }
    lines.push(
      owner && hasStarted(owner, result)
        ? ['done', t('{name} has started.', { name })]
        : ['waiting', t('{name} has not started yet.', { name })],
    );
  }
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

function describeFollowUp({ kind, outcome }: FollowUp, name: string): Line {
  const told = kind === 'message';
  switch (outcome.status) {
    case 'applied':
      return ['done', t(told ? '{name} was told.' : '{name} was interrupted.', { name })];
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
