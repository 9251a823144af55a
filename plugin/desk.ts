/** What the bridge holds on a person's behalf while dsh runs. */
import { AddedTeammates } from './added-teammates';
import type { DshContext } from './dsh';
import { HaltedTeams } from './halted-teams';
import { OpenRequests } from './open-requests';

export interface Desk {
  requests: OpenRequests;
  halted: HaltedTeams;
  teammates: AddedTeammates;
}

export function openDesk(ctx: DshContext, onChange: () => void): Desk {
  return {
    requests: new OpenRequests(ctx, onChange),
    halted: new HaltedTeams(ctx, onChange),
    teammates: new AddedTeammates(ctx),
  };
}
