/** Puts one Team together from its members' logs and from what its bridge reports. */

import { worded } from '@/lib/i18n/translate';
import { UNTITLED } from '@/lib/team/describe';
import { mergeReviews } from '@/lib/team/judge-verdicts';
import { memberName } from '@/lib/team/members';
import type { AuditDigest, DatedTask, TeamRecord, Warning } from '@/lib/team/model';
import { buildRoster, MAX_TREE_DEPTH, membershipOf, type Roster } from '@/lib/team/roster';
import type { Reviews } from '@/lib/team/verdicts';
import type { Records } from '@/server/records/records';
import { warningsAbout, WRITE_GRACE_MS } from '@/server/sources/log-warnings';
import type { IndexedSession, SessionIndex } from '@/server/sources/session-index';
import { reviewedTasks } from './reviewed-tasks';
import { withOrders } from './task-orders';

export interface AssembledTeam {
  record: TeamRecord;
  lead: IndexedSession;
  /** The members' logs that were found, the Lead's first. */
  sessions: IndexedSession[];
  /** Those stored here, and those of the bundle that it was opened from. */
  reviews: Reviews;
  /** Gives any revision of a task the owner's name that dsh would report. */
  nameOwner: (task: DatedTask) => DatedTask;
}

/** A task that has not changed stays the same object, so that an update need not compare its fields. */
const namedTasks = new WeakMap<DatedTask, DatedTask>();

export function assembleTeam(
  lead: IndexedSession,
  index: SessionIndex,
  records: Records,
  digest?: AuditDigest,
): AssembledTeam {
  const { settings } = records;
  const { state, source } = lead;
  const { id, cwd, createdAt } = state.header;
  const { contact, presence } = source.reach(id);
  const lookup = {
    get(memberId: string): IndexedSession | undefined {
      const session = index.get(memberId, lead);
      return session?.log.opened ? session : undefined;
    },
    childIdsOf: (parentId: string): string[] => index.childIdsOf(parentId, lead),
  };
  const roster = buildRoster(lead, lookup, presence);
  const sessions = [lead, ...roster.members.slice(1).flatMap((member) => index.get(member.id, lead) ?? [])];

  const tasks = [...state.tasks.values()].filter((task) => task.status !== 'deleted');
  const membership = membershipOf(state, presence);
  const isRoster = membership === 'roster';
  // A roster names an owner when it is asked. A tree stores the name with the task.
  function nameOwner(task: DatedTask): DatedTask {
    if (!isRoster || task.ownerId === undefined) return task;
    const ownerName = task.ownerId === id ? 'lead' : state.roster.get(task.ownerId)?.name;
    const known = namedTasks.get(task);
    const named = known && known.ownerName === ownerName ? known : { ...task, ownerName };
    namedTasks.set(task, named);
    return named;
  }
  const { bundle } = lead.log.found;
  const reviews = mergeReviews(records.verdicts.of(id), bundle?.reviews);
  const warnings = [
    ...sessions.flatMap(({ log }) => warningsAbout(log)),
    ...rosterWarnings(lead, roster, new Set(sessions.map((session) => session.state.header.id))),
    ...staleFileWarning(lead),
  ];
  // What was wrong with the logs that a bundle was made from is wrong with the bundle.
  const carried = bundle?.warnings ?? [];
  const record: TeamRecord = {
    id,
    title: state.title ?? UNTITLED,
    cwd,
    createdAt,
    updatedAt: sessions.reduce((latest, { lastEventAt }) => Math.max(latest, lastEventAt), 0),
    membership,
    enabled: isRoster || (state.teamMode ?? state.tasks.size > 0),
    archived: source.archivedIds.has(id),
    forked: state.header.inheritsUntil !== 0,
    link: contact,
    warnings: [...carried, ...warnings.filter(({ code }) => !carried.some((one) => one.code === code))],
    findings: digest?.findings,
    thresholds: settings.thresholds,
    snoozes: settings.snoozesOf(id),
    members: roster.members,
    tasks: withOrders(
      reviewedTasks(tasks.map(nameOwner), state, reviews, digest),
      state,
      records.orders.of(id),
    ),
  };
  return { record, lead, sessions, reviews, nameOwner };
}

function rosterWarnings(lead: IndexedSession, roster: Roster, foundIds: Set<string>): Warning[] {
  const { path } = lead.log.found;
  const missing = roster.expectedLogs
    // A member that dsh has only just started may not have written its log yet.
    .filter(({ member, since }) => !foundIds.has(member.id) && Math.abs(Date.now() - since) > WRITE_GRACE_MS)
    .map(({ member }) => `${memberName(member)} (${member.id})`);
  const warnings: Warning[] = [];
  if (missing.length > 0) {
    const words = worded(
      '{path} names members whose logs were not found: {members}. The board is complete, but their models, activity, messages and own subagents are unknown. Open the whole sessions folder, or an export that includes descendants.',
      { path, members: missing.join(', ') },
    );
    warnings.push({ code: 'MEMBER_LOG_MISSING', ...words, path });
  }
  if (roster.tooDeep) {
    const words = worded(
      '{path} leads a subagent tree over {depth} levels deep. The deeper members are left out, and the board is complete.',
      { path, depth: MAX_TREE_DEPTH },
    );
    warnings.push({ code: 'LIMIT_EXCEEDED', ...words, path });
  }
  return warnings;
}

function staleFileWarning({ log, source }: IndexedSession): Warning[] {
  const path = source.sqliteStore;
  if (!path || (source.hasBridge && log.found.location.kind === 'bridge')) return [];
  const words = worded(
    'This home keeps its sessions in {path}, which only the bridge can read. The Team is shown as it was last seen, and may be out of date. Start dsh with the bridge connected.',
    { path },
  );
  return [{ code: 'STORE_SQLITE', ...words, path }];
}
