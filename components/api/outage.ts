import { errorCodeOf } from './trpc';

/** Why the page is not being updated, and since when. */
export interface Outage {
  cause: 'unreachable' | 'signed-out' | 'not-found';
  since: number;
}

export function outageOf(error: unknown, since: number): Outage {
  const code = errorCodeOf(error);
  return {
    cause: code === 'UNAUTHORIZED' ? 'signed-out' : code === 'NOT_FOUND' ? 'not-found' : 'unreachable',
    since,
  };
}
