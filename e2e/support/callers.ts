/** The routers on real files and with no HTTP server, for Vitest. */
import { Actions } from '@/server/actions/actions';
import { Auditor } from '@/server/review/auditor';
import { accessOf } from '@/server/auth/access';
import { OpenerCodes } from '@/server/auth/opener-codes';
import { teamToken } from '@/server/auth/team-links';
import { logReader } from '@/server/logs/reader';
import type { Journal } from '@/server/records/journal';
import { appRouter } from '@/server/routers/app';
import { DroppedFiles } from '@/server/teams/dropped-files';
import { hubOn } from './hub';

type Caller = ReturnType<typeof appRouter.createCaller>;

/** `guest` has a link to the Team `teamId` alone. */
export async function callersOn(
  path: string,
  journal: Journal,
  teamId = 'lead',
): Promise<Record<'lead' | 'reviewer' | 'guest', Caller>> {
  const hub = await hubOn([path]);
  const keys = { tokens: { lead: 'lead', reviewer: 'reviewer' }, teamLinks: new Map([[teamId, 'salt']]) };
  const auditor = new Auditor(hub, logReader, journal, { diffs: true });
  const runtime = {
    ...keys,
    hub,
    journal,
    auditor,
    actions: new Actions(hub, journal),
    droppedFiles: new DroppedFiles(hub),
    openerCodes: new OpenerCodes(),
  };
  function callerWith(token = ''): Caller {
    const headers = new Headers({ authorization: `Bearer ${token}` });
    const access = accessOf(headers, keys);
    return appRouter.createCaller({ ...runtime, access, headers });
  }
  return {
    lead: callerWith('lead'),
    reviewer: callerWith('reviewer'),
    guest: callerWith(teamToken(keys, teamId)),
  };
}

/** Everything that a reader can ask about a Team and its first task, by procedure. */
export async function readEverything(api: Caller, teamId = 'lead'): Promise<Record<string, unknown>> {
  const [team, task] = [{ teamId }, { teamId, taskId: 'task-1' }];
  const stream = (await api.team.watch(team))[Symbol.asyncIterator]();
  const first: unknown = (await stream.next()).value;
  await stream.return?.();
  const report = (format: 'md' | 'html' | 'csv' | 'json'): Promise<unknown> =>
    api.audit.report({ teamId, format, diffs: true });
  return {
    'session.get': await api.session.get(),
    'teams.list': await api.teams.list(),
    'teams.poll': await api.teams.poll({}),
    'team.watch': first,
    'team.poll': await api.team.poll(team),
    'team.record': await api.team.record(team),
    'team.messages': await api.team.messages(team),
    'team.journal': await api.team.journal(team),
    'team.foreignClaims': await api.team.foreignClaims(team),
    'task.revisions': await api.task.revisions(task),
    'audit.get': await api.audit.get(team),
    'audit.task': [await api.audit.task(task), await api.audit.task(team)],
    'audit.timeline': await api.audit.timeline(team),
    'audit.report md': await report('md'),
    'audit.report html': await report('html'),
    'audit.report csv': await report('csv'),
    'audit.report json': await report('json'),
  };
}

/** The names of the answers that hold `text`. */
export function answersWith(answers: Record<string, unknown>, text: string): string[] {
  return Object.keys(answers).filter((name) => JSON.stringify(answers[name]).includes(text));
}
