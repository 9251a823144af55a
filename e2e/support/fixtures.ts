import { rm } from 'node:fs/promises';
import { join } from 'node:path';
import { test as base, type Locator, type Page } from '@playwright/test';
import { startDashboard, type Dashboard } from '@/rig/dashboard';
import { UNAVAILABLE_VARIABLE } from '@/rig/install-dsh';
import { releaseOf, type Harness } from '@/rig/profile';
import { pack, type Tarball } from './package';
import { makeScratchFolder, TestRig } from './rig';

interface TestFixtures {
  /** An empty folder. */
  scratch: string;
  /** The dashboard alone, on some paths. Its own data goes to the scratch folder. */
  serve: (...args: string[]) => Promise<Dashboard>;
  /** A rig of the test's own, for one that stops or changes dsh. */
  startRig: typeof TestRig.start;
}

interface WorkerFixtures {
  /** The rig that tests share, one for each harness. Each test starts a Team of its own in it. */
  sharedRig: (harness?: Harness) => Promise<TestRig>;
  /** The last build, packed. */
  tarball: Tarball;
}

/* eslint-disable no-empty-pattern -- Playwright reads a fixture's dependencies from this pattern. */
export const test = base.extend<TestFixtures, WorkerFixtures>({
  scratch: async ({}, use) => {
    const folder = await makeScratchFolder();
    await use(folder);
    await rm(folder, { recursive: true, force: true });
  },
  serve: async ({ scratch }, use) => {
    const started: Dashboard[] = [];
    await use(async (...args) => {
      const dashboard = await startDashboard(join(scratch, 'home'), ['--port', '0', ...args]);
      started.push(dashboard);
      return dashboard;
    });
    await Promise.all(started.map((dashboard) => dashboard.stop()));
  },
  startRig: async ({}, use) => {
    const started: TestRig[] = [];
    await use(async (harness, options) => {
      skipWithoutDsh(harness);
      const rig = await TestRig.start(harness, options);
      started.push(rig);
      return rig;
    });
    await Promise.all(started.map((rig) => rig.stop()));
  },
  sharedRig: [
    async ({}, use) => {
      const rigs = new Map<Harness, TestRig>();
      await use(async (harness = '0.2.1') => {
        skipWithoutDsh(harness);
        const rig = rigs.get(harness) ?? (await TestRig.start(harness));
        rigs.set(harness, rig);
        return rig;
      });
      await Promise.all([...rigs.values()].map((rig) => rig.stop()));
    },
    { scope: 'worker' },
  ],
  tarball: [
    async ({}, use) => {
      const folder = await makeScratchFolder();
      await use(await pack(folder));
      await rm(folder, { recursive: true, force: true });
    },
    { scope: 'worker' },
  ],
});

/** Offline, the other tests are still worth running. Under CI=true, `npm test` fails before it gets here. */
export function skipWithoutDsh(harness: Harness): void {
  const { version } = releaseOf(harness);
  test.skip(
    process.env[UNAVAILABLE_VARIABLE]?.split(',').includes(version) ?? false,
    `dsh ${version} could not be fetched`,
  );
}

/** A card, in one column if that is given. It is found behind an open drawer too. */
export function card(page: Page, taskId: string, column?: string): Locator {
  return page.locator(`${column ? `section[aria-label="${column}"] ` : ''}[data-task="${taskId}"]`);
}

export function connection(page: Page): Locator {
  return page.locator('[aria-label="Connection"]');
}

/** From an open task drawer, opens the dialog and picks an owner. */
export async function chooseOwner(page: Page, owner: string): Promise<Locator> {
  await page.getByRole('button', { name: /^(Reassign|Assign)…$/ }).click();
  const dialog = page.getByRole('dialog', { name: /^(Reassign|Assign) task-/ });
  await dialog.getByRole('radio', { name: new RegExp(`^${owner}`) }).check();
  return dialog;
}
