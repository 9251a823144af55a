/** The messages between a Team's members, gathered from every member's log. */
import type { JournalEntry } from '@/lib/team/actions';
import type { Message } from '@/lib/team/inbox';
import type { AssembledTeam } from './assemble-team';

export interface TeamMessage extends Message {
  /** dsh logs an operator's message as the Lead's. The journal says which ones those are. */
  fromOperator: boolean;
}

export function messagesOf({ sessions }: AssembledTeam, journal: readonly JournalEntry[]): TeamMessage[] {
  const operatorIds = new Set(
    journal.map(({ outcome }) => (outcome.status === 'applied' ? outcome.messageId : undefined)),
  );
  const messages = new Map<string, TeamMessage>();
  // The mailbox generations log a message twice: in the Lead's log, and then in the recipient's, which knows more.
  for (const message of sessions.flatMap(({ state }) => [...state.messages.values()])) {
    const earlier = messages.get(message.id);
    messages.set(message.id, {
      ...message,
      time: Math.min(message.time, earlier?.time ?? Infinity),

      fromOperator: message.senderId === null || operatorIds.has(message.id),
    });
  }
  return [...messages.values()].sort((a, b) => a.time - b.time);
}
