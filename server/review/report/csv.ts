/** An audit as one table for a spreadsheet. The `record` column says what each row is. */
import { stringify } from 'csv-stringify/sync';
import { describeMakers } from '@/lib/audit/describe-changes';
import { unifiedLines } from '@/lib/audit/diff';
import type { Actor, AuditReport, Citation, Credit, Deed, FileChange, Write } from '@/lib/audit/model';
import { say } from '@/lib/i18n/translate';
import { operatorWords } from '@/lib/team/actions';
import { nameOf } from '@/lib/team/members';
import type { Warning } from '@/lib/team/model';
import { describeChanges } from '@/lib/team/task-changes';
import { printable } from '@/server/printable';

const COLUMNS = [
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
] as const;
type Row = Partial<Record<(typeof COLUMNS)[number], string | number>>;

export function csvOf(reports: AuditReport[], warnings: Warning[]): string {
  const rows: Row[] = [
    ...reports.flatMap((report) => rowsOf(report).map((row) => ({ team: report.id, ...row }))),
    ...warnings.map((warning) => ({
      record: 'warning',
      kind: warning.code,
      path: warning.path,
      text: say(warning),
    })),
  ];
  const cell = (text: string): string => text.split(/\r?\n/).map(printable).join('\n');
  return stringify(rows, {
    columns: COLUMNS,
    header: true,
    // Without it, Excel does not read the file as UTF-8.
    bom: true,
    escape_formulas: true,
    record_delimiter: 'windows',
    quoted_match: /[\n;]/,
    // A spreadsheet skips the spaces before a formula, which `escape_formulas` does not.
    cast: { string: (text) => cell(text).replace(/^(?=[ \n]\s*[=+\-@＝＋－＠])/, "'") },
  });
}

function scopeOf({ inScope }: Pick<Write, 'inScope'>): string {
  return inScope === null ? 'no-scope' : inScope ? 'in-scope' : 'out-of-scope';
}

function rowsOf(report: AuditReport): Row[] {
  const { members } = report;
  const at = (time: number, source?: Citation): Row => ({ time: new Date(time).toISOString(), ...source });
  const agent = (id: string): Row => ({ actor: nameOf(members, id), actor_id: id });
  const by = (actor: Actor): Row => (actor.kind === 'agent' ? agent(actor.id) : { actor: `(${actor.kind})` });
  const deed = (record: string, { time, source, taskIds, actorId }: Deed): Row => ({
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
      };
    }),
    ...report.tasks.map(({ id, revision, status, subject, ownerId, writeScopes }) => ({
      record: 'task',
      tasks: id,
      revision,
      ...(ownerId !== undefined && agent(ownerId)),
      result: status,
      path: writeScopes.join('\n'),
      text: subject,
    })),
    ...report.verdicts.map(({ time, taskId, revision, reviewer, decision, outdated, note }) => {
      const result = outdated ? 'outdated' : 'current';
      return {
        record: 'verdict',
        ...at(time),
        tasks: taskId,
        revision,
        actor: reviewer,
        kind: decision,
        result,
        text: note,
      };
    }),
    ...report.operatorActions.map(({ time, action, outcome }) => ({
      record: 'operator-action',
      ...at(time),
      tasks: 'taskId' in action ? action.taskId : undefined,
      ...by({ kind: 'operator' }),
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
