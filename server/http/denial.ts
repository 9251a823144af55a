/** A refusal, in the form that its reader understands: a tRPC error for the API, and a page otherwise. */
import { TRPC_ERROR_CODES_BY_KEY } from '@trpc/server/rpc';
import escapeHtml from 'escape-html';
import { chooseLocale } from '@/lib/i18n/choose-locale';
import { inLocale, LANGUAGE_TAGS } from '@/lib/i18n/locale';
import { say, t } from '@/lib/i18n/translate';
import { isApi, type Denial } from '@/server/auth/gate';
import type { Exchange } from './exchange';

const CODES = {
  401: 'UNAUTHORIZED',
  403: 'FORBIDDEN',
  413: 'PAYLOAD_TOO_LARGE',
  415: 'UNSUPPORTED_MEDIA_TYPE',
  500: 'INTERNAL_SERVER_ERROR',
} as const;

export function deny({ url, headers, response }: Exchange, denial: Denial): void {
  const [type, body] = isApi(url)
    ? ['application/json', denialJson(denial)]
    : ['text/html; charset=utf-8', denialPage(denial, headers)];
  response.writeHead(denial.status, { 'content-type': type }).end(body);
}

function denialJson({ status, message, phrase }: Denial): string {
  const code = CODES[status];
  return JSON.stringify({
    error: { message, code: TRPC_ERROR_CODES_BY_KEY[code], data: { code, httpStatus: status, phrase } },
  });
}

/** It stands alone, because the app's own styles would be refused too. */
function denialPage(denial: Denial, headers: Headers): string {
  const locale = chooseLocale(headers.get('cookie') ?? '', headers.get('accept-language')?.split(',') ?? []);
  const { title, message } = inLocale(locale, () => ({
    title: denial.status === 500 ? t('This page has failed') : t('Request refused'),
    message: say(denial),
  }));
  return `<!doctype html>
<html lang="${LANGUAGE_TAGS[locale]}">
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
