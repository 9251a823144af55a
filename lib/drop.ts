/** Opening files and folders by dropping them on the Teams page. */
import type { Warning } from './team/model';

export const DROP_ROUTE = '/api/open';
export const MAX_DROP_BYTES = 1024 * 1024 * 1024;

/** What was new among the reviews in a bundle. */
export interface Imported {
  teamId: string;
  title: string;
  /** Missing if nothing was taken in, because the drop was not the Lead's. */
  counts?: Record<'verdicts' | 'comments' | 'waivers' | 'withdrawals', number>;
}

export interface DropResult {
  sessionCount: number;
  /** The Teams that its logs belong to, the ignored ones too. */
  teamIds: string[];
  /** The Teams that stay as they were: read from a path that is served, or from a drop that has got as far. */
  ignored: { teamId: string; title: string; reason: 'served' | 'no-newer' }[];
  /** The bundles among the ignored. */
  imported: Imported[];
  warnings: Warning[];
}

export function emptyDropResult(): DropResult {
  return { sessionCount: 0, teamIds: [], ignored: [], imported: [], warnings: [] };
}
