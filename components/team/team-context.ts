import { createContext, use } from 'react';
import type { Outage } from '@/components/api/outage';
import type { Team } from '@/lib/team/model';
import { boardRefusal, linkRefusal, refusal } from '@/lib/team/refusals';

export interface TeamScreen {
  team: Team;
  outage?: Outage;
  isLead: boolean;
}

export const TeamContext = createContext<TeamScreen | undefined>(undefined);

export function useTeamScreen(): TeamScreen {
  const screen = use(TeamContext);
  if (!screen) throw new Error('This component belongs on a Team’s page.');
  return screen;
}

/** Why this page cannot act now: on the `board`, on a `member`, or on anything at all (`page`). */
export function useObstacle(target: 'board' | 'member' | 'page'): string | undefined {
  const { team, outage, isLead } = useTeamScreen();
  if (outage) return 'The page is disconnected, so what it shows may no longer be so.';
  if (!isLead) return refusal('LEAD_ROLE_REQUIRED').message;
  return target === 'page'
    ? undefined
    : (target === 'board' ? boardRefusal(team) : linkRefusal(team.link))?.message;
}
