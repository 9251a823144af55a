/** What the fault tests share. `FAULT_SEED=7 npx playwright test e2e/faults` moves every fault to other points. */
import { readdir, readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { expect, type Page } from '@playwright/test';
import fc from 'fast-check';
import which from 'which';
import { columnTitle, columnOf } from '@/lib/team/columns';
import type { Task } from '@/lib/team/model';
import { announcementFolder, announcementSchema, type Announcement } from '@/plugin/contract';
import { run } from '@/scripts/steps.mjs';
import type { Dashboard } from '@/rig/dashboard';
import { startProbedDashboard, type ProbedDashboard } from '@/rig/dashboard-probe';
import { createDshProbe, type DshProbe } from '@/rig/dsh-probe';
import type { ScriptedAgent } from '@/rig/scripted-agent';
import { connection, test as base } from '../support/fixtures';
import { randomOperations, toServiceCall } from '../support/random-operations';
import type { TestRig, TestTeam } from '../support/rig';

const SEED = Number(process.env.FAULT_SEED ?? 1);

/** On a busy machine the periodic scan, which is the last resort, backs off. */
const CONVERGE_MS = 90_000;

interface Fixtures {
  /** A new Team in the shared dsh, for a test that leaves dsh alone. */
  team: TestTeam & { rig: TestRig };
  /** Starts another dashboard on `team`'s home, which can be looked into. Its data goes to the scratch folder. */
  startProbed: (port?: string) => Promise<ProbedDashboard>;
  dshProbe: DshProbe;
  /** A new Team in a dsh of the test's own, which `dshProbe` can make fail. */
  probedTeam: TestTeam & { rig: TestRig };
  /** Opens a Team in a new tab. */
  openTab: (dashboard: Pick<Dashboard, 'origin' | 'tokens'>, teamId: string, task?: string) => Promise<Page>;
  /** Waits until every open tab shows dsh's own `listTasks`, and checks that none has reloaded. */
  converge: (lead: ScriptedAgent) => Promise<void>;
  /** Stops this when the test ends. */
  own: <T extends { stop: () => Promise<void> }>(started: Promise<T>) => Promise<T>;
}

export const test = base.extend<Fixtures>({
  team: async ({ sharedRig }, use) => {
    const rig = await sharedRig();
    await use({ rig, ...(await rig.startTeam()) });
  },
  startProbed: ({ team, scratch, own }, use) =>
    use((port = '0') =>
      own(startProbedDashboard(team.rig.dsh.home, ['--port', port, '--data-dir', scratch])),
    ),
  dshProbe: async ({ scratch }, use) => {
    const probe = await createDshProbe(scratch);
    await use(probe);
    probe.close();
  },
  probedTeam: async ({ startRig, dshProbe }, use) => {
    const rig = await startRig('0.2.1', { rows: () => dshProbe.rows });
    await use({ rig, ...(await rig.startTeam()) });
  },
  openTab: async ({ context }, use) => {
    await use(async ({ origin, tokens }, teamId, task) => {
      const tab = await context.newPage();
      await tab.goto(`${origin}/teams/${teamId}?token=${tokens.lead}${task ? `&task=${task}` : ''}`);
      await expect(connection(tab)).not.toBeEmpty();
      await tab.evaluate(() => Object.assign(window, { firstLoad: true }));
      return tab;
    });
  },
  converge: async ({ context }, use) => {
    await use(async (lead) => {
      const tabs = context.pages().filter((tab) => tab.url().includes(lead.id));
      expect(tabs).not.toHaveLength(0);
      const tasks = await lead.listTasks();
      const cards = tasks.map(({ id, subject, ownerName = '', ...task }) => {
        const text: unknown = expect.stringContaining(ownerName);
        return [id, { subject, column: columnTitle(columnOf(task as Task)), text }] as const;
      });
      for (const tab of tabs) {
        await expect
          .poll(() => cardsOn(tab), {
            message: `seed ${SEED}`,
            intervals: [50, 100, 250],
            timeout: CONVERGE_MS,
          })
          .toEqual(Object.fromEntries(cards));
        expect(await tab.evaluate(() => 'firstLoad' in window)).toBe(true);
      }
    });
  },
  // eslint-disable-next-line no-empty-pattern -- Playwright reads a fixture's dependencies from this pattern.
  own: async ({}, use) => {
    const owned: { stop: () => Promise<void> }[] = [];
    await use(async (started) => {
      owned.push(await started);
      return started;
    });
    await Promise.all(owned.map((each) => each.stop()));
  },
});

function cardsOn(tab: Page): Promise<object> {
  return tab.locator('section[aria-label] [data-task]').evaluateAll((cards) =>
    Object.fromEntries(
      cards.map((card) => [
        card.getAttribute('data-task') ?? '',
        {
          subject: card.querySelector('h3')?.textContent,
          column: card.closest('section')?.ariaLabel,
          text: card.textContent,
        },
      ]),
    ),
  );
}

export function seededIntegers(count: number, min: number, max: number): number[] {
  return fc.sample(fc.integer({ min, max }), { seed: SEED, numRuns: count, unbiased: true });
}

const FOR_REVIEW = 'For review';

/** Adds a completed task, and returns a verdict that can be given on it. */
export async function reviewable(lead: ScriptedAgent): Promise<object> {
  const { id: taskId } = await lead.service<Task>('createTask', {
    subject: FOR_REVIEW,
    description: 'Done.',
  });
  for (const [index, action] of ['claim', 'complete'].entries())
    await lead.service('updateTask', { taskId, expectedRevision: index + 1, action });
  return { teamId: lead.id, taskId, revision: 3, decision: 'accepted', reviewer: 'A reviewer' };
}

let churns = 0;

/** Seeded changes to the board in dsh. The last is always visible. task-1 and one for review are left alone. */
export async function churn(lead: ScriptedAgent, steps = 15): Promise<void> {
  const round = (churns += 1);
  const seed = SEED * 1000 + test.info().title.length + (await lead.listTasks()).length;
  const others = async (): ReturnType<ScriptedAgent['listTasks']> =>
    (await lead.listTasks()).slice(1).filter(({ subject }) => subject !== FOR_REVIEW);
  for (const step of randomOperations(seed, steps)) {
    const { method, request } = toServiceCall(step, await others(), ['lead', 'ada', 'bob']);
    await lead.service(method, request).catch((error: { code?: string }) => {
      if (!error.code?.startsWith('TEAM_')) throw error as Error;
    });
  }
  const last = (await others()).at(-1);
  const fields = { subject: `Round ${round}`, description: 'The last change.' };
  if (!last) await lead.service('createTask', fields);
  else
    await lead.service('updateTask', {
      taskId: last.id,
      expectedRevision: last.revision,
      action: 'edit',
      ...fields,
    });
}

export async function logOf(home: string, sessionId: string): Promise<string> {
  const names = await readdir(join(home, 'sessions'), { recursive: true });
  const name = names.find((path) => path.includes(sessionId) && path.endsWith('.zstd'));
  if (!name) throw new Error(`${sessionId} has no log`);
  return join(home, 'sessions', name);
}

export async function bridgesIn(home: string): Promise<(Announcement & { file: string })[]> {
  const files = (await readdir(announcementFolder(home))).filter((name) => name.endsWith('.json'));
  return Promise.all(
    files.map(async (name) => {
      const file = join(announcementFolder(home), name);
      return { ...announcementSchema.parse(JSON.parse(await readFile(file, 'utf8'))), file };
    }),
  );
}

export function skipWithout(program: string): void {
  test.skip(!which.sync(program, { nothrow: true }), `This fault is made with Linux's ${program}`);
}

/** As on a full disk, the kernel cuts this one process's writes short at `bytes`, and then refuses them. */
export async function limitFileSize(pid: number, bytes: number | 'unlimited'): Promise<void> {
  await run('prlimit', ['--pid', String(pid), `--fsize=${bytes}:`]);
}
