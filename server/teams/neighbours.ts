/** The other sessions at work in a Team's workspace, which share its files and know nothing of its board. */
import { relative } from 'pathe';
import { firstBy, sortBy, unique, uniqueBy } from 'remeda';
import { reachesInto, translateScopes } from '@/lib/audit/folders';
import { Workspace } from '@/lib/audit/workspace';
import type { JournalEntry } from '@/lib/team/actions';
import { isAbandoned } from '@/lib/team/attention';
import type { Receipt } from '@/lib/session/events';
import { leadsTeam } from '@/lib/session/fold';
import type { Contact, Member } from '@/lib/team/model';
import type { ForeignClaim } from '@/lib/team/scopes';
import type { Check, Work } from '@/lib/session/work';
import type { AssembledTeam } from './assemble-team';
import type { TeamHub } from './hub';
import { isAbove } from './nearby';

export interface Neighbour {
  id: string;
  title: string;
  isTeam: boolean;
  link: Contact;
  /** Its own agent. */
  agent: Member;
  /** Newest first, its subagents' too. `taskIds` are our tasks that were running in that scope at the time. */
  writes: { path: string; time: number; taskIds: string[] }[];
  lastCheck?: Check;
  said: Work['said'];
  notes: { id: string; time: number; text: string; receipt: Receipt | 'unconfirmed' }[];
}

const LISTED_NEIGHBOURS = 20;
const LISTED_WRITES = 8;

export async function neighboursOf(
  hub: TeamHub,
  team: AssembledTeam,
  journal: JournalEntry[],
): Promise<{ neighbours: Neighbour[]; total: number }> {
  // A session above may have written here through a subagent alone.
  const unread = hub
    .nearby(team)
    .filter((other) => isAbove(other, team) && other.sessions.some(({ log }) => !log.opened));
  await Promise.all(unread.map(({ record }) => hub.openSession(record.id)));
  const all = sortBy(hub.sameWorkspace(team), [({ record }) => record.updatedAt, 'desc']);
  const opened = await Promise.all(
    all.slice(0, LISTED_NEIGHBOURS).map(({ record }) => hub.openSession(record.id)),
  );
  return {
    neighbours: opened.flatMap((other) => (other ? describe(other, team, journal) : [])),
    total: all.length,
  };
}

export function foreignClaims(hub: TeamHub, team: AssembledTeam): ForeignClaim[] {
  // A claim on the whole workspace has no path of its own, so it is laid on each top folder that is declared here.
  const tops = unique(
    team.record.tasks.flatMap(({ writeScopes }) => writeScopes.map((scope) => scope.split('/')[0] ?? scope)),
  );
  return hub
    .nearby(team)
    .filter(({ record }) => !isAbandoned(record, Date.now()))
    .flatMap(({ record: { id: teamId, title: teamTitle, tasks, cwd } }) =>
      tasks
        .filter(({ status }) => status === 'in_progress')
        .flatMap(({ id: taskId, writeScopes }) =>
          unique(translateScopes(writeScopes, cwd, team.record.cwd).flatMap((scope) => scope || tops)).map(
            (scope) => ({ teamId, teamTitle, taskId, scope }),
          ),
        ),
    );
}

function describe(other: AssembledTeam, ours: AssembledTeam, journal: JournalEntry[]): Neighbour {
  const { record, lead, sessions } = other;
  const root = ours.record.cwd ?? '/';
  const workspace = new Workspace(root);
  const running = ours.record.tasks.filter(({ status }) => status === 'in_progress');
  const written = sessions.flatMap(({ state }) => state.work.writes);
  const newestFirst = sortBy(
    isAbove(other, ours) ? written.filter(({ path }) => reachesInto(root, [path])) : written,
    [({ time }) => time, 'desc'],
  );
  const writes = uniqueBy(newestFirst, ({ path }) => path).map(({ path: absolute, time }) => {
    const place = workspace.locate(workspace.resolve(absolute));
    const path = place.worktree === undefined ? place.path : relative(root, absolute);
    const wasRunning = (id: string): boolean =>
      ours.lead.state.revisions.get(id)?.findLast((revision) => revision.time <= time)?.task.status ===
      'in_progress';
    const hit = running.filter((task) => workspace.claims(task, path) && wasRunning(task.id));
    return { path, time, taskIds: hit.map(({ id }) => id) };
  });
  const notes = journal.flatMap(({ id, time, action, outcome }): Neighbour['notes'] => {
    if (action.kind !== 'note' || action.sessionId !== record.id || outcome.status === 'refused') return [];
    const logged = lead.state.messages.get(id);
    const receipt = logged?.receipt ?? (outcome.status === 'applied' ? 'in-inbox' : 'unconfirmed');
    return [{ id, time, text: action.text.slice(action.text.indexOf('\n') + 1), receipt }];
  });
  return {
    id: record.id,
    title: record.title,
    isTeam: leadsTeam(lead.state),
    link: record.link,
    agent: record.members[0] as Member,
    writes: writes.filter(({ taskIds }, index) => index < LISTED_WRITES || taskIds.length > 0),
    lastCheck: firstBy(
      sessions.flatMap(({ state }) => state.work.lastCheck ?? []),
      [({ time }) => time, 'desc'],
    ),
    said: lead.state.work.said,
    notes,
  };
}
