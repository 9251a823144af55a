/** Only a connected dsh Web may show the dashboard in a frame. */

/**
 * Whether a connected dsh Web asks for this page. The browser then holds every page around the
 * frame to `frame-ancestors`, so a Referer is not all that stands in the way.
 */
export function isFromDshWeb(headers: Headers, dshOrigins: string[]): boolean {
  const referrer = headers.get('referer') ?? '';
  // Over plain HTTP to another machine, a browser does not say what a request is for.
  const mayBeFrame = (headers.get('sec-fetch-dest') ?? 'iframe') === 'iframe';
  return mayBeFrame && URL.canParse(referrer) && dshOrigins.includes(new URL(referrer).origin);
}

export function frameAncestors(headers: Headers, dshOrigins: string[]): string {
  // A page that is already in the frame may load another.
  const isFramed = headers.get('sec-fetch-dest') === 'iframe' || isFromDshWeb(headers, dshOrigins);
  return (isFramed && dshOrigins.join(' ')) || "'none'";
}
