/** One task's evidence in a report. */
import type { BlockContent } from 'mdast';
import { sortBy } from 'remeda';
import {
  describeAction,
  describeActor,
  describeApproval,
  describeAttempt,
  describeCitation,
  describeDiff,
  describeOutput,
  describeResult,
  describeRevision,
  describeScope,
  describeSender,
  describeSeverity,
  describeUsage,
} from '@/lib/audit/describe';
import { quoted } from '@/lib/audit/deeds';
import { MANY_TASKS } from '@/lib/audit/grouping';
import type {
  Audit,
  AuditedFinding,
  AuditedTask,
  Citation,
  Command,
  Deed,
  ShellWrite,
} from '@/lib/audit/model';
import type { Severity } from '@/lib/findings';
import { unrecordedWrites, type TaskEvidence } from '@/lib/audit/task-evidence';
import { formatDuration, formatList } from '@/lib/i18n/format';
import { say, t } from '@/lib/i18n/translate';
import { describeReceipt } from '@/lib/team/describe';
import { describeWaiver } from '@/lib/team/describe-reviews';
import { nameOf } from '@/lib/team/members';
import { describeChanges } from '@/lib/team/task-changes';
import { taskChangesSection } from './changes';
import { code, codeBlock, heading, list, paragraph, strong, table, type Inline } from './nodes';

export function utc(time: number): string {
  return new Date(time).toISOString().slice(0, 19).replace('T', ' ');
}

export function severityLabel(severity: Severity): Inline {
  return strong(describeSeverity(severity), severity);
}

export function findingCells({ severity, waiver, ...words }: AuditedFinding): [Inline, Inline] {
  return waiver
    ? [
        t('{severity}, waived', { severity: describeSeverity(severity) }),
        [say(words), '\n', describeWaiver(waiver)],
      ]
    : [severityLabel(severity), say(words)];
}

function resultLabel(run: Command): Inline {
  const hasFailed = run.result ? run.result === 'failed' : run.exitCode;
  const tone = hasFailed ? 'error' : run.result === 'unknown' && 'warning';
  return tone ? strong(describeResult(run), tone) : describeResult(run);
}

export function taskSection(audit: Audit, evidence: TaskEvidence): BlockContent[] {
  const { members } = audit;
  const { writes, relatedWrites, shellWrites } = unrecordedWrites(evidence);
  const { task, commands, toolErrors, approvals, messages } = evidence;
  const cite = (source: Citation): string => describeCitation(source, members);
  const row = (deed: Deed, ...cells: Inline[]): Inline[] => [
    utc(deed.time),
    nameOf(members, deed.actorId),
    ...cells,
    cite(deed.source),
  ];
  const columns = (...titles: string[]): string[] => [t('Time'), t('By'), ...titles, t('Source')];
  const writeRow = (write: ShellWrite): Inline[] =>
    row(
      write,
      [
        code(write.path),
        write.removed && ` · ${t('Removed')}`,
        write.worktree !== undefined && [' ', t('in the worktree {path}', { path: write.worktree })],
      ],
      [
        write.inScope === false ? strong(describeScope(write), 'warning') : describeScope(write),
        write.taskIds.some((id) => id !== task?.id) && ` (${formatList(write.taskIds)})`,
      ],
    );

  return [
    ...(task ? overview(audit, task, evidence) : []),
    ...table(4, t('History'), columns(t('Revision'), t('Action')), historyRows(audit, evidence)),
    ...briefChanges(evidence),
    ...taskChangesSection(audit, evidence),
    ...table(
      4,
      audit.recording === 'none' ? t('Files written') : t('Written, as only the logs show'),
      columns(t('File'), t('Scope')),
      writes.map(writeRow),
    ),
    ...writes.flatMap(({ path, source, diff }) =>
      diff
        ? [
            paragraph([code(path), ' ', [cite(source), ...describeDiff(diff)].join(' · ')]),
            ...diff.hunks.map((lines) => codeBlock(lines, 'diff')),
          ]
        : [],
    ),
    ...table(
      4,
      t('Related writes, not made under this task'),
      columns(t('File'), t('Scope')),
      relatedWrites.map(writeRow),
    ),
    ...table(
      4,
      t('Files that commands seem to write'),
      columns(t('File'), t('Scope')),
      shellWrites.map(writeRow),
    ),
    ...table(
      4,
      t('Commands'),
      columns(t('Command'), t('Result')),
      commands.map((run) =>
        row(run, code(run.command.replaceAll('\n', ' ↵ ')), [
          resultLabel(run),
          run.isCheck && ` · ${t('check')}`,
          run.mayWrite && ` · ${t('may write files')}`,
          run.background && ` · ${t('background')}`,
        ]),
      ),
    ),
    ...commands.flatMap(({ command, source, output }) =>
      output
        ? [
            paragraph([code(quoted(command)), ' · ', cite(source), ' ', describeOutput(output)]),
            ...(output.lines.length > 0 ? [codeBlock(output.lines, 'text')] : []),
          ]
        : [],
    ),
    ...table(
      4,
      t('Approvals'),
      columns(t('Request'), t('Outcome')),
      approvals.map((approval) =>
        row(
          approval,
          [
            approval.request,
            approval.command !== undefined && [' ', code(approval.command.replaceAll('\n', ' ↵ '))],
          ],
          describeApproval(approval),
        ),
      ),
    ),
    ...table(
      4,
      t('Tool errors'),
      columns(t('Tool'), t('Error')),
      toolErrors.map((error) =>
        row(error, [error.tool, error.path !== undefined && [' ', code(error.path)]], error.code),
      ),
    ),
    ...table(
      4,
      t('Messages'),
      columns(t('To'), t('Message')),
      messages.map((message) => [
        utc(message.time),
        describeSender(message, members),
        nameOf(members, message.targetId),
        [
          message.text,
          message.receipt !== 'taken-up' && [' ', strong(describeReceipt(message.receipt), 'warning')],
        ],
        cite(message.source),
      ]),
    ),
  ];
}

