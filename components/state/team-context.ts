import { createContext, use } from 'react';
import type { Outage } from '@/components/api/outage';
import { t } from '@/lib/i18n/translate';
import type { InboxItem, Team } from '@/lib/team/model';
import { boardRefusal, refusal, teamRefusal } from '@/lib/team/refusals';

export interface TeamScreen {
  team: Team;
  outage?: Outage;
  isLead: boolean;
  /** Set where `team` is a replay of this past time. */
  replayedAt?: number;
}

export const TeamContext = createContext<TeamScreen | undefined>(undefined);

export function useTeamScreen(): TeamScreen {
  const screen = use(TeamContext);
  if (!screen) throw new Error('This component belongs on a Team’s page.');
  return screen;
}

/** As much of a screen as decides what can be done. The Teams page has this much of every Team. */
export type Standing = Omit<TeamScreen, 'team'> & Pick<InboxItem, 'team'>;

type Target = 'board' | 'member' | 'page';

/** Why this page cannot act now: on the `board`, on a `member`, or on anything at all (`page`). */
export function useObstacle(target: Target): string | undefined {
  return obstacleOf(useTeamScreen(), target);
}

export function obstacleOf(
  { team, outage, isLead, replayedAt }: Standing,
  target: Target,
): string | undefined {
  if (replayedAt !== undefined) return t('This is a replay, and the past cannot be changed.');
  if (outage) return outageObstacle();
  if (!isLead) return refusal('LEAD_ROLE_REQUIRED').message;
  return target === 'page'
    ? undefined
    : (target === 'board' ? boardRefusal(team) : teamRefusal(team))?.message;
}

export function outageObstacle(): string {
  return t('The page is disconnected, so what it shows may no longer be so.');
}
