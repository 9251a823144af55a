/** The live objects that the CLI makes and the API uses. */
import type { Actions } from './actions/actions';
import type { Auditor } from './review/auditor';
import type { OpenerCodes } from './auth/opener-codes';
import type { Keys } from './auth/team-links';
import type { Journal } from './records/journal';
import type { DroppedFiles } from './teams/dropped-files';
import type { TeamHub } from './teams/hub';

export interface Runtime extends Keys {
  hub: TeamHub;
  journal: Journal;
  actions: Actions;
  droppedFiles: DroppedFiles;
  auditor: Auditor;
  openerCodes: OpenerCodes;
  /** The first dsh home that is served. */
  home?: string;
}

/** The diagnostics channel on which a server announces its runtime, for a probe that counts what it holds. */
export const RUNTIME_CHANNEL = 'dsh-team-dashboard.runtime';
