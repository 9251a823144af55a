/** Puts one Team's audit together from its logs and the journal. */
import { relative } from 'pathe';
import { pick, sortBy, sumBy, unique } from 'remeda';
import { worded } from '@/lib/i18n/translate';
import { FROM_A_PERSON } from '@/lib/team/actions';
import type { Tokens } from '@/lib/team/events';
import type { TaskRevision } from '@/lib/team/fold';
import type { TeamMessage } from '@/lib/team/inbox';
import { memberName, nameOf as nameIn } from '@/lib/team/members';
import type { Member, TeamRecord } from '@/lib/team/model';
import { gatherEvidence, instantOf, type Evidence, type LoggedWrite } from './evidence';
import { buildHistory, type HistorySources } from './history';
import type { Ledger } from './ledger';
import {
  severityRank,
  type Audit,
  type AuditedTask,
  type AuditMember,
  type AuditMessage,
  type Gap,
} from './model';
import { Past } from './past';
import { byTask } from './task-evidence';
import { findTaskFindings } from './task-findings';
import type { Verdict } from './verdicts';
import { findWriteFindings, type ForeignWrite } from './write-findings';

export interface AuditSources extends Omit<HistorySources, 'leadId'> {
  record: TeamRecord;
  isTree: boolean;
  messages: readonly TeamMessage[];
  foreignTasks: readonly (readonly TaskRevision[])[];
  /** With absolute paths. */
  foreignWrites: readonly ForeignWrite[];
  verdicts: readonly Verdict[];
  checks: readonly string[];
}

export function buildAudit(sources: AuditSources): { audit: Audit; loggedWrites: LoggedWrite[] } {
  const { record, ledgers, unseenIds, foreignTasks, checks } = sources;
  const { id: leadId, cwd } = record;
  const members = record.members.map((member) => auditMember(member, record));
  const nameOf = (id: string): string => nameIn(members, id);

  const { revisions, attempts } = buildHistory({ ...sources, leadId });
  const past = new Past(revisions, members, sources.isTree);
  const evidence = gatherEvidence({ cwd, ledgers, checks }, past);
  const { shellWrites, commands, toolErrors } = evidence;
  const writes = evidence.writes.map(({ write }) => write);

  const [writesOf, commandsOf, usageOf] = [byTask(writes), byTask(commands), byTask(usageIn(ledgers, past))];
  const tasks = [...past.revisionsOf].flatMap(([id, ofTask]): AuditedTask[] => {
    const latest = ofTask.at(-1)?.task;
    const ownerIds = unique(ofTask.flatMap(({ task }) => task.ownerId ?? []));
    const used = usageOf(id);
    const total = (part: keyof Tokens): number => sumBy(used, ({ tokens }) => tokens[part]);
    const shared = [...writesOf(id), ...commandsOf(id), ...used].flatMap(({ taskIds }) => taskIds);
    const unseen = [...unseenIds].filter((agentId) => ownerIds.includes(past.holderOf(agentId)));
    const facts = {
      tokens: { input: total('input'), cached: total('cached'), output: total('output') },
      sharedWith: unique(shared).filter((other) => other !== id),
      unseenIds: unique([...unseen, ...ownerIds.filter((ownerId) => !ledgers.has(ownerId))]),
    };
    return latest ? [{ ...latest, ...facts }] : [];
  });

  const shellWritesOf = byTask(shellWrites);
  const foreignWrites = sources.foreignWrites.map((write) => ({
    ...write,
    path: relative(cwd ?? '/', write.path),
  }));
  const findings = [
    ...findWriteFindings({ leadId, cwd, foreignWrites, past, writes, shellWrites, foreignTasks, nameOf }),
    ...tasks.flatMap((task) =>
      findTaskFindings({
        task,
        past,
        writes: writesOf(task.id),
        shellWrites: shellWritesOf(task.id),
        commands: commandsOf(task.id),
        nameOf,
      }),
    ),
  ];
  const audit: Audit = {
    ...pick(record, ['id', 'title', 'cwd', 'updatedAt']),
    members,
    tasks,
    revisions,
    attempts,
    holdings: past.holdings,
    writes,
    shellWrites,
    commands,
    toolErrors,
    messages: sources.messages.map((message) => auditMessage(message, past)),
    findings: sortBy(findings, [({ severity }) => severityRank(severity), 'desc'], ({ time }) => time),
    // Notes to neighbours are the Lead's own business.
    operatorActions: sources.journal.filter(
      ({ action }) => !('sessionId' in action) || action.sessionId === leadId,
    ),
    verdicts: sources.verdicts.map((verdict) => ({
      ...verdict,
      outdated: past.revisionsOf.get(verdict.taskId)?.at(-1)?.revision !== verdict.revision,
    })),
    gaps: gapsOf(sources, evidence, revisions.filter(({ actor }) => actor.kind === 'unknown').length, nameOf),
  };
  return { audit, loggedWrites: evidence.writes };
}