function overview(
  { members, updatedAt }: Audit,
  task: AuditedTask,
  { holdings, findings }: TaskEvidence,
): BlockContent[] {
  const { description, writeScopes, tokens, sharedWith } = task;
  return [
    codeBlock(description.split(/\r?\n/), 'text'),
    list([
      [
        t('Write scopes'),
        ': ',
        writeScopes.length > 0
          ? writeScopes.map((scope, index) => [index > 0 && ', ', code(scope)])
          : t('None declared.'),
      ],
      ...holdings.map(({ ownerId, from, to }) => {
        const values = {
          name: nameOf(members, ownerId),
          from: utc(from),
          duration: formatDuration((to ?? updatedAt) - from),
        };
        return to === undefined
          ? t('Held by {name} since {from}, for {duration} up to the last event', values)
          : t('Held by {name} from {from}, for {duration}', values);
      }),
      holdings.length > 0 && [t('Tokens'), ': ', describeUsage(tokens)],
      sharedWith.length > 0 &&
        t(
          'The attribution is shared: its holder had {tasks} at the same time, and the logs do not say which task a step was for.',
          { tasks: sharedWith },
        ),
      sharedWith.length >= MANY_TASKS &&
        t('What was done under more than {count} tasks at once is listed once, after the tasks.', {
          count: MANY_TASKS,
        }),
      ...findings.map(findingCells).map(([label, words]) => [label, ' ', words]),
    ]),
    ...(task.account === undefined
      ? []
      : [
          heading(4, t('The owner’s account, which is only a claim')),
          codeBlock(task.account.split(/\r?\n/), 'text'),
        ]),
  ];
}

function historyRows({ members }: Audit, { revisions, attempts }: TaskEvidence): Inline[][] {
  const made = revisions.map((entry, index) => {
    const { task, revision, actor, time, source, call } = entry;
    const before = revisions[index - 1]?.task;
    const changes = (before ? describeChanges(before, task, members) : []).map(({ field, from, to }) =>
      to === undefined ? t('{field} edited', { field }) : `${field}: ${from} → ${to}`,
    );
    const reason =
      actor.kind === 'operator' && actor.reason ? [t('Reason: {reason}', { reason: actor.reason })] : [];
    const what = [strong(describeRevision(entry)), ' ', [...changes, ...reason].join('; ')];
    const cited = [source, ...(call ? [call] : [])].map((citation) => describeCitation(citation, members));
    return {
      time,
      cells: [utc(time), describeActor(actor, members), String(revision), what, cited.join('; ')],
    };
  });
  const tried = attempts.map((attempt) => {
    const { time, actor, action, source } = attempt;
    const what = [describeAction(action), ' ', strong(describeAttempt(attempt), 'warning')];
    return {
      time,
      cells: [
        utc(time),
        describeActor(actor, members),
        '',
        what,
        source && describeCitation(source, members),
      ],
    };
  });
  return sortBy([...made, ...tried], ({ time }) => time).map(({ cells }) => cells);
}

/** A brief that is rewritten to fit the work is what a reviewer most needs to see. */
function briefChanges({ revisions }: TaskEvidence): BlockContent[] {
  return revisions.flatMap(({ revision, task: { description } }, index) => {
    const before = revisions[index - 1]?.task.description ?? description;
    const marked = (mark: string, text: string): string[] => text.split(/\r?\n/).map((line) => mark + line);
    return before === description
      ? []
      : [
          paragraph([t('Description'), ' · ', t('Revision {revision}', { revision })]),
          codeBlock([...marked('-', before), ...marked('+', description)], 'diff'),
        ];
  });
}
