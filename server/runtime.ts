/** The live objects that the CLI makes and the API uses. */
import type { Actions } from './actions/actions';
import type { Alerts } from './alerts/alerts';
import type { Auditor } from './review/auditor';
import type { DigestKeeper } from './review/digest-keeper';
import type { OpenerCodes } from './auth/opener-codes';
import type { Keys } from './auth/team-links';
import type { Records } from './records/records';
import type { FollowedSetup } from './setup/followed-setup';
import type { DroppedFiles } from './teams/dropped-files';
import type { TeamHub } from './teams/hub';
import type { TeamFeeds } from './teams/team-feeds';
import type { TeamListing } from './teams/team-listing';

export interface Runtime extends Keys {
  hub: TeamHub;
  records: Records;
  feeds: TeamFeeds;
  listing: TeamListing;
  actions: Actions;
  alerts: Alerts;
  droppedFiles: DroppedFiles;
  auditor: Auditor;
  digests: DigestKeeper;
  openerCodes: OpenerCodes;
  /** Of the first dsh home that is served. */
  setup?: FollowedSetup;
}

/** The diagnostics channel on which a server announces its runtime, for a probe that counts what it holds. */
export const RUNTIME_CHANNEL = 'dsh-team-dashboard.runtime';
