/** Opening files and folders by dropping them on the Teams page. */
import type { Warning } from './team/model';

export const DROP_ROUTE = '/api/open';
export const MAX_DROP_BYTES = 1024 * 1024 * 1024;

export interface DropResult {
  sessionCount: number;
  /** The Teams that its logs belong to, the ignored ones too. */
  teamIds: string[];
  /** The Teams that stay as they were: read from a path that is served, or from a drop that has got as far. */
  ignored: { teamId: string; title: string; reason: 'served' | 'no-newer' }[];
  warnings: Warning[];
}

export function emptyDropResult(): DropResult {
  return { sessionCount: 0, teamIds: [], ignored: [], warnings: [] };
}
