/** The routers on real files and with no HTTP server, for Vitest. */
import { Actions } from '@/server/actions/actions';
import { Alerts } from '@/server/alerts/alerts';
import { accessOf } from '@/server/auth/access';
import { OpenerCodes } from '@/server/auth/opener-codes';
import { teamToken } from '@/server/auth/team-links';
import type { Records } from '@/server/records/records';
import { DigestKeeper } from '@/server/review/digest-keeper';
import { appRouter } from '@/server/routers/app';
import type { Runtime } from '@/server/runtime';
import { DroppedFiles } from '@/server/teams/dropped-files';
import { TeamFeeds } from '@/server/teams/team-feeds';
import { TeamListing } from '@/server/teams/team-listing';
import { textOfBundle } from './bundles';
import { auditorOf, hubOn } from './hub';

type Caller = ReturnType<typeof appRouter.createCaller>;

/** `guest` has a link to the Team `teamId` alone. */
export async function callersOn(
  path: string,
  records: Records,
  teamId = 'lead',
): Promise<Record<'lead' | 'reviewer' | 'guest', Caller> & { runtime: Runtime }> {
  const hub = await hubOn([path], { records });
  const auditor = auditorOf(hub, records);
  const keys = { tokens: { lead: 'lead', reviewer: 'reviewer' }, teamLinks: new Map([[teamId, 'salt']]) };
  const listing = new TeamListing(hub);
  const runtime = {
    ...keys,
    hub,
    records,
    feeds: new TeamFeeds(hub),
    listing,
    alerts: new Alerts(hub, listing, records),
    auditor,
    digests: new DigestKeeper(hub, auditor),
    actions: new Actions(hub, records.journal),
    droppedFiles: new DroppedFiles(hub, records.verdicts),
    openerCodes: new OpenerCodes(),
  };
  function callerWith(token = ''): Caller {
    const headers = new Headers({ authorization: `Bearer ${token}` });
    const access = accessOf(headers, keys);
    return appRouter.createCaller({ ...runtime, access, headers });
  }
  return {
    runtime,
    lead: callerWith('lead'),
    reviewer: callerWith('reviewer'),
    guest: callerWith(teamToken(keys, teamId)),
  };
}

/** Everything that a reader can ask about a Team and its first task, by procedure. */
export async function readEverything(api: Caller, teamId = 'lead'): Promise<Record<string, unknown>> {
  const [team, task] = [{ teamId }, { teamId, taskId: 'task-1' }];
  const report = (format: 'md' | 'html' | 'csv' | 'json'): Promise<unknown> =>
    api.audit.report({ teamId, format, diffs: true });
  return {
    'session.get': await api.session.get(),
    'teams.list': await api.teams.list(),
    'teams.poll': await api.teams.poll({}),
    'teams.watch': await firstOf(await api.teams.watch({})),
    'team.watch': await firstOf(await api.team.watch(team)),
    'team.poll': await api.team.poll(team),
    'team.record': await api.team.record(team),
    'team.messages': await api.team.messages(team),
    'team.journal': await api.team.journal(team),
    'team.foreignClaims': await api.team.foreignClaims(team),
    'task.revisions': await api.task.revisions(task),
    'audit.get': await api.audit.get(team),
    'audit.task': [await api.audit.task(task), await api.audit.task(team)],
    'audit.teamFiles': await api.audit.teamFiles(team),
    'audit.bundle': await textOfBundle(Buffer.from((await api.audit.bundle(team)).base64, 'base64')),
    'audit.timeline': await api.audit.timeline(team),
    'audit.report md': await report('md'),
    'audit.report html': await report('html'),
    'audit.report csv': await report('csv'),
    'audit.report json': await report('json'),
  };
}

async function firstOf(stream: AsyncIterable<unknown>): Promise<unknown> {
  for await (const update of stream) return update;
}

/** The names of the answers that hold `text`. */
export function answersWith(answers: Record<string, unknown>, text: string): string[] {
  return Object.keys(answers).filter((name) => JSON.stringify(answers[name]).includes(text));
}
