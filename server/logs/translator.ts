/** The pieces from which each translation of a dsh event is built. */
import { z } from 'zod';
import type { EventBody } from '@/lib/team/events';
import { maskSecrets } from './mask-secrets';

/** Returns nothing for a payload of another shape. */
export type Translator = (data: unknown, sessionId: string) => EventBody[] | undefined;

export function translator<T>(
  schema: z.ZodType<T>,
  toEvents: (data: T, sessionId: string) => EventBody[],
): Translator {
  return (data, sessionId) => {
    const parsed = schema.safeParse(data);
    return parsed.success ? toEvents(parsed.data, sessionId) : undefined;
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

const EXCERPT_LENGTH = 400;

/** The start of a long text. It is masked before it is cut, so that half a secret is not left over. */
export function excerpt(words: string): string {
  const masked = maskSecrets(words.slice(0, 10 * EXCERPT_LENGTH)).trim();
  return masked.length > EXCERPT_LENGTH ? `${masked.slice(0, EXCERPT_LENGTH)}…` : masked;
}
