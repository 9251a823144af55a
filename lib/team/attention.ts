/** What needs a person now, worst first. */
import { partition, sortBy } from 'remeda';
import { RULES, type Situation } from './attention-rules';
import { graphOf } from './graph';
import type { Attention, AttentionKind, TeamRecord } from './model';
import { REVIEW_RULES } from './review-rules';
import { MINUTE_MS } from './thresholds';

/** A waiting or failed Lead stops the whole Team, and a stalled task stops what depends on it. A task that
 * changes another's files does more harm the longer it runs. The rest only may. */
const HARM: Record<AttentionKind, number> = {
  'lead-waiting': 6,
  'lead-failed': 6,
  'owner-failed': 5,
  'scope-crossed': 5,
  'owner-stopped': 4,
  'never-started': 4,
  'changes-requested': 3,
  'audit-error': 3,
  'blocker-reopened': 3,
  overlap: 2,
  'owner-quiet': 1,
  'ready-unclaimed': 0,
};

export function isAbandoned({ archived, members, updatedAt, thresholds }: TeamRecord, now: number): boolean {
  if (members.some(({ status }) => status === 'running')) return false;
  return archived || now - updatedAt >= thresholds.abandoned * MINUTE_MS;
}

export function findAttention(team: Situation): Attention {
  const { tasks, now, snoozes } = team;
  const abandoned = isAbandoned(team, now);
  const rules = !abandoned ? [...RULES, ...REVIEW_RULES] : team.archived ? [] : REVIEW_RULES;

  const graph = graphOf(tasks);
  // With Team mode off nobody works from the board, so only the Lead itself still matters.
  const findings = rules
    .flatMap((rule) => rule(team))
    .filter(({ taskIds }) => team.enabled || taskIds.length === 0);
  const items = findings.map((finding) => ({
    ...finding,
    // The time is part of it, so that a snooze does not hide the next occurrence.
    key: [finding.kind, ...finding.taskIds.slice(0, 2), finding.since].join(':'),
    holdsUp: graph.heldUpBy(finding.taskIds).size,
  }));
  const ranked = sortBy(
    items,
    [({ kind }) => HARM[kind], 'desc'],
    [({ holdsUp }) => holdsUp, 'desc'],
    ({ since }) => since,
  );
  const [snoozed, attention] = partition(ranked, ({ key }) =>
    snoozes.some((snooze) => snooze.key === key && snooze.until > now),
  );
  if (!abandoned) return { attention, snoozed };
  return { attention, snoozed, stoppedWithOpen: tasks.filter(({ status }) => status !== 'completed').length };
}
