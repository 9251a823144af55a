/** The pieces from which each translation of a dsh event is built. */
// Every row of a log passes through these schemas, and this has zod compile each on its first use.
import 'zod/compile';
import * as z from 'zod';
import type { EventBody } from '@/lib/session/events';
import { parseJson } from '@/server/parse-json';
import { maskSecrets } from '@/server/redact/mask-secrets';
import { bothEndsOf, startOf } from '@/lib/shorten';

/** What a row says beside its payload. */
export interface Envelope {
  sessionId: string;
  /** It takes the place of an earlier event in what the model sees. */
  replaces: boolean;
  /** The first event that it follows from. */
  sourceSeq?: number;
}

/** Returns nothing for a payload of another shape. */
export type Translator = (data: unknown, envelope: Envelope) => EventBody[] | undefined;

export function translator<T>(
  schema: z.ZodType<T>,
  toEvents: (data: T, envelope: Envelope) => EventBody[],
): Translator {
  return (data, envelope) => {
    const parsed = schema.safeParse(data);
    return parsed.success ? toEvents(parsed.data, envelope) : undefined;
  };
}

export const id = z.string().min(1);
export const text = z.string().transform(maskSecrets);
/** A detail whose loss must not cost us the event. */
export const detail = text.optional().catch(undefined);

export const blocks = z.array(z.object({ type: z.string(), text: z.string().optional() }));

/** The visible text of a message. Reasoning is a block of another type. */
export function textsOf(content: z.infer<typeof blocks>): string[] {
  return content.flatMap((block) => (block.type === 'text' ? (block.text ?? []) : []));
}

/** A top-level call logs its arguments as the model's raw text, and a call inside `run_code` as an object. */
export function parseArguments<T>(args: unknown, schema: z.ZodType<T>): T | undefined {
  return typeof args === 'string' ? parseJson(args, schema) : schema.safeParse(args).data;
}

const EXCERPT_LENGTH = 400;
/** Longer than any secret that starts inside an excerpt. */
const LOOK_AHEAD = 3600;

/** The start of a long text. It is masked before it is cut, so that half a secret is not left over. */
export function excerpt(words: string, length = EXCERPT_LENGTH): string {
  return startOf(maskSecrets(words.slice(0, length + LOOK_AHEAD)).trim(), length);
}

const ABRIDGED_LENGTH = 8000;

/** A long text keeps both of its ends, since what went wrong is mostly admitted last. */
export function abridged(words: string): string {
  return bothEndsOf(maskSecrets(words).trim(), ABRIDGED_LENGTH);
}
