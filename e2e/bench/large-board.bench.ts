/** Boards of ten times dsh's default limit: how soon each view can be used, and how long an update blocks the page. */
import { rm } from 'node:fs/promises';
import { join } from 'node:path';
import type { Browser, Page } from '@playwright/test';
import { startDashboard, type Dashboard } from '@/rig/dashboard';
import { BoardLog, SHAPES } from '../support/large-boards';
import { makeScratchFolder } from '../support/rig';
import { launchBrowser, newTab, timeLoad, windowSettled } from './browser';
import { watchPaint } from './paint';
import { percentile, type Result } from './result';

const SIZE = 2560;
const LOADS = 3;
const UPDATE_ROUNDS = 2;
/** The browser reports no task that is shorter. */
const LONG_TASK_MS = 50;
/** The page loads its other views in its first second, which is no part of an update. */
const PRELOAD_MS = 2000;

/** Each view's query, and what shows that it has been drawn. */
const VIEWS = {
  board: { query: '', drawn: '[data-task="task-1"]' },
  graph: { query: 'view=graph', drawn: '[data-graph] [data-task]' },
  scopes: { query: 'view=scopes', drawn: '[data-path]' },
  drawer: { query: 'task=task-1', drawn: '[role="dialog"] [aria-label="Blocks"]' },
};

export async function measure(): Promise<Result[]> {
  const browser = await launchBrowser();
  const results: Result[] = [];
  try {
    const boards = Object.entries(SHAPES).map(([name, shape]) => ({
      name: `2,560 tasks, ${name}`,
      size: SIZE,
      shape,
    }));
    // A usual board, which shows how much of each figure is the page itself.
    for (const { name, size, shape } of [
      ...boards,
      ...boards.slice(0, 1).map((chain) => ({ ...chain, name: '16 tasks, a chain', size: 16 })),
    ]) {
      const folder = await makeScratchFolder();
      const log = new BoardLog(folder, size, shape);
      const dashboard = await startDashboard(join(folder, 'home'), [log.path, '--port', '0']);
      try {
        results.push(...(await measureBoard(browser, dashboard, log, name)));
      } finally {
        await dashboard.stop();
        await rm(folder, { recursive: true, force: true });
      }
    }
  } finally {
    await browser.close();
  }
  return results;
}

async function measureBoard(
  browser: Browser,
  { origin, tokens }: Dashboard,
  log: BoardLog,
  work: string,
): Promise<Result[]> {
  const loads: [string, number][] = [];
  const blocks: [string, number][] = [];
  for (const [name, view] of Object.entries(VIEWS)) {
    const times: number[] = [];
    for (let load = 1; load <= LOADS; load += 1) {
      const page = await newTab(browser, { width: 1440, height: 900 });
      await windowSettled(browser);
      times.push(
        await timeLoad(page, `${origin}/teams/${log.teamId}?token=${tokens.lead}&${view.query}`, view.drawn),
      );
      if (load === LOADS) blocks.push([name, await longestTaskOfUpdates(page, log)]);
      await page.close();
    }
    loads.push([name, percentile(times, 50)]);
  }
  const list = (figures: [string, number][]): string =>
    figures.map(([name, ms]) => `${name} ${ms ? Math.round(ms) : `under ${LONG_TASK_MS}`} ms`).join(', ');
  const clicks = await timeClicks(browser, `${origin}/?token=${tokens.lead}`);
  return [
    ...Object.entries({ 'opened from the Teams page': clicks, 'a first visit': loads }).map(
      ([how, times]) => ({
        work: `${work}: ${how}`,
        target: 'usable in 1 s',
        measured: list(times),
        met: times.every(([, ms]) => ms <= 1000),
      }),
    ),
    {
      work: `${work}: longest main-thread task on an update`,
      target: 'at most 100 ms',
      measured: list(blocks),
      met: blocks.every(([, ms]) => ms <= 100),
    },
  ];
}

/** From the click on the Team until its board is usable, and from the click on the Graph tab until that is. */
async function timeClicks(browser: Browser, teamsUrl: string): Promise<[string, number][]> {
  const steps = [
    { name: 'board', clicked: 'main li a', drawn: VIEWS.board.drawn, times: [] as number[] },
    { name: 'graph', clicked: '[role="tab"]:nth-child(2)', drawn: VIEWS.graph.drawn, times: [] as number[] },
  ];
  for (let load = 0; load < LOADS; load += 1) {
    const page = await newTab(browser, { width: 1440, height: 900 });
    await page.goto(teamsUrl);
    for (const { clicked, drawn, times } of steps) {
      await page.locator(clicked).first().waitFor();
      const watch = await page.evaluateHandle(
        (selector) => ({
          taken: new Promise<number>((resolve) => {
            const onPress = ({ timeStamp }: Event): void => {
              const check = (): void => {
                if (!document.querySelector(selector)) requestAnimationFrame(check);
                else requestIdleCallback(() => resolve(performance.now() - timeStamp));
              };
              check();
            };
            addEventListener('pointerdown', onPress, { once: true, capture: true });
          }),
        }),
        drawn,
      );
      await page.locator(clicked).first().click();
      times.push(await watch.evaluate(({ taken }) => taken));
    }
    await page.close();
  }
  return steps.map(({ name, times }) => [name, percentile(times, 50)]);
}

/** The first task is edited, completed and reopened, which reaches all that depend on it, and a task is added. */
async function longestTaskOfUpdates(page: Page, log: BoardLog): Promise<number> {
  await page.waitForTimeout(PRELOAD_MS);
  const watch = await page.evaluateHandle(() => {
    const durations = [0];
    const observer = new PerformanceObserver((entries) =>
      durations.push(...entries.getEntries().map(({ duration }) => duration)),
    );
    observer.observe({ type: 'longtask' });
    return () => Math.max(...durations, ...observer.takeRecords().map(({ duration }) => duration));
  });
  const changes = [
    () => undefined,
    () => log.revise(1, { status: 'completed' }),
    () => log.revise(1, { status: 'in_progress' }),
    () => log.addTask(),
  ];
  for (let round = 0; round < UPDATE_ROUNDS; round += 1) {
    for (const change of changes) {
      // The Team's title shows in every view, so a new one marks the moment when the change has arrived.
      const title = `Large board ${log.length}.`;
      const painted = await watchPaint(page, 'h1', title);
      change();
      log.revise(1, { subject: title });
      log.retitle(title);
      await painted();
      await page.evaluate(() => new Promise((resolve) => requestIdleCallback(resolve)));
    }
  }
  return watch.evaluate((longest) => longest());
}
