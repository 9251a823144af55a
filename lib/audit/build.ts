/** Puts one Team's audit together from its logs, its recording and the journal. */
import { pick, unique } from 'remeda';
import { BY_STANDING_ORDER, withoutPreamble } from '@/lib/team/actions';
import type { TeamMessage } from '@/lib/session/inbox';
import { judgeVerdicts } from '@/lib/team/judge-verdicts';
import { memberName, nameOf as nameIn } from '@/lib/team/members';
import type { Member, TeamRecord } from '@/lib/team/model';
import { MINUTE_MS } from '@/lib/team/thresholds';
import { asOfTime, type JudgedVerdict, type Reviews } from '@/lib/team/verdicts';
import { auditedTasks } from './audited-tasks';
import { leadLogEndsEarly, ownersCutShort } from './cut-logs';
import { instantOf, type LoggedWrite } from './deeds';
import { EvidenceGatherer } from './evidence';
import { findFindings } from './findings';
import { gapsOf } from './gaps';
import { buildHistory, type HistorySources } from './history';
import { Memo } from './memo';
import type { Audit, AuditMember, AuditMessage, Finding, Write } from './model';
import { atWork, neighbourhoodOf, withCarried, type Carried, type Neighbour } from './neighbours';
import { changeFinder } from './overtaken';
import { Past } from './past';
import { recordedWork, RecordedWorkMemory, type RecordedWork } from './recorded/recorded-work';
import type { Recording } from './recorded/recording';
import { identified, withWaivers } from './waivers';
import { Workspace } from './workspace';
import { withAnswerers } from './operator';

export interface AuditSources extends Omit<HistorySources, 'leadId'> {
  record: Omit<TeamRecord, 'tasks'>;
  isTree: boolean;
  messages: readonly TeamMessage[];
  neighbours: readonly Neighbour[];
  /** In a bundle, in place of the neighbours. */
  carried?: Carried;
  reviews: Reviews;
  recording?: Recording;
}

export interface BuiltAudit {
  audit: Audit;
  /** The same with no content of files. A here-document is that as much as a diff is. */
  withoutContent: Audit;
  /** In the order of the audit's `writes`. */
  loggedWrites: LoggedWrite[];
  recorded?: RecordedWork;
  changedSince: ReturnType<typeof changeFinder>;
}

/** What one audit of a Team hands on to the next. It saves time, and never changes the result. */
export class AuditMemory {
  readonly own = new EvidenceGatherer();
  readonly beside = new EvidenceGatherer();
  readonly recorded = new RecordedWorkMemory();
  readonly taskFindings = new Memo<Finding[]>();
}

