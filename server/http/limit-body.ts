export class BodyTooLarge extends Error {}

/** A chunked body declares no length for the gate to check, so it is counted as it arrives. */
export async function* limitBody(request: Request, limit: number): AsyncGenerator<Uint8Array> {
  let size = 0;
  for await (const chunk of (request.body ?? []) as AsyncIterable<Uint8Array>) {
    size += chunk.length;
    if (size > limit) throw new BodyTooLarge();
    yield chunk;
  }
}
