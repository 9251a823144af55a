/** An audit's parts in words, shared by the pages and the exports. */
import { formatNumber } from '@/lib/i18n/format';
import { t } from '@/lib/i18n/translate';
import type { Action, Outcome } from '@/lib/team/actions';
import type { Tokens } from '@/lib/session/events';
import { nameOf } from '@/lib/team/members';
import type { FileDiff } from './diff';
import type {
  Actor,
  Attempt,
  Approval,
  AuditMember,
  AuditMessage,
  Citation,
  CheckOutput,
  Command,
  Revision,
  Write,
} from './model';
import type { FindingKind, Severity } from '@/lib/findings';

type Members = readonly AuditMember[];

export function describeSeverity(severity: Severity): string {
  return { error: t('Error'), warning: t('Warning'), info: t('Info') }[severity];
}

export function describeCounts({ error, warning, info }: Record<Severity, number>): string {
  const parts = [
    error > 0 && t('{count, plural, one {# error} other {# errors}}', { count: error }),
    warning > 0 && t('{count, plural, one {# warning} other {# warnings}}', { count: warning }),
    info > 0 && t('{count} info', { count: info }),
  ];
  return parts.filter(Boolean).join(' · ') || t('No findings');
}

const FINDING_WORDS = {
  'write-outside-scope': 'Changed files outside its scopes',
  'shell-write-outside-scope': 'Changed files outside its scopes',
  'write-in-other-scope': 'A write crossed into another’s scopes',
  'shared-file': 'Shares a file with another task',
  'write-after-completion': 'Changed after it was completed',
  'write-without-task': 'A write with no task held',
  'no-observed-work': 'No work was seen',
  'work-unseen': 'Some of its work cannot be seen',
  'no-check': 'No check after the last change',
  'check-failed': 'A check failed',
  'check-unclear': 'A check’s result is unknown',
  'writes-unlisted': 'May have changed more files',
  'work-discarded': 'Work was thrown away',
  'change-undone': 'A change was undone',
  'tests-weakened': 'Tests were deleted or skipped',
  'call-unread': 'A call could not be read',
  'changed-after-claim': 'Its brief was changed',
  'completed-by-other': 'Completed by someone else',
  'completed-while-blocked': 'Completed while blocked',
  'blocker-reopened': 'A blocker was reopened',
} as const satisfies Record<FindingKind, string>;

/** Short enough for a card. */
export function describeFindingKind(kind: FindingKind): string {
  return t(FINDING_WORDS[kind]);
}

export function describeOutput({ lines, isCut, withheld }: CheckOutput): string | undefined {
  if (withheld === 'mixed')
    return t('The output is not shown, because this command also printed something other than a check.');
  if (withheld) return t('The log holds no output for this check.');
  return isCut && t('These are the last {count} lines.', { count: lines.length });
}

export function describeActor(actor: Actor, members: Members): string {
  if (actor.kind === 'agent') return nameOf(members, actor.id);
  if (actor.kind === 'unknown') return t('Unknown actor');
  return actor.isStandingOrder ? t('The Lead’s standing order') : t('An operator, from the dashboard');
}

export function describeSender({ sender, unverified }: AuditMessage, members: Members): string {
  return unverified ? t('An operator, by its own text') : describeActor(sender, members);
}

export function describeCitation({ log, seq }: Citation, members: Members): string {
  return t('{name} log, seq {seq}', { name: nameOf(members, log), seq: String(seq) });
}

const ACTION_WORDS: Record<string, () => string> = {
  create: () => t('Create'),
  claim: () => t('Claim'),
  release: () => t('Release'),
  edit: () => t('Edit'),
  set_dependencies: () => t('Set blockers'),
  complete: () => t('Complete'),
  reopen: () => t('Reopen'),
  reassign: () => t('Reassign'),
  delete: () => t('Delete'),
  assign: () => t('Claim or reassign'),
};

/** An agent can ask for an action that does not exist, and that is shown as it was asked for. */
export function describeAction(action: string): string {
  return Object.hasOwn(ACTION_WORDS, action) ? (ACTION_WORDS[action]?.() ?? action) : action;
}

