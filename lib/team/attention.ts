/** What needs a person now, worst first. */
import { partition, sortBy } from 'remeda';
import { graphOf } from './graph';
import type { Attention, AttentionItem, AttentionKind, Member, TeamRecord } from './model';
import { BOARD_RULES, stuckTeam, unclaimedTasks } from './rules/board';
import { leadFailed, leadWaiting } from './rules/lead';
import { failedOrders } from './rules/orders';
import { stalledOwners } from './rules/owners';
import { finishedTeam, REVIEW_RULES } from './rules/review';
import type { Finding, Situation } from './rules/rule';
import { MINUTE_MS } from './thresholds';

/** A waiting or failed Lead stops the whole Team, and a stalled task stops what depends on it. A task that
 * changes another's files does more harm the longer it runs. The rest only may. */
const HARM: Record<AttentionKind, number> = {
  'lead-waiting': 6,
  'lead-failed': 6,
  'owner-failed': 5,
  'owner-gone': 5,
  'owner-looping': 5,
  'team-stuck': 5,
  'question-open': 4,
  'owner-retrying': 4,
  'order-failed': 4,
  'scope-crossed': 5,
  'owner-stopped': 4,
  'never-started': 4,
  'changes-requested': 3,
  'audit-error': 3,
  'blocker-reopened': 3,
  overlap: 2,
  'owner-quiet': 1,
  'ready-unclaimed': 0,
  finished: 0,
};

export function isAbandoned({ archived, members, updatedAt, thresholds }: TeamRecord, now: number): boolean {
  if (members.some(({ status }) => status === 'running')) return false;
  return archived || now - updatedAt >= thresholds.abandoned * MINUTE_MS;
}

export function findAttention(team: Situation): Attention {
  const { tasks, now, snoozes } = team;
  const abandoned = isAbandoned(team, now);
  const graph = graphOf(tasks);
  // With Team mode off nobody works from the board, so only the Lead itself still matters.
  const findings = findingsOf(withCutOffTurns(team), abandoned).filter(
    ({ taskIds }) => team.enabled || taskIds.length === 0,
  );
  const items = findings.map((finding) => ({
    ...finding,
    // The time is part of it, so that a snooze does not hide the next occurrence.
    key: [
      finding.kind,
      ...finding.taskIds.slice(0, finding.memberId === undefined ? 2 : 1),
      finding.since,
    ].join(':'),
    holdsUp: graph.heldUpBy(finding.taskIds).size,
  }));
  const [snoozed, attention] = partition(worstFirst(items), ({ key }) =>
    snoozes.some((snooze) => snooze.key === key && snooze.until > now),
  );
  if (!abandoned) return { attention, snoozed };
  return { attention, snoozed, stoppedWithOpen: tasks.filter(({ status }) => status !== 'completed').length };
}

export function worstFirst<Item extends AttentionItem>(items: Item[]): Item[] {
  return sortBy(
    items,
    [({ kind }) => HARM[kind], 'desc'],
    [({ holdsUp }) => holdsUp, 'desc'],
    ({ since }) => since,
  );
}

function findingsOf(team: Situation, abandoned: boolean): Finding[] {
  const apply = (...rules: ((team: Situation) => Finding[])[]): Finding[] =>
    rules.flatMap((rule) => rule(team));
  if (abandoned) return team.archived ? [] : apply(...REVIEW_RULES);
  const lasting = apply(leadWaiting, failedOrders, ...BOARD_RULES, ...REVIEW_RULES, finishedTeam);
  // Whoever stopped the Team knows that nobody is working.
  if (team.link.isHalted) return lasting;
  const failed = apply(leadFailed);
  return [
    ...lasting,
    ...failed,
    ...apply(stalledOwners, unclaimedTasks),
    ...(failed.length > 0 ? [] : stuckTeam(team)),
  ];
}

/** If nothing was logged since dsh went or came back, no turn that the logs leave open is still running. */
function withCutOffTurns(team: Situation): Situation {
  const goneAt = team.link.since ?? team.link.startedAt;
  if (goneAt === undefined || team.updatedAt > goneAt) return team;
  const members = team.members.map((member): Member =>
    member.status === 'unknown' && member.lastTurn?.outcome === 'open'
      ? { ...member, status: 'inactive' }
      : member,
  );
  return { ...team, members };
}
