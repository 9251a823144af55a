import { phrase, WordedError } from '@/lib/i18n/translate';
import { LOOPBACK, type BridgeAddress } from '@/plugin/contract';

const TIMEOUT_MS = 30_000;

/** Calls a bridge. Only the port comes from its announcement: the host is always this machine. */
export async function bridgeFetch(
  address: BridgeAddress,
  route: string,
  init?: RequestInit,
): Promise<Response> {
  const response = await fetch(`http://${LOOPBACK}:${address.port}${route}`, {
    signal: AbortSignal.timeout(TIMEOUT_MS),
    ...init,
    redirect: 'error',
    headers: { authorization: `Bearer ${address.secret}` },
  });
  if (!response.ok)
    throw new WordedError(
      phrase('the bridge answered {answer}', {
        answer: `${response.status} ${await response.text()}`.trim(),
      }),
    );
  return response;
}
