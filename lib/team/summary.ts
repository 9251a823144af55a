/** A Team in one row of the Teams page. */
import { pick } from 'remeda';
import { countByColumn, type Column } from './columns';
import { isWorking } from './members';
import type { AttentionItem, DatedTask, FindingTally, Team, TeamFacts } from './model';
import { isOpenRequest } from './verdicts';

type Listed = Pick<TeamFacts, 'id' | 'archived' | 'link' | 'createdAt'>;

export interface ReviewTally {
  accepted: number;
  requested: number;
  /** Reviewed once, and changed since. */
  changed: number;
}

export interface TeamSummary extends Omit<TeamFacts, 'findings'> {
  findings?: FindingTally;
  reviews: ReviewTally;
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
    findings: facts.findings && pick(facts.findings, ['counts', 'worst']),
    reviews: tallyReviews(tasks),
    attentionCount: askingItems({ attention, stoppedWithOpen: facts.stoppedWithOpen }).length,
    taskCounts: countByColumn(tasks),
    teammateCount: members.filter((member) => member.role === 'teammate' && member.depth === 1).length,
    runningCount: members.filter(isWorking).length,
  };
}

/** An old Team is audited only once someone looks at it, and that must not make it ask for attention. */
export function askingItems({
  attention,
  stoppedWithOpen,
}: Pick<Team, 'attention' | 'stoppedWithOpen'>): AttentionItem[] {
  return attention.filter(({ kind }) => kind !== 'audit-error' || stoppedWithOpen === undefined);
}

function tallyReviews(tasks: readonly DatedTask[]): ReviewTally {
  const verdicts = tasks.flatMap(({ status, verdict }) => (status === 'completed' && verdict) || []);
  const current = verdicts.filter(({ state }) => state === 'current');
  const requested = current.filter(isOpenRequest).length;
  const changed = verdicts.filter(({ state }) => state === 'outdated' || state === 'overtaken').length;
  return { accepted: current.length - requested, requested, changed };
}

export function isFinished(tasks: readonly DatedTask[]): boolean {
  return tasks.length > 0 && tasks.every(({ status }) => status === 'completed');
}

/** Live Teams first, archived ones last, and the newest first among equals. Activity never reorders them. */
export function compareTeams(a: Listed, b: Listed): number {
  const rank = (team: Listed): number => (team.archived ? 2 : team.link.state === 'live' ? 0 : 1);
  return rank(a) - rank(b) || b.createdAt - a.createdAt || a.id.localeCompare(b.id);
}
