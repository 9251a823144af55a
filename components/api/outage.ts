import { hadLinkToThisPage, lockoutOf, type Lockout } from './lockout';
import { errorCodeOf } from './trpc';

/** Why the page is not being updated, and since when. */
export interface Outage {
  cause: 'unreachable' | 'not-found' | 'other-team' | Lockout;
  since: number;
}

export function outageOf(error: unknown, since: number): Outage {
  return { cause: causeOf(error), since };
}

function causeOf(error: unknown): Outage['cause'] {
  switch (errorCodeOf(error)) {
    case 'UNAUTHORIZED':
      return lockoutOf();
    case 'FORBIDDEN':
      // A link to another Team keeps a browser signed in after this Team's is revoked.
      return hadLinkToThisPage() ? 'revoked' : 'other-team';
    case 'NOT_FOUND':
      return 'not-found';
    default:
      return 'unreachable';
  }
}
