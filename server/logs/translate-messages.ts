/** Messages from members, in each generation's form, and from people. The rest of an inbox is injected context. */
import { z } from 'zod';
import { FROM_A_PERSON } from '@/lib/team/actions';
import type { EventBody } from '@/lib/team/events';
import { maskSecrets } from './mask-secrets';
import { blocks as content, excerpt, id, textsOf } from './translator';

const queuedSchema = z.object({ message: z.object({ id, senderId: id, targetId: id, content }) });

const inboxSchema = z.object({
  id,
  content,
  source: z.discriminatedUnion('kind', [
    z.object({ kind: z.literal('team-message'), messageId: id, senderId: id }),
    z.object({ kind: z.literal('agent-message'), senderSessionId: id }),
    z.object({ kind: z.literal('user'), rpcId: id.optional() }),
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
  if (source.kind === 'user') {
    const words = textsOf(parsed.data.content).join('\n');
    // dsh logs the id that we sent a prompt under, which gives our own notes a receipt.
    if (source.rpcId && words.startsWith(FROM_A_PERSON)) {
      return [
        {
          kind: 'message',
          message: { id: source.rpcId, senderId: null, targetId, text: maskSecrets(words), read },
        },
      ];
    }
    return read ? [{ kind: 'said', by: 'person', text: excerpt(words) }] : [];
  }
  const identity =
    source.kind === 'team-message'
      ? { id: source.messageId, senderId: source.senderId }
      : { id: parsed.data.id, senderId: source.senderSessionId };
  return [{ kind: 'message', message: { ...identity, targetId, text: wordsOf(parsed.data.content), read } }];
}

function wordsOf(blocks: z.infer<typeof content>): string {
  const texts = textsOf(blocks);
  if (ENVELOPE.test(texts[0] ?? '')) texts.shift();
  if (texts.length > 1 && RUNTIME_GUIDANCE.test(texts.at(-1) ?? '')) texts.pop();
  return maskSecrets(texts.join('\n'));
}
