/** A served audit at ten and a hundred times the usual size, and what it costs the other Teams. */
import assert from 'node:assert/strict';
import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { REPORT_FORMATS } from '@/lib/audit/formats';
import { startDashboard, type Dashboard } from '@/rig/dashboard';
import { apiOf, watchTeam } from '../support/api';
import { RecordedLogs } from '../support/busy-recording';
import { CALLS_PER_TASK, HABITS, playBusyTeam, type Habit } from '../support/busy-teams';
import { logText, rowsText, taskRow, writeFiles } from '../support/logs';
import { makeScratchFolder } from '../support/rig';
import { ScriptedLogs } from '../support/scripted-logs';
import { appenderFor } from './appends';
import { describeTimes } from './paint';
import { megabytesOf } from './reading-tools';
import { percentile, type Result } from './result';

const TASKS = { tenfold: 160, hundredfold: 1600 };
const EVENTS = 30;
const EDIT_EVERY_MS = 50;
const EVENT_EVERY_MS = 100;
/** Linear growth would be 10. */
const MOST_GROWTH = 12;
const QUIET_LOG = 'sessions/--other--/quiet/session.v4.jsonl';

type Case = Habit & { isRecorded?: boolean };
const CASES: Record<string, Case> = {
  ...HABITS,
  'tools and tests, recorded': { ...HABITS['tools and tests'], isRecorded: true },
};

interface Served {
  dashboard: Dashboard;
  home: string;
  /** Adds one call to a teammate's log. */
  grow: () => void;
  firstAuditMs: number;
}

export async function measure(): Promise<Result[]> {
  const results: Result[] = [];
  for (const [name, habit] of Object.entries(CASES)) {
    const small = await serving(habit, TASKS.tenfold, async (served) => ({
      firstMs: served.firstAuditMs,
      extended: await timeExtending(served),
      beside: await timeOtherTeam(served),
    }));
    const large = await serving(habit, TASKS.hundredfold, async (served) => {
      await timeExtending(served, 3);
      return { firstMs: served.firstAuditMs, megabytes: megabytesOf(served.dashboard.process.pid, 'VmHWM') };
    });
    const seconds = (ms: number): string => `${(ms / 1000).toFixed(1)} s`;
    results.push(
      {
        work: `Another Team’s live update, while a 10x audit is open, growing and exported: ${name}`,
        target: 'p95 under 50 ms',
        measured: describeTimes(small.beside),
        met: percentile(small.beside, 95) < 50,
      },
      {
        work: `A 10x audit after one more event: ${name}`,
        target: 'median under 150 ms',
        measured: describeTimes(small.extended),
        met: percentile(small.extended, 50) < 150,
      },
      {
        work: `A 100x audit (${TASKS.hundredfold * CALLS_PER_TASK} calls): ${name}`,
        target: `at most ${MOST_GROWTH}x the time of a 10x one, and under 500 MB`,
        measured: `${seconds(large.firstMs)} against ${seconds(small.firstMs)}; ${Math.round(large.megabytes)} MB`,
        met: large.firstMs <= MOST_GROWTH * small.firstMs && large.megabytes < 500,
      },
    );
  }
  return results;
}

async function serving<T>(habit: Case, taskCount: number, use: (served: Served) => Promise<T>): Promise<T> {
  const home = await makeScratchFolder();
  const team = habit.isRecorded ? new RecordedLogs(home) : new ScriptedLogs();
  playBusyTeam(team, habit, taskCount);
  team.appendTo(home);
  writeFiles(home, { [QUIET_LOG]: logText({ id: 'quiet', cwd: '/srv/other' }, [taskRow('quiet', 1)]) });
  const dashboard = await startDashboard(home, ['--port', '0']);
  let turn = CALLS_PER_TASK;
  function grow(): void {
    habit.step(team, 'ada', `src/area-${taskCount}`, (turn += 1));
    team.appendTo(home, ['ada']);
  }
  try {
    await ask(dashboard, 'team.record');
    const started = performance.now();
    const { findings } = await apiOf(dashboard).audit.get.query({ teamId: 'lead' });
    assert.ok(findings.length > 0);
    return await use({ dashboard, home, grow, firstAuditMs: performance.now() - started });
  } finally {
    await dashboard.stop();
    rmSync(home, { recursive: true, force: true });
  }
}

/** The answer is received and not parsed, which would hold up this process's own clock. */
async function ask({ origin, tokens }: Dashboard, procedure: string, input: object = {}): Promise<void> {
  const query = new URLSearchParams({ input: JSON.stringify({ teamId: 'lead', ...input }) });
  const headers = { authorization: `Bearer ${tokens.lead}` };
  const response = await fetch(`${origin}/api/trpc/${procedure}?${query.toString()}`, { headers });
  assert.equal(response.status, 200);
  await response.body?.pipeTo(new WritableStream());
}

/** From the stream's word that the audit is stale until the new one has arrived. */
async function timeExtending({ dashboard, grow }: Served, count = EVENTS): Promise<number[]> {
  const watch = watchTeam(apiOf(dashboard), 'lead');
  const times: number[] = [];
  while (!watch.team) await setTimeout(1);
  while (times.length < count) {
    const seen = watch.updates.length;
    grow();
    while (watch.updates.length === seen) await setTimeout(1);
    const started = performance.now();
    await ask(dashboard, 'audit.get');
    times.push(performance.now() - started);
  }
  watch.stop();
  return times;
}

/** For as long as it takes to export every format twice. */
async function timeOtherTeam({ dashboard, home, grow }: Served): Promise<number[]> {
  const appender = await appenderFor(dashboard, 'quiet', join(home, QUIET_LOG));
  const watch = watchTeam(apiOf(dashboard), 'lead');
  const times: number[] = [];
  let isExporting = true;
  async function meanwhile(step: () => unknown, pauseMs: number): Promise<void> {
    while (isExporting) await Promise.resolve(step()).then(() => setTimeout(pauseMs));
  }
  async function edit(): Promise<void> {
    const seq = times.length + 1;
    const row = taskRow('quiet', 1, { revision: seq + 1, subject: `Edit ${seq}` });
    times.push(await appender.append(Buffer.from(rowsText([row], seq))));
  }
  async function exportAll(): Promise<void> {
    for (const format of [...REPORT_FORMATS, ...REPORT_FORMATS])
      await ask(dashboard, 'audit.report', { format });
    isExporting = false;
  }
  const view = (): Promise<unknown> =>
    Promise.all([ask(dashboard, 'audit.get'), ask(dashboard, 'audit.task', { taskId: 'task-1' })]);
  await Promise.all([
    exportAll(),
    meanwhile(edit, EDIT_EVERY_MS),
    meanwhile(grow, EVENT_EVERY_MS),
    meanwhile(view, 0),
  ]);
  appender.stop();
  watch.stop();
  return times;
}