export function buildAudit(sources: AuditSources, memory: AuditMemory): BuiltAudit {
  const { record, ledgers, recording, reviews, carried } = sources;
  const { id: leadId, cwd } = record;
  const members = record.members.map((member) => auditMember(member, record));
  const nameOf = (id: string): string => nameIn(members, id);

  const { revisions, attempts } = buildHistory({ ...sources, leadId });
  const runningIds = new Set(record.members.flatMap(({ id, status }) => (status === 'running' ? id : [])));
  const cutIds = ownersCutShort(ledgers, revisions).filter((id) => !runningIds.has(id));
  const unseenIds = new Set([...sources.unseenIds, ...cutIds]);
  const past = new Past(revisions, members, sources.isTree);
  const workspace = new Workspace(cwd);
  const roots = ledgers.get(leadId)?.roots ?? [];
  const evidence = memory.own.gather({ workspace, past, ledgers, roots });
  const stoppedAfterMs = record.thresholds.abandoned * MINUTE_MS;
  const neighbourhood = neighbourhoodOf(sources.neighbours, cwd, stoppedAfterMs, memory.beside);
  const neighbours = neighbourhood.ledgers;
  const formedAt = revisions[0]?.time ?? Infinity;
  const recorded =
    recording &&
    recordedWork({ workspace, past, ledgers, roots, recording, neighbours }, formedAt, memory.recorded);
  const marked = <T extends Write>(write: T, isShell: boolean): T =>
    recorded?.replaces(write, isShell) ? { ...write, recorded: true } : write;
  const messages = sources.messages.map((message) => auditMessage(message, past));
  const tasks = auditedTasks(ledgers, unseenIds, past, evidence, messages);
  const found = findFindings(
    {
      leadId,
      workspace,
      past,
      nameOf,
      tasks,
      evidence,
      recorded,
      neighbourhood,
      wasAtWork: atWork(ledgers, revisions, stoppedAfterMs),
      runningIds,
    },
    memory.taskFindings,
  );
  const findings = withCarried(
    found.map((finding) => identified(finding, (id) => ledgers.has(id))),
    carried,
  );
  const changedSince = changeFinder({
    logged: evidence.changes.concat(neighbourhood.changes),
    sweeps: evidence.sweeps.concat(neighbourhood.sweeps),
    recorded,
    findings,
  });
  const audit: Audit = {
    ...pick(record, ['id', 'title', 'cwd', 'updatedAt']),
    asOf: Math.max(
      record.updatedAt,
      recording?.snapshots.at(-1)?.to ?? 0,
      carried?.asOf ?? neighbourhood.changedAt,
    ),
    members,
    tasks,
    revisions,
    attempts,
    holdings: past.holdings,
    writes: evidence.writes.map(({ write }) => marked(write, false)),
    shellWrites: evidence.shellWrites.map((write) => marked(write, true)),
    recording: !recorded ? 'none' : recorded.missed.length > 0 ? 'partial' : 'whole',
    changes: recorded?.changes ?? [],
    teamChanges: recorded?.teamChanges ?? [],
    gitEvents: recorded?.gitEvents ?? [],
    ...pick(evidence, ['commands', 'toolErrors']),
    approvals: withAnswerers(evidence.approvals, sources.journal, leadId),
    messages,
    ...withWaivers(findings, reviews),
    // Notes to neighbours are the Lead's own business.
    operatorActions: sources.journal.filter(
      ({ action }) => !('sessionId' in action) || action.sessionId === leadId,
    ),
    verdicts: judgeVerdicts(
      reviews,
      (taskId) => past.revisionsOf.get(taskId),
      (verdict) => carried?.changedSince[verdict.id] ?? changedSince(verdict.taskId, asOfTime(verdict)),
    ),
    gaps: gapsOf({
      warnings: record.warnings,
      unseenIds,
      unread: evidence.unread,
      isLeadLogCut:
        !sources.unseenIds.has(leadId) &&
        leadLogEndsEarly(ledgers.values(), (id) => sources.revisions.get(id)?.length),
      unknownActorCount: revisions.filter(({ actor }) => actor.kind === 'unknown').length,
      commandCount: evidence.commands.length,
      recorded: recorded && { missedCount: recorded.missed.length, causes: recorded.recording.gaps },
      nameOf,
    }),
  };
  const bareTexts = new Map(evidence.bareCommands.map(({ source, text }) => [source, text]));
  const commands = audit.commands.map((run) => {
    const command = bareTexts.get(run.source);
    return command === undefined ? run : { ...run, command };
  });
  const withoutContent = { ...audit, commands, verdicts: audit.verdicts.map(withoutQuotes) };
  return { audit, withoutContent, loggedWrites: evidence.writes, recorded, changedSince };
}

function withoutQuotes(verdict: JudgedVerdict): JudgedVerdict {
  return { ...verdict, comments: verdict.comments?.map(({ quote: _quote, ...comment }) => comment) };
}

/** A subagent with no name goes by its label, which alone would read like a sentence and not like an actor. */
function auditMember(member: Member, { members }: AuditSources['record']): AuditMember {
  const { name, parentId } = member;
  const label =
    name === null && parentId !== undefined
      ? `${nameIn(members, parentId)} › “${memberName(member)}”`
      : member.label;
  return { ...pick(member, ['id', 'name', 'role', 'parentId', 'depth']), label };
}

/** A message belongs to the tasks that it names, or if it names none, to those that its two ends held. */
function auditMessage(message: TeamMessage, past: Past): AuditMessage {
  const { id, senderId, targetId, time, receipt, fromOperator, journalled, log, seq } = message;
  const text = fromOperator ? withoutPreamble(message.text) : message.text;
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
        ? { kind: 'operator', ...(text.startsWith(BY_STANDING_ORDER) && { isStandingOrder: true }) }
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
