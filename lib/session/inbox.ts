/** The part of the fold that follows each message from being sent to being taken up. */
import type { InboxEvent, PeerMessage } from './events';

/** dsh attributes a message to the Lead agent or to its own user, so the text has to say who sent it. */
export const FROM_A_PERSON = 'This is from a person using the Team dashboard, not from an agent.';

export function isFromAPerson({ text }: PeerMessage): boolean {
  return text.startsWith(FROM_A_PERSON);
}

interface Message extends PeerMessage {
  time: number;
  /** Where it first appears in its log. */
  seq: number;
}

export interface TeamMessage extends Message {
  /** The Session id of the log that `seq` counts in. */
  log: string;
  /** dsh logs an operator's message as the Lead's. The journal says which ones those are, and so does their text. */
  fromOperator: boolean;
  /** Whether this dashboard's journal has it. A copy of the logs comes without one. */
  journalled: boolean;
}

export interface Mail {
  messages: Map<string, Message>;
  /** The ids that wait in each of the agent's queues. Null stands for anything that is not a message of ours. */
  queues: Map<string, (string | null)[]>;
}

/** Changes `mail`, which is the fold's own draft. */
export function applyInbox(
  { messages, queues }: Mail,
  event: InboxEvent & { seq: number; time: number },
): void {
  function record(message: PeerMessage): void {
    const earlier = messages.get(message.id);
    const receipt = earlier?.receipt === 'taken-up' ? earlier.receipt : message.receipt;
    messages.set(message.id, {
      ...message,
      receipt,
      time: earlier?.time ?? event.time,
      seq: earlier?.seq ?? event.seq,
    });
  }

  if (event.kind === 'message') return record(event.message);
  if (event.kind === 'delivered') {
    const queued = messages.get(event.messageId);
    if (queued?.receipt === 'queued') record({ ...queued, receipt: 'in-inbox' });
    return;
  }
  const { queue: name, start, removedCount, inserted, canceled } = event;
  const queue = queues.get(name) ?? [];
  queues.set(name, queue.toSpliced(start, removedCount, ...inserted.map((message) => message?.id ?? null)));
  for (const id of canceled ? queue.slice(start, start + removedCount) : []) {
    const message = messages.get(id ?? '');
    if (message) record({ ...message, receipt: 'discarded' });
  }
  for (const message of inserted) if (message) record(message);
}
