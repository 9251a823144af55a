/** `team.watch` over plain HTTP. Unlike tRPC's client, it never reconnects, and it can stop reading. */
import { once } from 'node:events';
import { get, type ClientRequest, type IncomingMessage } from 'node:http';
import { createInterface } from 'node:readline';
import type { TeamUpdate } from '@/lib/team/delta';
import type { Dashboard } from '@/rig/dashboard';

function requestStream({ origin, tokens }: Dashboard, teamId: string): ClientRequest {
  const input = encodeURIComponent(JSON.stringify({ teamId }));
  // A browser asks for compression too, which must not get between the server and a slow reader.
  const headers = { authorization: `Bearer ${tokens.lead}`, 'accept-encoding': 'gzip' };
  return get(`${origin}/api/trpc/team.watch?input=${input}`, { headers, agent: false });
}

/** Resolves after the first update. */
export async function openStream(
  dashboard: Dashboard,
  teamId: string,
  onUpdate: (update: TeamUpdate) => void = () => undefined,
): Promise<IncomingMessage> {
  const [response] = (await once(requestStream(dashboard, teamId), 'response')) as [IncomingMessage];
  return new Promise((resolve, reject) => {
    createInterface({ input: response })
      .on('line', (line) => {
        if (!line.startsWith('data: {"type":')) return;
        onUpdate(JSON.parse(line.slice('data: '.length)) as TeamUpdate);
        resolve(response);
      })
      .on('error', reject)
      .on('close', () => reject(new Error(`The stream ended with no update (${response.statusCode})`)));
  });
}

export const WAYS_TO_LEAVE = ['once sent', 'at the headers', 'closing', 'resetting'] as const;

export async function subscribeAndLeave(
  dashboard: Dashboard,
  teamId: string,
  way: (typeof WAYS_TO_LEAVE)[number],
): Promise<void> {
  if (way === 'closing') return void (await openStream(dashboard, teamId)).destroy();
  if (way === 'resetting') return void (await openStream(dashboard, teamId)).socket.resetAndDestroy();
  const request = requestStream(dashboard, teamId);
  await once(request, way === 'once sent' ? 'finish' : 'response');
  // Leaving early is reported as a hang-up.
  request.on('error', () => undefined).destroy();
}
