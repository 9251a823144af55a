/** The bridge: a dsh plugin that reports presence and log changes, and carries the Lead's commands. */
import { randomBytes } from 'node:crypto';
import type { AddressInfo } from 'node:net';
import { announce } from './announce';
import { LOOPBACK } from './contract';
import type { DshContext } from './dsh';
import { guarded } from './guarded';
import { createBridgeServer } from './http';
import { takeTurn } from './take-turns';

export const name = 'dsh-team-dashboard-bridge';
/** dsh has no optional injection, so only what every generation has is listed. */
export const inject = ['agents', 'sessions'];

export function apply(ctx: DshContext): void {
  guarded(ctx, start)(ctx);
}

function start(ctx: DshContext): void {
  const secret = randomBytes(32).toString('base64url');
  const server = createBridgeServer(ctx, secret);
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
  });
  const listen = (): (() => void) => {
    server.listen(0, LOOPBACK, onListening).unref();
    return stop;
  };
  ctx.effect(() => guarded(ctx, takeTurn(listen)));
}
