/** Takes a port, or says who has it. */
import { once } from 'node:events';
import { request, type IncomingMessage, type Server } from 'node:http';
import { codeOf, messageOf, UsageError } from '@/lib/errors';
import { t } from '@/lib/i18n/translate';

/** The `Server` header, by which one dashboard knows another. */
export const SERVER_NAME = 'dsh-team-dashboard';
const PROBE_TIMEOUT_MS = 2000;

export interface Address {
  host: string;
  port: number;
}

export class ListenError extends UsageError {
  constructor(
    readonly problem: string,
    readonly fix: string,
    readonly heldByDashboard = false,
  ) {
    super(`${problem} ${fix}`);
  }
}

export async function listen(server: Server, { host, port }: Address): Promise<void> {
  try {
    await once(server.listen(port, host), 'listening');
  } catch (error) {
    if (codeOf(error) !== 'EADDRINUSE') {
      throw new ListenError(
        t('The dashboard cannot listen on {host}, port {port} ({cause}).', {
          host,
          port,
          cause: messageOf(error),
        }),
        t('Check --host and --port.'),
      );
    }
    throw (await isDashboard({ host, port }))
      ? new ListenError(
          `Port ${port} is in use by a dashboard that is already running.`,
          'Open the link that it printed, or start a second one with --port 0.',
          true,
        )
      : new ListenError(
          t('Port {port} is in use by another program.', { port }),
          t('Choose another with --port, or let --port 0 pick one.'),
        );
  }
}

/** The address by which this machine reaches a server that listens on `host`. */
export function reachableHost(host: string): string {
  return host === '0.0.0.0' || host === '::' ? '127.0.0.1' : host;
}

/** Sends no token, because the port may be anyone's. */
function isDashboard({ host, port }: Address): Promise<boolean> {
  const signal = AbortSignal.timeout(PROBE_TIMEOUT_MS);
  return new Promise((resolve) => {
    const onResponse = (response: IncomingMessage): void => {
      resolve(response.headers.server === SERVER_NAME);
      response.destroy();
    };
    request({ host: reachableHost(host), port, method: 'HEAD', agent: false, signal }, onResponse)
      .on('error', () => resolve(false))
      .end();
  });
}
