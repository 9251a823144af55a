/** The live objects that the CLI makes and the route handlers use. */
import type { Auditor } from './audit/auditor';
import type { Keys } from './auth/team-links';
import type { Journal } from './records/journal';
import type { DroppedFiles } from './teams/dropped-files';
import type { TeamHub } from './teams/hub';

export interface Runtime extends Keys {
  hub: TeamHub;
  journal: Journal;
  droppedFiles: DroppedFiles;
  auditor: Auditor;
  /** The first dsh home that is served. */
  home?: string;
}

// Next bundles route handlers apart from the CLI, so a module variable would exist twice.
const RUNTIME = Symbol.for('dsh-team-dashboard.runtime');
const shared = globalThis as { [RUNTIME]?: Runtime };

export function setRuntime(runtime: Runtime): void {
  shared[RUNTIME] = runtime;
}

export function getRuntime(): Runtime {
  const runtime = shared[RUNTIME];
  if (!runtime) throw new Error('Start the dashboard with `npm start`. It does not run under `next start`.');
  return runtime;
}
