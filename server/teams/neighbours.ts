/** The other sessions at work in a Team's workspace, which share its files and know nothing of its board. */
import { relative } from 'pathe';
import { firstBy, sortBy, uniqueBy } from 'remeda';
import type { JournalEntry } from '@/lib/team/actions';
import { isAbandoned } from '@/lib/team/attention';
import type { Receipt } from '@/lib/session/events';
import { leadsTeam } from '@/lib/session/fold';
import type { Contact, Member } from '@/lib/team/model';
import { covers } from '@/lib/paths';
import type { ForeignClaim } from '@/lib/team/scopes';
import type { Check, Work } from '@/lib/session/work';
import type { AssembledTeam } from './assemble-team';
import type { TeamHub } from './hub';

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
  return hub
    .sameWorkspace(team)
    .filter(({ record }) => !isAbandoned(record, Date.now()))
    .flatMap(({ record: { id: teamId, title: teamTitle, tasks } }) =>
      tasks
        .filter(({ status }) => status === 'in_progress')
        .flatMap(({ id: taskId, writeScopes }) =>
          writeScopes.map((scope) => ({ teamId, teamTitle, taskId, scope })),
        ),
    );
}

function describe(
  { record, lead, sessions }: AssembledTeam,
  ours: AssembledTeam,
  journal: JournalEntry[],
): Neighbour {
  const running = ours.record.tasks.filter(({ status }) => status === 'in_progress');
  const newestFirst = sortBy(
    sessions.flatMap(({ state }) => state.work.writes),
    [({ time }) => time, 'desc'],
  );
  const writes = uniqueBy(newestFirst, ({ path }) => path).map(({ path: absolute, time }) => {
    const path = relative(ours.record.cwd ?? '/', absolute);
    const wasRunning = (id: string): boolean =>
      ours.lead.state.revisions.get(id)?.findLast((revision) => revision.time <= time)?.task.status ===
      'in_progress';
    const hit = running.filter(
      ({ id, writeScopes }) => writeScopes.some((scope) => covers(scope, path)) && wasRunning(id),
    );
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
