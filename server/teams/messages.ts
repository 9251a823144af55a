/** The messages between a Team's members, gathered from every member's log, and the journal that says which are a person's. */
import { uniqueBy } from 'remeda';
import type { JournalEntry } from '@/lib/team/actions';
import { FROM_A_PERSON } from '@/lib/session/inbox';
import type { TeamMessage } from '@/lib/session/inbox';
import type { Journal } from '@/server/records/journal';
import type { AssembledTeam } from './assemble-team';

/** The actions stored here, and those of the bundle that the Team was opened from. */
export async function journalOf({ record, lead }: AssembledTeam, journal: Journal): Promise<JournalEntry[]> {
  const own = await journal.entriesOf(record.id);
  const bundled = lead.log.found.bundle?.journal;
  return bundled ? uniqueBy([...own, ...bundled], ({ id }) => id).sort((a, b) => a.time - b.time) : own;
}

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
