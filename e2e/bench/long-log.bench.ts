/** A Lead's log of 105 MB, in two shapes: its first open beside dsh's loader, the same after a restart, and one append. */
import assert from 'node:assert/strict';
import { mkdirSync, renameSync, rmSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { range, sumBy } from 'remeda';
import { startDashboard, type Dashboard } from '@/rig/dashboard';
import { Dsh } from '@/rig/dsh';
import { apiOf, teamOf } from '../support/api';
import { GeneratedSession, logPathOf, type SessionPlan } from '../support/generated-session';
import { writeFiles } from '../support/logs';
import { makeScratchFolder } from '../support/rig';
import { appenderFor, prepareEdits, type Appender } from './appends';
import { compressFrames, inMs, median, settled, withGrowth } from './reading-tools';
import type { Result } from './result';

const ROUNDS = 3;
const APPENDS = 200;
/** How much slower an append to the long log may be, and still count as independent of its size. */
const APPEND_TOLERANCE = 1.25;

const planOf = (id: string, shape: SessionPlan['shape'] = 'streamed'): SessionPlan => ({
  id,
  cwd: '/srv/app',
  seed: 7,
  createdAt: Date.UTC(2026, 0),
  teammateIds: [],
  shape,
});
const SHORT = planOf('session-short');

interface Open {
  ms: number;
  megabytes: number;
}

export async function measure(): Promise<Result[]> {
  const folder = await makeScratchFolder();
  const dsh = await Dsh.create(join(folder, 'home'));
  try {
    await dsh.start();
    const streamed = await GeneratedSession.of(planOf('session-streamed'), 18_000);
    const plain = await GeneratedSession.of(planOf('session-plain', 'plain'), 14_700);
    const short = await GeneratedSession.of(SHORT, 20);
    // An update costs more on a larger board, so both logs have the same number of tasks.
    short.addTasks(streamed.taskCount - short.taskCount);
    await store(dsh, short);
    const onPlain = await measureOpens(dsh, folder, plain, 'long reasoning and plain reads');
    // Left in the home, it would be read at each start, and warm the reader up for the other.
    rmSync(dirname(join(dsh.home, logPathOf(plain.plan))), { recursive: true });
    return [
      ...onPlain,
      ...(await measureOpens(dsh, folder, streamed, 'streamed replies')),
      await measureAppends(dsh, streamed, short),
      await measureFeed(dsh, streamed),
    ];
  } finally {
    await dsh.stop('SIGKILL');
    rmSync(folder, { recursive: true, force: true, maxRetries: 5 });
  }
}

async function store(dsh: Dsh, { plan, frames }: GeneratedSession): Promise<void> {
  writeFiles(dsh.home, { [logPathOf(plan)]: Buffer.concat(await compressFrames(dsh, frames)) });
}

async function measureOpens(
  dsh: Dsh,
  folder: string,
  long: GeneratedSession,
  shape: string,
): Promise<Result[]> {
  await store(dsh, long);
  const rounds: Record<'peer' | 'first' | 'cached', Open>[] = [];
  for (const round of range(0, ROUNDS)) {
    const peer = await openInDsh(dsh, long);
    const dataDir = join(folder, `data-${long.plan.id}-${round}`);
    const first = await openInDashboard(dsh.home, dataDir, long);
    rounds.push({ peer, first, cached: await openInDashboard(dsh.home, dataDir, long) });
  }
  const compare = (work: string, ours: 'first' | 'cached', unit: keyof Open, most: number): Result => {
    const show = (value: number): string => (unit === 'ms' ? inMs(value) : `${Math.round(value)} MB`);
    const own = median(rounds.map((round) => round[ours][unit]));
    const peer = median(rounds.map((round) => round.peer[unit]));
    const measured = `${show(own)}, ${(own / peer).toFixed(2)}x`;
    return { work, target: `at most ${most}x`, measured, peer: show(peer), met: own <= most * peer };
  };
  const log = `${Math.round(sumBy(long.frames, (text) => Buffer.byteLength(text)) / 1e6)} MB of ${shape}`;
  return [
    compare(`First open of ${log}: time`, 'first', 'ms', 0.7),
    compare(`First open of ${log}: growth in memory`, 'first', 'megabytes', 0.5),
    compare('The same after a restart: time', 'cached', 'ms', 0.1),
    compare('The same after a restart: growth in memory', 'cached', 'megabytes', 0.1),
  ];
}

/** In a fresh process, because dsh keeps what it has loaded. */
async function openInDsh(dsh: Dsh, long: GeneratedSession): Promise<Open> {
  await dsh.stop('SIGKILL');
  await dsh.start();
  await dsh.rig.loadStored(SHORT.id);
  await settled(dsh.pid);
  const [{ events, ms }, megabytes] = await withGrowth(dsh.pid, () => dsh.rig.loadStored(long.plan.id));
  assert.equal(events, long.eventCount);
  return { ms, megabytes };
}

/** The log is kept out of the home until the dashboard has started, so that none of the reading goes untimed. */
async function openInDashboard(home: string, dataDir: string, long: GeneratedSession): Promise<Open> {
  const session = dirname(join(home, logPathOf(long.plan)));
  const aside = join(home, 'aside', long.plan.id);
  mkdirSync(dirname(aside), { recursive: true });
  renameSync(session, aside);
  const dashboard = await startDashboard(home, ['--port', '0', '--data-dir', dataDir]);
  try {
    const api = apiOf(dashboard);
    await teamOf(api, SHORT.id);
    await settled(dashboard.process.pid);
    const [ms, megabytes] = await withGrowth(dashboard.process.pid, async () => {
      const started = performance.now();
      renameSync(aside, session);
      assert.equal((await teamOf(api, long.plan.id))?.tasks.length, long.taskCount);
      return performance.now() - started;
    });
    return { ms, megabytes };
  } finally {
    await dashboard.stop();
  }
}

async function follow(
  dsh: Dsh,
  dashboard: Dashboard,
  session: GeneratedSession,
): Promise<{ edits: Buffer[]; appender: Appender; times: number[] }> {
  const edits = await prepareEdits(dsh, session, APPENDS);
  return {
    edits,
    appender: await appenderFor(dashboard, session.plan.id, join(dsh.home, logPathOf(session.plan))),
    times: [],
  };
}

async function measureAppends(dsh: Dsh, long: GeneratedSession, short: GeneratedSession): Promise<Result> {
  const dashboard = await startDashboard(dsh.home, ['--port', '0']);
  try {
    const toLong = await follow(dsh, dashboard, long);
    const toShort = await follow(dsh, dashboard, short);
    await settled(dashboard.process.pid);
    for (const index of range(0, APPENDS))
      for (const { edits, appender, times } of [toLong, toShort])
        times.push(await appender.append(edits[index] as Buffer));
    for (const { appender } of [toLong, toShort]) appender.stop();
    const [onLong, onShort] = [median(toLong.times), median(toShort.times)];
    return {
      work: 'One append to that log, until a subscriber has it',
      target: 'independent of the log’s size',
      measured: `${inMs(onLong)}; ${inMs(onShort)} on a short log`,
      met: onLong <= APPEND_TOLERANCE * onShort,
    };
  } finally {
    await dashboard.stop();
  }
}

async function measureFeed(dsh: Dsh, { plan: { id } }: GeneratedSession): Promise<Result> {
  const dashboard = await startDashboard(dsh.home, ['--port', '0']);
  try {
    const api = apiOf(dashboard);
    await api.teams.audit.mutate({ teamId: id });
    await settled(dashboard.process.pid);
    const times: number[] = [];
    for (let cursor: number | undefined; times.length <= APPENDS;) {
      const started = performance.now();
      cursor = (await api.member.feed.query({ teamId: id, memberId: id, cursor })).nextCursor;
      times.push(performance.now() - started);
    }
    const [first = NaN, ...later] = times;
    return {
      work: 'A page of the member’s feed from that log',
      target: 'median under 50 ms',
      measured: `median ${inMs(median(later))}, and ${inMs(first)} for the first`,
      met: median(later) < 50,
    };
  } finally {
    await dashboard.stop();
  }
}
