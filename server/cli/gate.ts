/** `audit --fail-on` and `--require-accepted`: exit code 0 means that all the evidence was read, and that nothing in it stands in the way. */
import { setTimeout } from 'node:timers/promises';
import { unique } from 'remeda';
import { CALL_GAPS, isUnreadEvidence } from '@/lib/audit/gaps';
import type { AuditReport } from '@/lib/audit/model';
import { severityRank, type Severity } from '@/lib/findings';
import { byTask } from '@/lib/audit/task-evidence';
import { decidingVerdict, isOpenRequest } from '@/lib/team/verdicts';
import { leadsTeam } from '@/lib/session/fold';
import type { Warning } from '@/lib/team/model';
import type { AssembledTeam } from '@/server/teams/assemble-team';
import { warningsAbout } from '@/server/sources/log-warnings';
import { isWithin } from '@/server/sources/source-spec';
import type { Source } from '@/server/sources/source';
import { formatList } from '@/lib/i18n/format';
import { EXIT_FINDINGS, EXIT_UNUSABLE_INPUT } from './exit-codes';

export interface GateOptions {
  failOn?: Severity;
  requireAccepted?: boolean;
  allowGaps?: boolean;
}

const LOOK_AGAIN_MS = 100;

/** A log that ends inside a line is either being written or cut. Waits until it is known which. */
export async function settleTornLogs({ sessions }: AssembledTeam): Promise<void> {
  for (const { log } of sessions) {
    while (log.tornAt !== undefined && warningsAbout(log).length === 0) {
      await setTimeout(LOOK_AGAIN_MS);
      await log.refresh();
    }
  }
}

/**
 * The warnings that may hide a Team which was asked for. With one Team chosen, those are about a named input as a
 * whole. Without, they are all but those about a session that has shown itself to be a plain chat.
 */
export function unreadInputs(
  sources: readonly Source[],
  warnings: readonly Warning[],
  oneTeam: boolean,
): Warning[] {
  const read = sources.map(({ spec, logs }) => {
    const named = [...logs.values()].filter(({ found }) => isWithin(found.path, spec.name));
    return { name: spec.name, named, gaveNothing: named.every(({ state }) => !state) };
  });
  const chats = new Set(
    read.flatMap(({ named }) =>
      named.flatMap(({ state, found }) => {
        const isChat =
          state?.lastTurn &&
          !leadsTeam(state) &&
          state.catalog.size === 0 &&
          state.header.parentId === undefined;
        return isChat ? found.path : [];
      }),
    ),
  );
  return warnings.filter(
    ({ path = '' }) =>
      read.some(({ name, gaveNothing }) => path === name || (gaveNothing && isWithin(path, name))) ||
      (!oneTeam && !chats.has(path)),
  );
}

export function judge(
  reports: AuditReport[],
  unread: Warning[],
  { failOn, requireAccepted, allowGaps }: GateOptions,
): { exitCode: number; reasons: string[] } {
  const failing = reports
    .flatMap(({ findings }) => findings)
    .filter(({ severity, waiver }) => failOn && !waiver && severityRank(severity) >= severityRank(failOn));
  const objections = [
    ...(failing.length > 0 ? [`Findings at or over "${failOn}": ${failing.length}.`] : []),
    ...reports.flatMap(({ id, verdicts }) =>
      verdicts
        .filter(isOpenRequest)
        .map(
          ({ reviewer, taskId }) =>
            `${reviewer} has asked for changes to ${taskId} of ${id}. Send it back, have that reviewer withdraw the request, or dismiss it.`,
        ),
    ),
    ...(requireAccepted ? reports.flatMap(unaccepted) : []),
  ];
  const gaps = allowGaps
    ? []
    : [...reports.flatMap((report) => report.gaps.filter(isUnreadEvidence)), ...unread];
  if (gaps.length === 0) return { exitCode: objections.length > 0 ? EXIT_FINDINGS : 0, reasons: objections };

  // A call that could not be read is a finding too, and fails the gate as one if it can.
  const hasUnreadLog = gaps.some(({ code }) => !CALL_GAPS.includes(code));
  return {
    exitCode: hasUnreadLog || objections.length === 0 ? EXIT_UNUSABLE_INPUT : EXIT_FINDINGS,
    reasons: [
      ...objections,
      'Not all of the evidence could be read:',
      ...unique(gaps.map(({ message }) => `  ${message}`)),
      'Give complete logs, or pass --allow-gaps to accept these gaps.',
    ],
  };
}

/** A task with an open request has a reason of its own. */
function unaccepted({ id: teamId, tasks, verdicts }: AuditReport): string[] {
  const verdictsOf = byTask(verdicts.map((verdict) => ({ ...verdict, taskIds: [verdict.taskId] })));
  const onBoard = tasks.filter(({ status }) => status !== 'deleted');
  if (onBoard.length === 0) return [`${teamId} has no task, so nothing of it has been accepted.`];
  return onBoard.flatMap(({ id, status }) => {
    const task = `${id} of ${teamId}`;
    const { state, decision, reviewer, changedPaths = [] } = decidingVerdict(verdictsOf(id)) ?? {};
    if (status !== 'completed') return `${task} is not completed.`;
    if (state === 'current') return [];
    if (state === 'overtaken')
      return `${task} has to be reviewed again: ${formatList(changedPaths)} changed after ${reviewer} accepted it.`;
    return state === 'outdated' && decision === 'accepted'
      ? `${task} has to be reviewed again: it has changed since ${reviewer} accepted it.`
      : `${task} has not been accepted.`;
  });
}
