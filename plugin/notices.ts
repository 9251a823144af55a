/** Tells the connected dashboards which agents are loaded and which logs have changed. */
import type { ServerResponse } from 'node:http';
import { canAddTeammates } from './added-teammates';
import { HEARTBEAT_MS, LOOPBACK, type BridgeNotice, type PresenceNotice } from './contract';
import { openDesk, type Desk } from './desk';
import type { DshContext, Session } from './dsh';
import { guarded } from './guarded';
import { detectTeamService } from './team-service';

/** A little over the time for which dsh batches its writes. */
const BATCH_WRITE_MS = 250;
const MAX_UNREAD_BYTES = 1024 * 1024;

export interface Notices {
  subscribe: (response: ServerResponse) => void;
  send: (notice: BridgeNotice) => void;
  desk: Desk;
}

/** With no subscriber, the listeners do no work. */
export function broadcastNotices(ctx: DshContext): Notices {
  const subscribers = new Set<ServerResponse>();
  const flushing = new Set<Session>();
  const batching = new Set<Session>();
  let presenceQueued = false;
  const desk = openDesk(ctx, queuePresence);

  function send(notice: BridgeNotice): void {
    for (const response of subscribers) {
      // A dashboard that stops reading must not cost dsh memory. It reconnects and catches up from the logs.
      if (response.writableLength > MAX_UNREAD_BYTES) response.destroy();
      else response.write(`${JSON.stringify(notice)}\n`);
    }
  }

  function queuePresence(): void {
    if (subscribers.size === 0 || presenceQueued) return;
    setImmediate(
      guarded(ctx, () => {
        presenceQueued = false;
        send(presenceOf(ctx, desk));
      }),
    );
    // Here and below, the mark comes last, so that one failure cannot silence the bridge for good.
    presenceQueued = true;
  }

  // dsh announces an event before it is on disk, and a listener may not wait, so the flush comes after it.
  function announceOnceFlushed(session: Session): void {
    queueMicrotask(
      guarded(ctx, async () => {
        flushing.delete(session);
        await ctx.sessions.flush(session);
        send({ type: 'log-changed', sessionId: session.id });
      }),
    );
    flushing.add(session);
  }

  function announceOnceWritten(session: Session): void {
    const announce = guarded(ctx, () => {
      batching.delete(session);
      send({ type: 'log-changed', sessionId: session.id });
    });
    setTimeout(announce, BATCH_WRITE_MS).unref();
    batching.add(session);
  }

  ctx.on(
    'session/event',
    guarded(ctx, (session: Session, { type }: { type: string }) => {
      if (subscribers.size === 0) return;
      const changesTeam = type.startsWith('team/') || type === 'subagent/catalog';
      if (changesTeam && !flushing.has(session)) announceOnceFlushed(session);
      if (!changesTeam && !batching.has(session)) announceOnceWritten(session);
    }),
  );
  for (const event of ['agent/created', 'agent/status', 'agent/disposed', 'internal/service'] as const) {
    ctx.on(event, guarded(ctx, queuePresence));
  }
  ctx.effect(() => {
    const heartbeat = setInterval(guarded(ctx, queuePresence), HEARTBEAT_MS).unref();
    return () => clearInterval(heartbeat);
  });

  function subscribe(response: ServerResponse): void {
    subscribers.add(response);
    response.on('close', () => subscribers.delete(response));
    response.writeHead(200, { 'content-type': 'application/x-ndjson' });
    queuePresence();
  }
  return { subscribe, send, desk };
}

function presenceOf(ctx: DshContext, { requests, halted }: Desk): PresenceNotice {
  return {
    type: 'presence',
    service: detectTeamService(ctx).kind,
    canResume: typeof ctx.get('sessionController')?.resolveAgent === 'function',
    canAddMember: canAddTeammates(ctx),
    startedAt: Math.round(performance.timeOrigin),
    requests: requests.list(),
    halted: halted.list(),
    webUrl: webUrlOf(ctx),
    agents: ctx.agents
      .list()
      .map(({ id, status }) => ({ id, status: status === 'running' ? 'running' : 'idle' })),
  };
}

/** Only the origin, so that dsh's login token can never come along. */
function webUrlOf(ctx: DshContext): string | undefined {
  const port = ctx.get('webServer')?.port;
  try {
    return new URL(String(ctx.get('webApp')?.getAdvertisedUrl?.())).origin;
  } catch {
    // Older versions know only their port, and a headless profile has neither.
    return port ? `http://${LOOPBACK}:${port}` : undefined;
  }
}
