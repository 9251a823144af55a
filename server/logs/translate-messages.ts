/** Messages between members, in each generation's form. Anything else in an inbox is injected context. */
import { z } from 'zod';
import type { EventBody } from '@/lib/team/events';
import { maskSecrets } from './mask-secrets';

const id = z.string().min(1);
const content = z.array(z.object({ type: z.string(), text: z.string().optional() }));

const queuedSchema = z.object({ message: z.object({ id, senderId: id, targetId: id, content }) });

const inboxSchema = z.object({
  id,
  content,
  source: z.discriminatedUnion('kind', [
    z.object({ kind: z.literal('team-message'), messageId: id, senderId: id }),
    z.object({ kind: z.literal('agent-message'), senderSessionId: id }),
  ]),
});

/** The block that dsh puts before the sender's words. */
const ENVELOPE = /^(?:Team message (?:\S+ )?from \S+:|Agent \S+ sent a message: ?)$/;
/** The block that dsh adds after a subagent's opening prompt. */
const RUNTIME_GUIDANCE = /^Your (?:final answer is delivered|parent agent id is)/;

/** The mailbox generations log each message in the Lead's log when it is sent. */
export function translateQueuedMessage(data: unknown): EventBody[] {
  const parsed = queuedSchema.safeParse(data);
  if (!parsed.success) return [];
  const { content: blocks, ...message } = parsed.data.message;
  return [{ kind: 'message', message: { ...message, text: wordsOf(blocks), read: false } }];
}

export function translateInboxMessage(data: unknown, targetId: string, read: boolean): EventBody[] {
  const parsed = inboxSchema.safeParse(data);
  if (!parsed.success) return [];
  const { source } = parsed.data;
  const identity =
    source.kind === 'team-message'
      ? { id: source.messageId, senderId: source.senderId }
      : { id: parsed.data.id, senderId: source.senderSessionId };
  return [{ kind: 'message', message: { ...identity, targetId, text: wordsOf(parsed.data.content), read } }];
}

function wordsOf(blocks: z.infer<typeof content>): string {
  const texts = blocks.flatMap((block) => (block.type === 'text' ? (block.text ?? []) : []));
  if (ENVELOPE.test(texts[0] ?? '')) texts.shift();
  if (texts.length > 1 && RUNTIME_GUIDANCE.test(texts.at(-1) ?? '')) texts.pop();
  return maskSecrets(texts.join('\n'));
}
