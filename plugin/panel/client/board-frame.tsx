/** The dashboard's own page. It has its own origin, so dsh Web cannot read it, or the token that it holds. */
import { useEffect, useRef, useState, type CSSProperties, type ReactNode } from 'react';
import * as z from 'zod/mini';
import type { FrameSetup, ToPage, ToPanel } from '@/lib/panel';
import { Advice } from './advice';
import type { Services } from './dsh-web';
import { currentLook, useLook } from './look';
import { openSession } from './open-session';
import { report } from './safely';
import { WORDS } from './words';

/** A browser does not say that a frame has failed, so a page that stays silent is loaded again. */
const SILENCE_MS = 5000;
const FRAME: CSSProperties = { position: 'absolute', inset: 0, width: '100%', height: '100%', border: 0 };

const messageSchema: z.ZodMiniType<ToPanel> = z.discriminatedUnion('type', [
  z.object({ type: z.literal('team-dashboard:ready') }),
  z.object({
    type: z.literal('team-dashboard:open'),
    sessionId: z.string(),
    parentId: z.optional(z.string()),
  }),
]);

export function BoardFrame({
  dsh,
  origin,
  teamId,
}: {
  dsh: Services;
  origin: string;
  teamId: string;
}): ReactNode {
  const frame = useRef<HTMLIFrameElement>(null);
  const look = useLook();
  const words = WORDS[look.locale];
  const [attempt, setAttempt] = useState(0);
  /** A page greets each time that it loads, and is then told the look. */
  const [greetings, setGreetings] = useState(0);
  const [name] = useState(() =>
    JSON.stringify({ ...currentLook(), dshOrigin: location.origin, teamId } satisfies FrameSetup),
  );

  useEffect(() => {
    function receive(event: MessageEvent): void {
      if (event.origin !== origin || event.source !== frame.current?.contentWindow) return;
      const message = messageSchema.safeParse(event.data).data;
      if (message?.type === 'team-dashboard:ready') setGreetings((count) => count + 1);
      if (message?.type === 'team-dashboard:open') openSession(dsh, message).catch(report);
    }
    addEventListener('message', receive);
    return () => removeEventListener('message', receive);
  }, [dsh, origin]);

  useEffect(() => {
    const message: ToPage = { type: 'team-dashboard:look', ...look };
    if (greetings > 0) frame.current?.contentWindow?.postMessage(message, origin);
  }, [greetings, look, origin]);

  useEffect(() => {
    if (greetings > 0) return;
    const timer = setTimeout(() => setAttempt(attempt + 1), SILENCE_MS);
    return () => clearTimeout(timer);
  }, [attempt, greetings]);

  return (
    <>
      {greetings === 0 &&
        (attempt === 0 ? (
          <Advice text={words.loading} />
        ) : (
          <Advice title={words.unreachable} text={words.unreachableAdvice} code={origin} />
        ))}
      <iframe
        key={attempt}
        ref={frame}
        name={name}
        title={words.title}
        src={`${origin}/teams/${encodeURIComponent(teamId)}`}
        // The dashboard's gate goes by this.
        referrerPolicy="origin"
        allow="clipboard-write"
        style={{ ...FRAME, visibility: greetings > 0 ? 'visible' : 'hidden' }}
      />
    </>
  );
}
