import { createHash } from 'node:crypto';

/** What a repeat of a request is known by. The same id with other content is another request. */
export function requestKeyOf(requestId: string | undefined, ...content: unknown[]): string | undefined {
  if (requestId === undefined) return undefined;
  return createHash('sha256')
    .update(JSON.stringify([requestId, ...content]))
    .digest('base64url');
}
