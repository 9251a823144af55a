/** The kinds and severities of findings, which the board shows as well as the audit. */
export const SEVERITIES = ['info', 'warning', 'error'] as const;
export type Severity = (typeof SEVERITIES)[number];

export const FINDING_KINDS = [
  'write-outside-scope',
  'write-in-other-scope',
  'shell-write-outside-scope',
  'shared-file',
  'write-after-completion',
  'write-without-task',
  'no-observed-work',
  'work-unseen',
  'no-check',
  'check-failed',
  'check-unclear',
  'writes-unlisted',
  'work-discarded',
  'change-undone',
  'tests-weakened',
  'call-unread',
  'changed-after-claim',
  'completed-by-other',
  'completed-while-blocked',
  'blocker-reopened',
] as const;
export type FindingKind = (typeof FINDING_KINDS)[number];

export function severityRank(severity: Severity): number {
  return SEVERITIES.indexOf(severity);
}
