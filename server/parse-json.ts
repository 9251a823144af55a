import { safeParse, type $ZodType } from 'zod/v4/core';

/** The value that `text` holds, or nothing if it is not JSON of that shape. */
export function parseJson<T>(text: string, schema: $ZodType<T>): T | undefined {
  try {
    // Some editors put a BOM at the start of a file. `trim` takes it for a space, and `JSON.parse` does not.
    return safeParse(schema, JSON.parse(text.trim())).data;
  } catch {
    return undefined;
  }
}
