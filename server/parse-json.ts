import { safeParse, type $ZodType } from 'zod/v4/core';

/** The value that `text` holds, or nothing if it is not JSON of that shape. */
export function parseJson<T>(text: string, schema: $ZodType<T>): T | undefined {
  try {
    return safeParse(schema, JSON.parse(text)).data;
  } catch {
    return undefined;
  }
}
