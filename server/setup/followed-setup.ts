/** How far dsh has been set up. While the guide may be on screen, this looks again every few seconds. */
import { isDeepEqual } from 'remeda';
import type { Setup } from '@/lib/setup';
import { repeat } from '@/server/repeat';
import type { TeamListing } from '@/server/teams/team-listing';
import { readSetup } from './setup';

const LOOK_EVERY_MS = 2000;

export class FollowedSetup {
  /** Missing until a page has asked, and again once the guide has gone. */
  private shown?: Setup;

  constructor(
    private readonly home: string,
    private readonly listing: TeamListing,
    closed: AbortSignal,
  ) {
    repeat(
      () => this.lookAgain(),
      () => LOOK_EVERY_MS,
      closed,
    );
  }

  /** Whichever page finds a change, the others are told of it. */
  async read(): Promise<Setup> {
    const setup = await readSetup(this.home);
    const hasChanged = this.shown !== undefined && !isDeepEqual(this.shown, setup);
    this.shown = setup;
    if (hasChanged) this.listing.touch();
    return setup;
  }

  private async lookAgain(): Promise<void> {
    if (!this.shown) return;
    if (this.listing.latest().teams.some(({ link }) => link.state !== 'copy')) this.shown = undefined;
    else await this.read();
  }
}