export function describeRevision({ action, actionInferred }: Revision): string {
  return actionInferred
    ? t('{action} (inferred)', { action: describeAction(action) })
    : describeAction(action);
}

export function describeOperatorAction(action: Action, members: Members): string {
  switch (action.kind) {
    case 'reassign':
      return action.ownerId === null
        ? t('Unassign')
        : t('Reassign to {name}', { name: nameOf(members, action.ownerId) });
    case 'message':
      return t('Message {name}', { name: nameOf(members, action.memberId) });
    case 'interrupt':
      return t('Interrupt {name}', { name: nameOf(members, action.memberId) });
    case 'enable-team':
      return t('Switch Team mode on');
    case 'stop-team':
      return t('Stop the Team');
    case 'add-member':
      return t('Add the teammate {name}', { name: action.name });
    case 'answer':
      return action.approve === undefined
        ? t('Answer a question')
        : action.approve
          ? t('Allow once')
          : t('Reject');
    case 'note':
      return t('Send a note');
    case 'resume':
      return t('Load the Lead');
    default:
      return describeAction(action.kind);
  }
}

export function describeOutcome(outcome: Outcome): string {
  if (outcome.status === 'applied') return t('Accepted by dsh');
  return describeAttempt({ outcome: outcome.status, code: 'code' in outcome ? outcome.code : undefined });
}

export function describeAttempt({ outcome, code }: Pick<Attempt, 'outcome' | 'code'>): string {
  if (outcome === 'unconfirmed') return t('Unconfirmed');
  return code === undefined ? t('Refused') : t('Refused: {code}', { code });
}

export function describeScope({ inScope, taskIds }: Pick<Write, 'inScope' | 'taskIds'>): string {
  if (inScope === null) return taskIds.length === 0 ? t('No task held') : t('No scope declared');
  return inScope ? t('In scope') : t('Out of scope');
}

/** A check's result, with the exit code where that alone would say otherwise or adds to it. */
export function describeResult({ result, exitCode }: Pick<Command, 'result' | 'exitCode'>): string {
  if (result === 'passed') return t('Passed');
  if (result === undefined || typeof exitCode !== 'number')
    return result === 'failed' && exitCode === undefined
      ? t('Failed, by its output')
      : describeExit(exitCode);
  if (result === 'unknown') return t('Result unknown');
  return exitCode === 0 ? t('Failed, by its output') : t('Failed with exit code {code}', { code: exitCode });
}

export function describeApproval({ outcome, answeredBy }: Approval): string {
  const words = new Map([
    ['allowed-once', t('Allowed once')],
    ['rejected', t('Rejected')],
    ['cancelled', t('Cancelled')],
    ['unavailable', t('Nobody could answer')],
  ]);
  const answer = outcome === undefined ? t('Not answered') : (words.get(outcome) ?? outcome);
  return answeredBy ? t('{answer}, by the Lead from the dashboard', { answer }) : answer;
}

function describeExit(exitCode: Command['exitCode']): string {
  if (exitCode === undefined) return t('No result logged');
  return exitCode === null ? t('Did not finish') : t('Exit code {code}', { code: String(exitCode) });
}

export function describeUsage({ input, cached, output }: Tokens): string {
  return t('{input} in, {cached} cached, {output} out', {
    input: formatNumber(input),
    cached: formatNumber(cached),
    output: formatNumber(output),
  });
}

/** What a diff's lines do not say by themselves. */
export function describeDiff({ note, hunks, omittedLines }: FileDiff): string[] {
  const notes = {
    created: t('A new file.'),
    whole: t('The whole file was written. The log does not hold what was there before.'),
    deleted: t('The file was deleted. The log does not hold its content.'),
    moved: t('The file was moved to another path.'),
    private: t('Files of this kind hold secrets, so their content is never shown.'),
    unread: t('The tool’s arguments are of a kind that cannot be shown as a diff.'),
    unavailable: t('The log no longer holds this change.'),
  };
  return [
    note ? notes[note] : hunks.length === 0 ? t('The content did not change.') : [],
    omittedLines
      ? t('{count, plural, one {# more line is} other {# more lines are}} left out.', { count: omittedLines })
      : [],
  ].flat();
}
