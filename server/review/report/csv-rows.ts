/** The rows of the spreadsheet. The `record` column says what each one is. */
import { describeMakers } from '@/lib/audit/describe-changes';
import { unifiedLines } from '@/lib/audit/diff';
import type { Actor, AuditReport, Citation, Credit, Deed, FileChange, Write } from '@/lib/audit/model';
import { say } from '@/lib/i18n/translate';
import { operatorWords } from '@/lib/team/actions';
import { nameOf } from '@/lib/team/members';
import { describeChanges } from '@/lib/team/task-changes';
import type { JudgedVerdict, JudgedWaiver } from '@/lib/team/verdicts';
import { operatorOf } from '@/lib/audit/operator';

export const COLUMNS = [
  'team',
  'record',
  'time',
  'tasks',
  'revision',
  'actor',
  'kind',
  'result',
  'path',
  'text',
  'actor_id',
  'log',
  'seq',
  'check_result',
  'basis',
  'added',
  'removed',
  'description',
  'id',
  'state',
  'line',
  'detail',
  'imported',
] as const;
export type Row = Partial<Record<(typeof COLUMNS)[number], string | number>>;

const at = (time: number, source?: Citation): Row => ({ time: new Date(time).toISOString(), ...source });

function scopeOf({ inScope }: Pick<Write, 'inScope'>): string {
  return inScope === null ? 'no-scope' : inScope ? 'in-scope' : 'out-of-scope';
}

