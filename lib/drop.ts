/** Opening a file by dropping it on the Teams page. */
import type { Warning } from './team/model';

export const DROP_ROUTE = '/api/open';
export const MAX_DROP_BYTES = 1024 * 1024 * 1024;

export interface DropResult {
  sessionCount: number;
  teamIds: string[];
  warnings: Warning[];
}
