/** The bridge: a dsh plugin that reports presence and log changes, carries the Lead's commands, and records. */
import { randomBytes } from 'node:crypto';
import type { AddressInfo } from 'node:net';
import { setTimeout } from 'node:timers/promises';
import { announce } from './announce';
import { LOOPBACK } from './contract';
import type { DshContext } from './dsh';
import { guarded } from './guarded';
import { createBridgeServer } from './http';
import { broadcastNotices } from './notices';
import { trackDashboards } from './panel/dashboards';
import { startRecorder } from './recorder';
import { takeTurn } from './take-turns';

export const name = 'dsh-team-dashboard-bridge';
/** dsh has no optional injection, so only what every generation has is listed. */
export const inject = ['agents', 'sessions'];

const LAST_WRITE_MS = 900;

export function apply(ctx: DshContext): void {
  guarded(ctx, start)(ctx);
}

function start(ctx: DshContext): void {
  const secret = randomBytes(32).toString('base64url');
  const notices = broadcastNotices(ctx);
  const dashboards = trackDashboards(ctx);
  const server = createBridgeServer(ctx, secret, notices, dashboards);
  let stopPanel: (() => void) | undefined;
  let stopRecorder: (() => Promise<unknown>) | undefined;
  let stored: Promise<unknown> | undefined;
  let withdraw: (() => void) | undefined;

  server.on(
    'error',
    guarded(ctx, (error: Error) => Promise.reject(error)),
  );
  // A headless dsh exits when its work is done, and a watching dashboard must not keep it alive.
  server.on('connection', (socket) => socket.unref());
  const onListening = guarded(ctx, () => {
    withdraw = announce(ctx, { port: (server.address() as AddressInfo).port, secret });
  });
  const stop = guarded(ctx, () => {
    server.close().closeAllConnections();
    withdraw?.();
    stopPanel?.();
    stored = stopRecorder?.();
  });
  const listen = (): (() => void) => {
    server.listen(0, LOOPBACK, onListening).unref();
    guarded(ctx, () => {
      stopRecorder = startRecorder(ctx, (teamId) => notices.send({ type: 'recorded', teamId }));
    })();
    guarded(ctx, () => (stopPanel = dashboards.serveToPanel()))();
    return stop;
  };
  ctx.effect(() => {
    const leave = guarded(ctx, takeTurn(listen));
    return () => {
      leave();
      // A headless dsh exits right after its last call, whose changes may still be on their way to the disk.
      return Promise.race([stored, setTimeout(LAST_WRITE_MS, undefined, { ref: false })]);
    };
  });
}
