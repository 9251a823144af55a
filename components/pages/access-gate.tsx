'use client';

import { useEffect, useRef, useState, type ReactNode } from 'react';
import { canHoldLinks, heldLinks, justOpened, prefersReviewer } from '@/components/api/held-links';
import { useTRPCClient } from '@/components/api/trpc';
import { adviceOn } from '@/components/shell/connection';
import { signIn, type SignInProblem } from '@/components/state/sign-in';
import { Button } from '@/components/ui/button';
import { guardFocus } from '@/components/ui/restore-focus';
import { LanguageSwitch } from '@/components/shell/language-switch';
import { dshFrame } from '@/components/ui/dsh-frame';
import { useLocale } from '@/components/ui/language';
import { t } from '@/lib/i18n/translate';
import { PanelSignIn } from './panel-sign-in';

type Standing = 'asking' | 'admitted' | SignInProblem;

/** A page starts to load at once, unless the server's answer can change who it is loaded as. */
function firstStanding(): Standing {
  if (!canHoldLinks()) return { lockout: 'no-storage' };
  const { token, code } = justOpened();
  const held = heldLinks().length;
  if (code || (token && (held > 1 || prefersReviewer()))) return 'asking';
  return held > 0 ? 'admitted' : { lockout: 'no-link' };
}

/** Shows the page, or why this browser cannot have it. The server guards the data whatever is shown. */
export function AccessGate({ children }: { children: ReactNode }): ReactNode {
  const api = useTRPCClient();
  const [standing, setStanding] = useState(firstStanding);
  const needsLink = typeof standing === 'object' && !standing.hasOtherLink;
  const asked = useRef(false);
  useEffect(() => guardFocus(), []);

  useEffect(() => {
    // React runs an effect twice in development, and an opener link works once.
    if (asked.current || !canHoldLinks()) return;
    asked.current = true;
    // If the server does not answer, the page says so.
    signIn(api).then(
      (problem) => setStanding(problem ?? 'admitted'),
      () => setStanding((last) => (last === 'asking' ? 'admitted' : last)),
    );
  }, [api]);

  useEffect(() => {
    if (!needsLink) return;
    // Another tab may open a link that works.
    const tryAgain = (): void =>
      void signIn(api).then(
        (problem) => problem ?? setStanding('admitted'),
        () => undefined,
      );
    addEventListener('storage', tryAgain);
    return () => removeEventListener('storage', tryAgain);
  }, [api, needsLink]);

  if (standing === 'asking') return null;
  if (standing === 'admitted') return children;
  return <LockedOut {...standing} onContinue={() => setStanding('admitted')} />;
}

function LockedOut({
  lockout,
  hasOtherLink,
  onContinue,
}: SignInProblem & { onContinue: () => void }): ReactNode {
  useLocale();
  const title = t('This dashboard needs an access link');
  return (
    <main className="mx-auto max-w-md space-y-3 px-4 pt-[20vh] text-center">
      <title>{title}</title>
      <h1 className="text-base font-semibold">{title}</h1>
      <p className="leading-5 text-muted">{adviceOn({ cause: lockout })}</p>
      {dshFrame && lockout !== 'no-storage' && <PanelSignIn />}
      {hasOtherLink && <Button onClick={onContinue}>{t('Continue with your earlier link')}</Button>}
      <p>{!dshFrame && <LanguageSwitch />}</p>
    </main>
  );
}
