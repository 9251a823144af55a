/** The live objects that the CLI makes and the API uses. */
import type { Actions } from './actions/actions';
import type { Auditor } from './review/auditor';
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
  /** The first dsh home that is served. */
  home?: string;
}

export interface Api {
  runtime: Runtime;
  handleTrpc: (request: Request) => Promise<Response>;
  handleDrop: (request: Request) => Promise<Response>;
}

// Next bundles route handlers apart from the CLI. They borrow its code, so that the server is loaded only once.
const API = Symbol.for('dsh-team-dashboard.api');
const shared = globalThis as { [API]?: Api };

export function setApi(api: Api): void {
  shared[API] = api;
}

export function getApi(): Api {
  const api = shared[API];
  if (!api) throw new Error('Start the dashboard with `npm start`. It does not run under `next start`.');
  return api;
}
