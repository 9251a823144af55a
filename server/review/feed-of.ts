/** A page of a member's feed. Its messages are in other members' logs too, so they are added here. */
import { sortBy } from 'remeda';
import type { FeedEntry, FeedPage, PageRequest } from '@/lib/session/feed';
import type { Records } from '@/server/records/records';
import type { AssembledTeam } from '@/server/teams/assemble-team';
import { journalOf, messagesOf } from '@/server/teams/messages';
import type { Auditor } from './auditor';

export async function feedOf(
  { auditor, records }: { auditor: Auditor; records: Records },
  team: AssembledTeam,
  memberId: string,
  request: PageRequest,
): Promise<Omit<FeedPage, 'span'>> {
  const { entries, nextCursor, span } = await auditor.feed(team, memberId, request);
  const { from = -Infinity, to = Infinity } = span;
  const messages = messagesOf(team, await journalOf(team, records.journal))
    .filter(
      ({ senderId, targetId, time }) => [senderId, targetId].includes(memberId) && from <= time && time < to,
    )
    .map((message): FeedEntry => ({
      key: message.id,
      time: message.time,
      count: 1,
      step: { kind: 'message', message },
    }));
  return {
    entries: sortBy([...entries, ...messages.toReversed()], [({ time }) => time, 'desc']),
    nextCursor,
  };
}