export function rowsOf(report: AuditReport): Row[] {
  const { members } = report;
  const agent = (id: string): Row => ({ actor: nameOf(members, id), actor_id: id });
  const by = (actor: Actor): Row =>
    actor.kind === 'agent'
      ? agent(actor.id)
      : { actor: `(${'isStandingOrder' in actor ? 'standing-order' : actor.kind})` };
  const deed = (record: string, { time, source, taskIds, actorId }: Omit<Deed, 'holderId'>): Row => ({
    record,
    tasks: taskIds.join(' '),
    ...at(time, source),
    ...agent(actorId),
  });
  const written = (record: string, write: Write): Row => ({
    ...deed(record, write),
    kind: write.tool,
    result: scopeOf(write),
    path: write.path,
    text: write.diff && unifiedLines(write.diff).join('\n'),
  });
  const changed = (
    record: string,
    { time, taskIds, kind, from, path, added, removed, diff }: FileChange,
  ): Row => ({
    record,
    ...at(time),
    tasks: taskIds.join(' '),
    kind,
    path: from === undefined ? path : `${from}\n${path}`,
    text: diff && unifiedLines(diff).join('\n'),
    added: added ?? undefined,
    removed: removed ?? undefined,
  });
  const makers = (credit: Credit): Row => ({
    actor: describeMakers(credit, members),
    actor_id: credit.actorIds.join(' '),
  });
  const tasksAt = new Map(
    report.revisions.map(({ taskId, revision, task }) => [`${taskId}@${revision}`, task]),
  );

  return [
    { record: 'team', ...at(report.updatedAt), path: report.cwd ?? undefined, text: report.title },
    ...report.findings.map((finding) => {
      const { time, sources, taskIds, kind, severity, path, paths } = finding;
      return {
        record: 'finding',
        ...at(time, sources[0]),
        tasks: taskIds.join(' '),
        kind,
        result: severity,
        path: paths?.join('\n') ?? path,
        text: say(finding),
        basis: finding.basis,
        id: finding.id,
        state: finding.waiver ? 'waived' : 'open',
      };
    }),
    ...report.tasks.flatMap(
      ({ id, revision, status, subject, description, ownerId, writeScopes, statements }) => [
        {
          record: 'task',
          tasks: id,
          revision,
          ...(ownerId !== undefined && agent(ownerId)),
          result: status,
          path: writeScopes.join('\n'),
          text: subject,
          description,
        },
        ...statements.map(({ kind, actorId, text, time, source }) => ({
          ...deed('account', { time, source, taskIds: [id], actorId }),
          kind,
          text,
        })),
      ],
    ),
    ...reviewRows(report),
    ...report.operatorActions.map(({ time, actor, action, outcome }) => ({
      record: 'operator-action',
      ...at(time),
      tasks: 'taskId' in action ? action.taskId : undefined,
      ...by(operatorOf({ actor, action })),
      kind: action.kind,
      result: outcome.status,
      text: operatorWords(action),
    })),
    ...report.revisions.map(({ time, source, taskId, revision, actor, action, actionInferred, task }) => {
      const before = tasksAt.get(`${taskId}@${revision - 1}`);
      const changes = before ? describeChanges(before, task, members) : [];
      const text = changes
        .map(({ field, from, to }) => `${field}: ${from ?? before?.description} → ${to ?? task.description}`)
        .join('\n');
      return {
        record: 'revision',
        ...at(time, source),
        tasks: taskId,
        revision,
        ...by(actor),
        kind: action,
        result: actionInferred && 'inferred',
        text,
      };
    }),
    ...report.attempts.map(({ time, source, taskId, actor, action, outcome, code }) => {
      return {
        record: 'attempt',
        ...at(time, source),
        tasks: taskId,
        ...by(actor),
        kind: action,
        result: outcome,
        text: code,
      };
    }),
    ...report.teamChanges.map((change) => changed('team-change', change)),
    ...report.changes.map((change) => ({
      ...changed('change', change),
      ...makers(change),
      ...change.sources.at(-1),
      result: change.inScope === null && change.actorIds.length > 1 ? 'unknown' : scopeOf(change),
    })),
    ...report.gitEvents.map((event) => ({
      record: 'git',
      ...at(event.time),
      tasks: event.taskIds.join(' '),
      ...makers(event),
      kind: event.kind,
      result: event.commit,
      text: event.text,
    })),
    ...report.writes.map((write) => written('write', write)),
    ...report.shellWrites.map((write) => written('shell-write', write)),
    ...report.commands.map((run) => ({
      ...deed('command', run),
      kind: run.isCheck ? 'check' : undefined,
      result: run.exitCode === null ? 'unfinished' : run.exitCode,
      check_result: run.result,
      text: run.command,
      detail: run.output?.lines.join('\n'),
    })),
    ...report.approvals.map((approval) => ({
      ...deed('approval', approval),
      kind: approval.tool,
      result: approval.outcome,
      text: [approval.request, approval.command ?? []].flat().join('\n'),
    })),
    ...report.toolErrors.map((error) => ({
      ...deed('tool-error', error),
      kind: error.tool,
      result: error.code,
      path: error.path,
    })),
    ...report.messages.map(({ time, source, taskIds, sender, targetId, receipt, text }) => ({
      record: 'message',
      ...at(time, source),
      tasks: taskIds.join(' '),
      ...by(sender),
      kind: `to ${nameOf(members, targetId)}`,
      result: receipt,
      text,
    })),
    ...report.gaps.map((gap) => ({ record: 'gap', kind: gap.code, text: say(gap) })),
    ...report.logs.map(({ sessionId, path, sha256, bytes }) => {
      return {
        record: 'log',
        ...agent(sessionId),
        kind: 'sha256',
        result: bytes,
        path,
        text: sha256,
        log: sessionId,
      };
    }),
  ];
}

function reviewRows({ verdicts, waivers }: AuditReport): Row[] {
  const signed = ({ id, time, reviewer, state, importedAt }: JudgedVerdict | JudgedWaiver): Row => ({
    ...at(time),
    id,
    actor: reviewer,
    state,
    imported: importedAt && at(importedAt).time,
  });
  return [
    ...verdicts.flatMap((verdict): Row[] => {
      const {
        taskId,
        revision,
        decision,
        outdated,
        state,
        note,
        changedPaths,
        closure,
        comments = [],
      } = verdict;
      const result = outdated || state !== 'current' ? 'outdated' : 'current';
      const shared = { ...signed(verdict), tasks: taskId, revision, kind: decision, result };
      return [
        { record: 'verdict', ...shared, path: changedPaths?.join('\n'), text: note, detail: closure?.reason },
        ...comments.map(({ path, line, text, quote }) => ({
          record: 'comment',
          ...shared,
          path,
          line,
          text,
          detail: quote?.join('\n'),
        })),
      ];
    }),
    ...waivers.map((waiver) => ({
      record: 'waiver',
      ...signed(waiver),
      id: waiver.findingId,
      tasks: waiver.taskIds.join(' '),
      text: waiver.reason,
      detail: waiver.finding,
    })),
  ];
}
