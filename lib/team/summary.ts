/** A Team in one row of the Teams page. */
import { countByColumn, type Column } from './columns';
import type { Team, TeamFacts } from './model';

export interface TeamSummary extends TeamFacts {
  attentionCount: number;
  stoppedWithOpen?: number;
  taskCounts: Record<Column, number>;
  /** The Lead's own teammates. Deeper ones are known only once the Team is opened. */
  teammateCount: number;
  runningCount: number;
}

export function summarizeTeam({ tasks, members, attention, snoozed: _snoozed, ...facts }: Team): TeamSummary {
  return {
    ...facts,
    attentionCount: attention.length,
    taskCounts: countByColumn(tasks),
    teammateCount: members.filter((member) => member.role === 'teammate' && member.depth === 1).length,
    runningCount: members.filter((member) => member.status === 'running').length,
  };
}

/** Live Teams first, archived ones last, and the newest first among equals. Activity never reorders them. */
export function compareTeams(a: TeamFacts, b: TeamFacts): number {
  const rank = (team: TeamFacts): number => (team.archived ? 2 : team.link.state === 'live' ? 0 : 1);
  return rank(a) - rank(b) || b.createdAt - a.createdAt || a.id.localeCompare(b.id);
}
