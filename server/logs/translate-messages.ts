/** Messages from members, in each generation's form, and from people. The rest of an inbox is injected context. */
import * as z from 'zod';
import { FROM_A_PERSON } from '@/lib/session/inbox';
import type { PeerMessage, Receipt } from '@/lib/session/events';
import { maskSecrets } from '@/server/redact/mask-secrets';
import { blocks, excerpt, id, textsOf, translator, type Translator } from './translator';

const inboxMessage = z.object({
  id,
  content: blocks,
  source: z.discriminatedUnion('kind', [
    z.object({ kind: z.literal('team-message'), messageId: id, senderId: id }),
    // Format 0 has two kinds of its own for what a parent and its plain subagent tell each other.
    z.object({ kind: z.enum(['agent-message', 'coordinator', 'subagent-report']), senderSessionId: id }),
    z.object({ kind: z.literal('user'), rpcId: id.optional() }),
  ]),
});

const splice = z.object({
  target: z.string(),
  start: z.int().nonnegative(),
  removedCount: z.int().nonnegative().default(0),
  inserted: z.array(inboxMessage.nullable().catch(null)),
  outcome: z.string().optional(),
});

/** The block that dsh puts before the sender's words. */
const ENVELOPE = /^(?:Team message (?:\S+ )?from \S+:|Agent \S+ sent a message: ?)$/;
/** The block that dsh adds after a subagent's opening prompt. */
const RUNTIME_GUIDANCE = /^Your (?:final answer is delivered|parent agent id is)/;

const takenUp = translator(inboxMessage, (data, { sessionId }) => {
  const message = peerMessageOf(data, sessionId, 'taken-up');
  return [
    message
      ? { kind: 'message', message }
      : { kind: 'said', by: 'person', text: excerpt(textsOf(data.content).join('\n')) },
  ];
});

const lateAnswer = translator(
  z.object({ source: z.object({ kind: z.literal('user-question-reply'), callId: z.string() }) }),
  ({ source }) => [{ kind: 'answered', callId: source.callId }],
);

export const MESSAGE_TRANSLATORS: [string, Translator][] = [
  // The mailbox generations also log each message in the Lead's log.
  [
    'team/message/queued',
    translator(
      z.object({ message: z.object({ id, senderId: id, targetId: id, content: blocks }) }),
      ({ message: { content, ...message } }) => [
        { kind: 'message', message: { ...message, text: wordsOf(content), receipt: 'queued' } },
      ],
    ),
  ],
  [
    'team/message/delivered',
    translator(z.object({ messageId: id }), ({ messageId }) => [{ kind: 'delivered', messageId }]),
  ],
  [
    'agent/inbox/spliced',
    translator(splice, ({ target, start, removedCount, inserted, outcome }, { sessionId }) => [
      {
        kind: 'splice',
        queue: target,
        start,
        removedCount,
        canceled: outcome === 'canceled',
        inserted: inserted.map((message) => message && peerMessageOf(message, sessionId, 'in-inbox')),
      },
    ]),
  ],
  ['user/message', (data, envelope) => takenUp(data, envelope) ?? lateAnswer(data, envelope)],
];

/** Null for what a person typed into dsh. */
function peerMessageOf(
  { id: ownId, source, content }: z.infer<typeof inboxMessage>,
  targetId: string,
  receipt: Receipt,
): PeerMessage | null {
  const from = (senderId: string | null, messageId: string): PeerMessage => ({
    id: messageId,
    senderId,
    targetId,
    receipt,
    text: wordsOf(content),
  });
  if (source.kind === 'team-message') return from(source.senderId, source.messageId);
  if (source.kind !== 'user') return from(source.senderSessionId, ownId);
  // dsh logs the id that we sent a prompt under, which gives our own notes a receipt.
  return source.rpcId && content[0]?.text?.startsWith(FROM_A_PERSON) ? from(null, source.rpcId) : null;
}

function wordsOf(content: z.infer<typeof blocks>): string {
  const texts = textsOf(content);
  if (ENVELOPE.test(texts[0] ?? '')) texts.shift();
  if (texts.length > 1 && RUNTIME_GUIDANCE.test(texts.at(-1) ?? '')) texts.pop();
  return maskSecrets(texts.join('\n'));
}
