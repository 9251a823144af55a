import { heldLinks, type HeldLink } from './held-links';

/** Why a browser is not let in. */
export type Lockout = 'no-link' | 'rotated' | 'revoked' | 'opener-spent' | 'no-storage';

/** The server cannot tell one unknown token from another, but the browser knows what its links were for. */
export function lockoutOf(refused: HeldLink[] = heldLinks()): Lockout {
  const [newest] = refused;
  if (!newest) return 'no-link';
  return newest.teamPath ? 'revoked' : 'rotated';
}

export function hadLinkToThisPage(): boolean {
  return heldLinks().some(({ teamPath }) => teamPath === location.pathname);
}
