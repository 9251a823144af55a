import { errorCodeOf } from './trpc';

/** Why the page is not being updated, and since when. */
export interface Outage {
  cause: 'unreachable' | 'signed-out' | 'not-found' | 'other-team';
  since: number;
}

const CAUSES: Record<string, Outage['cause']> = {
  UNAUTHORIZED: 'signed-out',
  NOT_FOUND: 'not-found',
  FORBIDDEN: 'other-team',
};

export function outageOf(error: unknown, since: number): Outage {
  return { cause: CAUSES[errorCodeOf(error) ?? ''] ?? 'unreachable', since };
}