/** A subagent with no name goes by its label, which alone would read like a sentence and not like an actor. */
function auditMember(member: Member, { members }: TeamRecord): AuditMember {
  const { name, parentId } = member;
  const label =
    name === null && parentId !== undefined
      ? `${nameIn(members, parentId)} › “${memberName(member)}”`
      : member.label;
  return { ...pick(member, ['id', 'name', 'role', 'parentId', 'depth']), label };
}

function usageIn(ledgers: ReadonlyMap<string, Ledger>, past: Past): { tokens: Tokens; taskIds: string[] }[] {
  return [...ledgers].flatMap(([log, { usage }]) =>
    usage.map(({ tokens, seq, time }) => ({
      tokens,
      taskIds: past.heldAt(past.holderOf(log), { log, seq, time }).map(({ id }) => id),
    })),
  );
}

/** A message belongs to the tasks that it names, or if it names none, to those that its two ends held. */
function auditMessage(message: TeamMessage, past: Past): AuditMessage {
  const { id, senderId, targetId, time, receipt, fromOperator, journalled, log, seq } = message;
  const text = fromOperator ? message.text.replace(FROM_A_PERSON, '').trim() : message.text;
  const source = { log, seq };
  const named = (text.match(/\btask-\d+\b/g) ?? []).filter((taskId) => past.revisionsOf.has(taskId));
  const held = [targetId, ...(fromOperator || senderId === null ? [] : [senderId])].flatMap((agentId) =>
    past.heldAt(past.holderOf(agentId), instantOf({ source, time })).map((task) => task.id),
  );
  const unverified = (fromOperator && !journalled) || undefined;
  return {
    id,
    sender: unverified
      ? { kind: 'unknown' }
      : fromOperator
        ? { kind: 'operator' }
        : { kind: 'agent', id: senderId ?? '' },
    unverified,
    targetId,
    text,
    time,
    receipt,
    taskIds: unique(named.length > 0 ? named : held),
    source,
  };
}

function gapsOf(
  { record, unseenIds }: AuditSources,
  { commands, openWrites }: Evidence,
  unknownCount: number,
  nameOf: (id: string) => string,
): Gap[] {
  const gaps: Gap[] = [];
  if (unseenIds.size > 0) {
    const names = [...unseenIds].map(nameOf);
    gaps.push({
      code: 'WORK_UNSEEN',
      ...worded('The work of {names} is not shown, or not in full, because a log is missing or incomplete.', {
        names,
      }),
    });
  }
  gaps.push(...record.warnings.map(({ path: _path, ...warning }) => warning));
  if (unknownCount > 0) {
    gaps.push({
      code: 'ACTOR_UNKNOWN',
      ...worded(
        '{count, plural, one {# revision has} other {# revisions have}} no known actor. Another plugin or dashboard can change a task and leave no record here, and so can an agent whose log is missing.',
        { count: unknownCount },
      ),
    });
  }
  for (const { actorId, path, tool } of openWrites) {
    const values = { name: nameOf(actorId), path: path ?? tool };
    gaps.push({
      code: 'WRITE_UNCONFIRMED',
      ...worded(
        '{name} began to write {path}, and the log has no result. The write may have happened.',
        values,
      ),
    });
  }
  gaps.push({
    code: 'WRITES_UNSEEN',
    ...worded(
      'The writes shown are a lower bound. Shell commands ({count} here), MCP tools and other sessions in the workspace can write unseen.',
      { count: commands.length },
    ),
  });
  return gaps;
}
