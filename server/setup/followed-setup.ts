/** How far dsh has been set up. While the guide may be on screen, each scan of the home looks again. */
import { isDeepEqual } from 'remeda';
import { coalesce } from '@/lib/coalesce';
import type { Setup } from '@/lib/setup';
import type { TeamHub } from '@/server/teams/hub';
import type { TeamListing } from '@/server/teams/team-listing';
import { readSetup } from './setup';

export class FollowedSetup {
  /** Missing until a page has asked, and again once the guide has gone. */
  private shown?: Setup;

  constructor(
    private readonly home: string,
    hub: TeamHub,
    private readonly listing: TeamListing,
  ) {
    hub.changes.listen(({ teamId, topics }) => {
      // If it cannot be read just now, what is shown stands.
      if (this.shown && teamId === undefined && topics.includes('board'))
        this.lookAgain().catch(() => undefined);
    }, hub.closed);
  }

  async read(): Promise<Setup> {
    return (this.shown = await readSetup(this.home));
  }

  private readonly lookAgain = coalesce(async () => {
    const before = this.shown;
    if (this.listing.current().teams.some(({ link }) => link.state !== 'copy')) this.shown = undefined;
    else if (!isDeepEqual(before, await this.read())) this.listing.touch();
  });
}
