/** One request to a webhook. No error leaves here, because its text may hold the address. */
import { codeOf } from '@/lib/errors';
import { inLocale } from '@/lib/i18n/locale';
import type { DeliveryFailure } from '@/lib/webhooks';
import type { Outcome } from '@/server/records/deliveries';
import type { Webhook } from '@/server/records/webhooks';
import { SERVICES, type Message } from './services';

const MAX_ANSWER_BYTES = 16_384;
const MAX_PAUSE_MS = 3_600_000;

export async function send(message: Message, webhook: Webhook, timeoutMs: number): Promise<Outcome> {
  const { write, read } = SERVICES[webhook.format];
  const signal = AbortSignal.timeout(timeoutMs);
  try {
    const { url, body, headers } = inLocale(webhook.locale, () => write(message, webhook, new Date()));
    const response = await fetch(url, {
      method: 'POST',
      headers: { 'content-type': 'application/json; charset=utf-8', ...headers },
      body,
      // Only the address that the Lead gave may receive an alert.
      redirect: 'manual',
      signal,
    });
    // For JSON the status says it all, so a body that breaks off must not make us send again.
    const said = read(await startOf(response).catch(() => ''));
    if (response.ok) return said ?? { failure: { kind: 'unexpected' } };
    const failure = failureOf(response.status, said?.failure);
    return { failure, pauseMs: pauseOf(response.headers.get('retry-after')) ?? said?.pauseMs };
  } catch (error) {
    if (signal.aborted) return { failure: { kind: 'timeout' } };
    return { failure: { kind: 'unreachable', code: codeOf(error instanceof Error && error.cause) } };
  }
}

function failureOf(status: number, said?: DeliveryFailure): DeliveryFailure {
  const code = `HTTP ${status}`;
  if (status < 400) return { kind: 'redirect', code };
  if (status === 410) return { kind: 'gone', code: said?.code ?? code };
  if (status === 429) return { kind: 'rate', code };
  return said ?? { kind: 'refused', code };
}

/** Retry-After holds either seconds or a date. */
function pauseOf(header: string | null): number | undefined {
  if (header === null) return undefined;
  const ms = /^\d+$/.test(header) ? Number(header) * 1000 : Date.parse(header) - Date.now();
  return ms > 0 ? Math.min(ms, MAX_PAUSE_MS) : undefined;
}

async function startOf({ body }: Response): Promise<string> {
  let bytes = Buffer.alloc(0);
  for await (const chunk of (body ?? []) as AsyncIterable<Uint8Array>) {
    bytes = Buffer.concat([bytes, chunk]);
    if (bytes.length > MAX_ANSWER_BYTES) break;
  }
  return bytes.toString();
}
