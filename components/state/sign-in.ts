/** Asks the server which of this browser's links still work, and trades an opener link for the Lead's token. */
import {
  forgetJustOpened,
  forgetLink,
  heldLinks,
  holdLink,
  justOpened,
  preferRole,
} from '@/components/api/held-links';
import { lockoutOf, type Lockout } from '@/components/api/lockout';
import type { Api } from '@/components/api/trpc';
import { teamPath } from './team-path';

export interface SignInProblem {
  lockout: Lockout;
  /** The link that was just opened is of no use, but an earlier one works. */
  hasOtherLink?: boolean;
}

/** A link that has ended is kept only to tell its holder why. */
const MAX_ENDED_LINKS = 5;

export async function signIn(api: Api): Promise<SignInProblem | undefined> {
  const opened = justOpened();
  const asked = heldLinks();
  const { leadToken, links } = await api.session.signIn.mutate({ code: opened.code });
  forgetJustOpened();

  const working = new Map(links.map((link) => [link.token, link]));
  for (const link of asked) {
    const known = working.get(link.token);
    if (known) holdLink({ ...link, teamPath: known.teamId && teamPath(known.teamId) });
  }
  const ended = asked.filter(({ token }) => !working.has(token));
  ended.slice(MAX_ENDED_LINKS).forEach(forgetLink);

  if (leadToken) holdLink({ token: leadToken, openedAt: Date.now() });
  if (leadToken || working.get(opened.token ?? '')?.role === 'lead') {
    preferRole('lead');
    return undefined;
  }

  const hasOtherLink = working.size > 0;
  // A browser that restores its tabs may open the opener link again, and then has no need of it.
  if (opened.code && !links.some(({ role }) => role === 'lead'))
    return { lockout: 'opener-spent', hasOtherLink };
  const refused = ended.find(({ token }) => token === opened.token);
  if (refused) return { lockout: lockoutOf([refused]), hasOtherLink };
  return hasOtherLink ? undefined : { lockout: lockoutOf(ended) };
}
