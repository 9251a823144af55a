/** The first scan of a home of 1,000 sessions and of 10,000, with the Teams page open and one Team at work. */
import assert from 'node:assert/strict';
import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import type { Browser } from '@playwright/test';
import { startDashboard } from '@/rig/dashboard';
import { Dsh } from '@/rig/dsh';
import { apiOf } from '../support/api';
import { GeneratedSession, logPathOf } from '../support/generated-session';
import { writeFiles } from '../support/logs';
import { makeScratchFolder } from '../support/rig';
import { appenderFor, prepareEdits } from './appends';
import { launchBrowser, newTab } from './browser';
import { writeHome } from './generated-home';
import { compressFrames, cpuMsOf, inMs, megabytesOf, settled } from './reading-tools';
import { percentile, type Result } from './result';

const [SMALL, LARGE] = [1000, 10_000];
const EDIT_EVERY_MS = 50;
const EDITS_AT_REST = 60;
const MAX_EDITS = 4000;
/** A latency that grows by less than one frame at 60 Hz counts as kept. */
const LATENCY_TOLERANCE_MS = 16;
const LINEAR_TOLERANCE = 1.25;

interface Scan {
  startUpMs: number;
  firstTeamsMs: number;
  newestFirst: boolean;
  sawProgress: boolean;
  cpuMs: number;
  peakMegabytes: number;
  p95: { scanning: number; atRest: number };
}

export async function measure(): Promise<Result[]> {
  const folder = await makeScratchFolder();
  const dsh = await Dsh.create(join(folder, 'dsh'));
  const browser = await launchBrowser();
  try {
    await dsh.start();
    const small = await scanHome(dsh, browser, join(folder, 'small'), SMALL);
    const large = await scanHome(dsh, browser, join(folder, 'large'), LARGE);
    const linear: Result = {
      work: 'Processor time of the first scan',
      target: 'linear',
      measured: `${inMs(small.cpuMs)} for 1,000; ${inMs(large.cpuMs)} for 10,000`,
      met: large.cpuMs / LARGE <= (LINEAR_TOLERANCE * small.cpuMs) / SMALL,
    };
    return [...resultsOf('1,000 sessions', small), ...resultsOf('10,000 sessions', large), linear];
  } finally {
    await Promise.all([browser.close(), dsh.stop('SIGKILL')]);
    rmSync(folder, { recursive: true, force: true, maxRetries: 5 });
  }
}

function resultsOf(home: string, scan: Scan): Result[] {
  const { startUpMs, firstTeamsMs, newestFirst, sawProgress, peakMegabytes, p95 } = scan;
  const faults = `${newestFirst ? '' : ', not newest first'}${sawProgress ? '' : ', with no progress'}`;
  return [
    {
      work: `${home}: first Teams on screen`,
      target: 'within 1 s, newest first, with progress',
      measured: `${inMs(firstTeamsMs)} after the links, which took ${inMs(startUpMs)}${faults}`,
      met: firstTeamsMs <= 1000 && newestFirst && sawProgress,
    },
    {
      work: `${home}: peak memory`,
      target: 'under 300 MB',
      measured: `${Math.round(peakMegabytes)} MB`,
      met: peakMegabytes < 300,
    },
    {
      work: `${home}: a live update during the first scan`,
      target: 'keeps its latency',
      measured: `p95 ${inMs(p95.scanning)}; ${inMs(p95.atRest)} after the scan`,
      met: p95.scanning <= p95.atRest + LATENCY_TOLERANCE_MS,
    },
  ];
}

async function scanHome(dsh: Dsh, browser: Browser, home: string, sessionCount: number): Promise<Scan> {
  await writeHome(dsh, home, sessionCount);
  const plan = { id: 'session-live', cwd: '/srv/live', seed: 1, createdAt: Date.now(), teammateIds: [] };
  const live = await GeneratedSession.of(plan, 40);
  writeFiles(home, { [logPathOf(plan)]: Buffer.concat(await compressFrames(dsh, live.frames)) });
  const edits = await prepareEdits(dsh, live, MAX_EDITS);
  const page = await newTab(browser);
  await settled(dsh.pid);

  const started = performance.now();
  const dashboard = await startDashboard(home, ['--port', '0']);
  const linksAt = performance.now();
  try {
    const { pid } = dashboard.process;
    await page.goto(dashboard.links.lead, { waitUntil: 'commit' });
    const firstSight = await page.waitForFunction(() => {
      const ids = [...document.querySelectorAll('main a[href^="/teams/"]')].map((row) =>
        row.getAttribute('href'),
      );
      return (
        ids.length > 0 && { ids, text: document.querySelector('main > [role=status]')?.textContent ?? '' }
      );
    });
    const firstTeamsMs = performance.now() - linksAt;
    const { ids = [], text = '' } = (await firstSight.jsonValue()) || {};
    // The groups are numbered from the newest. Several logs are read at once, so one may overtake the next.
    const groups = ids.flatMap(
      (id) =>
        /session-(\d+)-/
          .exec(id ?? '')
          ?.slice(1)
          .map(Number) ?? [],
    );
    const newestFirst =
      ids[0]?.endsWith(plan.id) === true && groups.every((group) => group <= groups.length + 1);

    const appender = await appenderFor(dashboard, plan.id, join(home, logPathOf(plan)));
    async function timeEdits(goOn: (count: number) => boolean): Promise<number> {
      const times: number[] = [];
      while (goOn(times.length)) {
        times.push(await appender.append(edits.shift() ?? assert.fail('the scan outlasted the edits')));
        await setTimeout(EDIT_EVERY_MS);
      }
      return percentile(times, 95);
    }
    let scanned = false;
    const progress = page.locator('main > [role=status]');
    const end = progress.waitFor({ state: 'detached', timeout: 0 }).finally(() => (scanned = true));
    const [scanning] = await Promise.all([timeEdits((count) => count === 0 || !scanned), end]);
    const cpuMs = cpuMsOf(pid);
    const atRest = await timeEdits((count) => count < EDITS_AT_REST);
    appender.stop();

    const list = await apiOf(dashboard).teams.list.query();
    assert.deepEqual(
      [list.sessionCount, list.teams.length, list.warnings],
      [sessionCount + 1, sessionCount / 10 + 1, []],
    );
    return {
      startUpMs: linksAt - started,
      firstTeamsMs,
      newestFirst,
      sawProgress: /\d+ of \d+/.test(text),
      cpuMs,
      peakMegabytes: megabytesOf(pid, 'VmHWM'),
      p95: { scanning, atRest },
    };
  } finally {
    await page.close();
    await dashboard.stop();
  }
}
