/** A refusal, in the form that its reader understands: a tRPC error for the API, and a page otherwise. */
import { TRPC_ERROR_CODES_BY_KEY } from '@trpc/server/rpc';
import escapeHtml from 'escape-html';
import type { Denial } from '@/server/auth/gate';

const CODES = {
  401: 'UNAUTHORIZED',
  403: 'FORBIDDEN',
  413: 'PAYLOAD_TOO_LARGE',
  415: 'UNSUPPORTED_MEDIA_TYPE',
} as const;

export function denialJson({ status, message }: Denial): string {
  const code = CODES[status];
  return JSON.stringify({
    error: { message, code: TRPC_ERROR_CODES_BY_KEY[code], data: { code, httpStatus: status } },
  });
}

/** It stands alone, because the app's own styles need a token too. */
export function denialPage({ status, message }: Denial): string {
  const title = status === 401 ? 'This dashboard needs an access link' : 'Request refused';
  return `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="color-scheme" content="light dark">
<link rel="icon" href="data:,">
<title>${title}</title>
<main style="max-width: 28rem; margin: 20vh auto; padding: 0 1.5rem; font: 14px/1.6 system-ui, sans-serif">
<h1 style="font-size: 1.125rem; font-weight: 600">${title}</h1>
<p>${escapeHtml(message)}</p>
</main>
</html>`;
}
