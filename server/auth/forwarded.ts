/** What a reverse proxy says of the request that it was sent. A page on another site cannot set these headers. */

/** Where a proxy has rewritten Host: the Origin's host, if the browser or the proxy says that it was asked. */
export function hostBeforeProxy(headers: Headers): string | undefined {
  const origin = headers.get('origin');
  if (origin === null || !URL.canParse(origin)) return undefined;
  const { host } = new URL(origin);
  return headers.get('sec-fetch-site') === 'same-origin' || forwardedHost(headers) === host
    ? host
    : undefined;
}

/** Of a chain of proxies, the first is the one that the browser spoke to. */
function forwardedHost(headers: Headers): string | undefined {
  const first = (name: string): string | undefined => headers.get(name)?.split(',')[0]?.trim().toLowerCase();
  const standard = /(?:^|;) *host="?([^";]+)/.exec(first('forwarded') ?? '')?.[1];
  return first('x-forwarded-host') ?? standard;
}
