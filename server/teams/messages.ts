/** The messages between a Team's members, gathered from every member's log. */
import { FROM_A_PERSON, type JournalEntry } from '@/lib/team/actions';
import type { TeamMessage } from '@/lib/session/inbox';
import type { AssembledTeam } from './assemble-team';

export function messagesOf(
  { record, sessions }: AssembledTeam,
  journal: readonly JournalEntry[],
): TeamMessage[] {
  // A prompt is logged under the action's own id, and a message under the one that dsh answered with.
  const operatorIds = new Set(
    journal.flatMap(({ id, outcome }) => [id, outcome.status === 'applied' ? outcome.messageId : undefined]),
  );
  const messages = new Map<string, TeamMessage>();
  // The mailbox generations log a message twice: in the Lead's log, and then in the recipient's, which knows more.
  for (const { state } of sessions) {
    for (const message of state.messages.values()) {
      const { id, senderId, text, time } = message;
      const journalled = operatorIds.has(id);
      messages.set(id, {
        ...message,
        log: state.header.id,
        time: Math.min(time, messages.get(id)?.time ?? Infinity),
        fromOperator:
          journalled || senderId === null || (senderId === record.id && text.startsWith(FROM_A_PERSON)),
        journalled,
      });
    }
  }
  return [...messages.values()].sort((a, b) => a.time - b.time);
}
