/** What came of a drop: the Teams that it opened or added to, and those for which another copy stays. */
import { unique } from 'remeda';
import type { DropResult } from '@/lib/drop';
import type { Source } from '@/server/sources/source';
import type { TeamHub } from './hub';

export async function outcomeOfDrop(hub: TeamHub, dropped: Source[]): Promise<DropResult> {
  const ids = dropped.flatMap(({ logs }) =>
    [...logs.values()].flatMap(({ state }) => state?.header.id ?? []),
  );
  const teamIds = unique(ids.flatMap((id) => hub.teamIdOf(id) ?? []));
  const teams = await Promise.all(teamIds.map((id) => hub.openSession(id)));
  const ignored = teams.flatMap((team): DropResult['ignored'] => {
    if (!team || team.sessions.some(({ source }) => dropped.includes(source))) return [];
    const { id: teamId, title } = team.record;
    return [{ teamId, title, reason: team.lead.source.spec.dropped ? 'no-newer' : 'served' }];
  });
  return { sessionCount: ids.length, teamIds, ignored, imported: [], warnings: hub.warningsOf(dropped) };
}
