/** Rebuilds the member tree from the Lead's log and its descendants' logs. */
import { firstBy, omit } from 'remeda';
import type { CatalogEntry, ModelChoice } from '@/lib/session/events';
import type { SessionState } from '@/lib/session/fold';
import type { Member, Membership, MemberStatus } from './model';
import { waitingOf, type Answerable } from './waiting';

export const MAX_TREE_DEPTH = 64;

export interface LoggedSession {
  state: SessionState;
  lastEventAt: number;
}

/** The logs that a Team's members can be found in. */
export interface SessionLookup {
  get: (id: string) => LoggedSession | undefined;
  /** The sessions whose header names `id` as their parent, oldest first. */
  childIdsOf: (id: string) => string[];
}

/** What the dsh that has the Lead loaded says right now. */
export interface Presence {
  membership?: Membership;
  agents: ReadonlyMap<string, 'running' | 'idle'>;
  /** The Lead's open requests. */
  answerable?: Answerable[];
}

export interface Roster {
  /** The Lead first, then each member before its own children. */
  members: Member[];
  /** Members that should have a log of their own, and since when. */
  expectedLogs: { member: Member; since: number }[];
  tooDeep: boolean;
}

export function membershipOf(lead: SessionState, presence?: Presence): Membership {
  if (presence?.membership) return presence.membership;
  if (lead.teamMode !== undefined || [...lead.catalog.values()].some((entry) => entry.name)) return 'tree';
  // A tree whose Team mode is on by default logs no mode, but its owners give it away.
  const ownedFromTree = [...lead.tasks.values()].some(
    ({ ownerId, ownerName }) =>
      ownerName !== undefined ||
      (ownerId !== undefined && ownerId !== lead.header.id && !lead.roster.has(ownerId)),
  );
  return ownedFromTree ? 'tree' : 'roster';
}

export function buildRoster(lead: LoggedSession, sessions: SessionLookup, presence?: Presence): Roster {
  const leadId = lead.state.header.id;
  const membership = membershipOf(lead.state, presence);
  const roster: Roster = { members: [], expectedLogs: [], tooDeep: false };
  const visited = new Set([leadId]);
  const statusOf = (id: string): MemberStatus =>
    presence ? (presence.agents.get(id) ?? 'inactive') : 'unknown';

  function describeChild(
    id: string,
    parent: Member,
    entry?: CatalogEntry & { asked?: ModelChoice },
    session?: LoggedSession,
  ): Member {
    const descriptor = session?.state.descriptor;
    const listed = parent.role === 'lead' ? lead.state.roster.get(id) : undefined;
    const shared = {
      id,
      parentId: parent.id,
      depth: parent.depth + 1,
      ...activityOf(session),
      // A roster's descriptor names the Lead's model, whichever a person has chosen for the teammate.
      asked: unmetRequest(entry?.asked, session?.state, listed === undefined),
    };
    const label = entry?.label ?? descriptor?.label;
    if (membership === 'roster') {
      return {
        ...shared,
        name: listed?.name ?? null,
        role: listed ? 'teammate' : 'subagent',
        label: listed?.description ?? label,
        assignable: listed?.phase === 'active',
        status: listed && listed.phase !== 'active' ? listed.phase : statusOf(id),
        error: listed?.error,
      };
    }
    const mode = entry && entry.mode !== 'unknown' ? entry.mode : descriptor?.mode;
    return {
      ...shared,
      name: pathName(parent, entry?.name),
      role: mode === 'continuable' ? 'teammate' : 'subagent',
      // A name from the old roster grants nothing, but it is what people knew this member by.
      label: listed ? `${listed.name}: ${listed.description}` : label,
      assignable: mode === 'continuable',
      // Another runtime runs an external child, so dsh's agent list says nothing about it.
      status: mode === 'external' ? 'unknown' : statusOf(id),
    };
  }

  function visit(member: Member, state?: SessionState): void {
    roster.members.push(member);
    const childIds = new Set([
      ...(member.role === 'lead' && membership === 'roster' ? lead.state.roster.keys() : []),
      ...(state?.catalog.keys() ?? []),
      ...sessions.childIdsOf(member.id),
    ]);
    for (const id of childIds) {
      if (visited.has(id)) continue;
      if (member.depth >= MAX_TREE_DEPTH) {
        roster.tooDeep = true;
        return;
      }
      visited.add(id);
      const entry = state?.catalog.get(id);
      const session = entry?.mode === 'external' ? undefined : sessions.get(id);
      const child = describeChild(id, member, entry, session);
      const neverStarted = child.status === 'provisioning' || child.status === 'failed';
      if (entry?.mode !== 'external' && !neverStarted)
        roster.expectedLogs.push({ member: child, since: entry?.time ?? 0 });
      visit(child, session?.state);
    }
  }

  const status = statusOf(leadId);
  const waiting = waitingOf(lead.state.work, presence?.answerable);
  visit(
    {
      id: leadId,
      name: 'lead',
      role: 'lead',
      depth: 0,
      assignable: true,
      status,
      ...activityOf(lead),
      waiting,
    },
    lead.state,
  );
  return roster;
}

/** A path leaves out the Lead, and exists only if every link of it has a name. */
function pathName(parent: Member, name?: string): string | null {
  if (name === undefined || parent.name === null) return null;
  return parent.role === 'lead' ? name : `${parent.name}/${name}`;
}

function activityOf(session?: LoggedSession): Partial<Member> {
  if (!session) return {};
  const { modelChoice, descriptor, lastTurn, lastFailure, work } = session.state;
  const { retrying, spending, contextUsed: used, contextWindow: window } = work.vitals;
  const repeated = firstBy(work.repeats, [({ count }) => count, 'desc']);
  const choice = modelChoice ?? descriptor;
  return {
    model: choice?.model,
    reasoningEffort: choice?.reasoningEffort,
    lastTurn,
    lastActivityAt: session.lastEventAt,
    lastActedAt: work.lastActedAt,
    lastFailure,
    tool: work.calls.open.at(-1)?.tool,
    about: work.calls.open.at(-1)?.about,
    repeating: repeated && repeated.count > 1 ? omit(repeated, ['signature', 'callsSince']) : undefined,
    retrying,
    tokens: work.tokens,
    spending: spending.length > 0 ? spending : undefined,
    context: used === undefined || window === undefined ? undefined : { used, window },
    modelUnconfirmed: (choice && !modelChoice) || undefined,
    lastWords:
      lastTurn?.outcome === 'completed' && work.said.at(-1)?.by === 'agent' ? work.lastSaid : undefined,
    waiting: waitingOf(work),
  };
}

/** A descriptor records the parent's default effort as if it were chosen, so only the call shows a real request. */
function unmetRequest(
  called: ModelChoice | undefined,
  child: SessionState | undefined,
  trustsDescriptor: boolean,
): ModelChoice | undefined {
  const used = child?.modelChoice;
  const asked = {
    model: called?.model ?? (trustsDescriptor ? child?.descriptor?.model : undefined),
    reasoningEffort: called?.reasoningEffort,
  };
  const differs = (field: keyof ModelChoice): boolean =>
    asked[field] !== undefined && asked[field] !== used?.[field];
  return used && (differs('model') || differs('reasoningEffort')) ? asked : undefined;
}
