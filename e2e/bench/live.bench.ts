/** From a change to the painted card, on a real dsh, beside dsh Web's own Team panel. */
import { setTimeout as sleep } from 'node:timers/promises';
import type { Browser, Page } from '@playwright/test';
import type { DshTask, ScriptedAgent } from '@/rig/scripted-agent';
import { taskText } from '../support/large-boards';
import { TestRig } from '../support/rig';
import { launchBrowser, newTab } from './browser';
import { describeTimes, watchPaint } from './paint';
import { percentile, type Result } from './result';

const ROUNDS = 2;
const WARM_UP_EDITS = 10;
const EDITS_IN_A_ROUND = 40;
const REASSIGNMENTS = 100;
/** A time below this rounds to one frame at 60 Hz. */
const ONE_FRAME_MS = 25;
/** Ready, and first on both pages, so that it is on screen. */
const EDITED = 'task-1';

interface BenchTeam {
  rig: TestRig;
  lead: ScriptedAgent;
  title: string;
  revision: number;
}

interface Viewer {
  page: Page;
  /** Selects the edited task's card. */
  card: string;
  /** How many bytes have been pushed to the page so far. */
  received: () => number;
}

interface Sample {
  ms: number;
  bytes: number;
}

export async function measure(): Promise<Result[]> {
  const browser = await launchBrowser();
  try {
    return [...(await withBridge(browser)), await withoutBridge(browser)];
  } finally {
    await browser.close();
  }
}

async function withBridge(browser: Browser): Promise<Result[]> {
  const rig = await TestRig.start('0.2.1');
  try {
    const small = await takeTurns(browser, await startTeam(rig, 16));
    const team = await startTeam(rig, 256);
    const large = await takeTurns(browser, team);
    const viewers = [await openDashboard(browser, team), await openPanel(browser, team)];
    const [ours = [], panel = []] = await timeEdits(team, viewers);
    const [bytes, smallBytes, panelBytes] = [large.ours, small.ours, large.panel].map((samples) =>
      percentile(
        samples.map((sample) => sample.bytes),
        50,
      ),
    ) as [number, number, number];
    const clicks = await timeReassignments(browser, team);
    return [
      compare('Task edit to painted card, 256 tasks', large, ONE_FRAME_MS),
      compare('The same, with both pages open at once', { ours, panel }),
      compare('Task edit to painted card, 16 tasks', small),
      {
        work: 'Bytes sent for one change, 256 tasks',
        target: 'under 2 KB, and not growing with the board',
        measured: `${bytes} B (${smallBytes} B at 16 tasks)`,
        peer: `${panelBytes} B`,
        // An event's id and a revision may gain a digit.
        met: bytes < 2000 && bytes <= smallBytes * 1.05,
      },
      {
        work: 'Reassign click to confirmed card, 256 tasks',
        target: 'p95 under 100 ms',
        measured: `${describeTimes(clicks.card)}; until both owners are told too, ${describeTimes(clicks.told)}`,
        met: percentile(clicks.card, 95) < 100,
      },
    ];
  } finally {
    await rig.stop();
  }
}

async function withoutBridge(browser: Browser): Promise<Result> {
  const rig = await TestRig.start('0.2.1', { connect: false });
  try {
    const team = await startTeam(rig, 256);
    const times = timesOf((await timeEdits(team, [await openDashboard(browser, team)], 100)).flat());
    return {
      work: 'Task edit to painted card, 256 tasks, without the bridge',
      target: 'p95 under 150 ms',
      measured: describeTimes(times),
      met: percentile(times, 95) < 150,
    };
  } finally {
    await rig.stop();
  }
}

function timesOf(samples: Sample[]): number[] {
  return samples.map(({ ms }) => ms);
}

function compare(work: string, { ours, panel }: Record<'ours' | 'panel', Sample[]>, mostMs?: number): Result {
  const ratios = [50, 95].map((rank) => percentile(timesOf(ours), rank) / percentile(timesOf(panel), rank));
  return {
    work,
    target: `${mostMs ? 'a median of one frame, and ' : ''}never slower than the panel`,
    measured: `${describeTimes(timesOf(ours))} (${ratios.map((ratio) => `${ratio.toFixed(2)}x`).join(', ')})`,
    peer: describeTimes(timesOf(panel)),
    met: ratios.every((ratio) => ratio <= 1) && percentile(timesOf(ours), 50) < (mostMs ?? Infinity),
  };
}

/**
 * Chains of four tasks, a quarter of them completed. Nothing is running, because dsh Web would animate it, which
 * without a GPU costs it more than it would on a user's machine.
 */
async function startTeam(rig: TestRig, size: number): Promise<BenchTeam> {
  const { lead, title } = await rig.startLead();
  for (let number = 1; number <= size; number += 1) {
    const blockedBy = number % 4 === 1 ? [] : [`task-${number - 1}`];
    await lead.service('createTask', { ...taskText(number), blockedBy });
  }
  for (let number = size * 0.75 + 1; number <= size; number += 1) {
    for (const [index, action] of ['claim', 'complete'].entries())
      await lead.service('updateTask', { taskId: `task-${number}`, expectedRevision: index + 1, action });
  }
  const agents = [lead];
  for (const name of ['ada', 'bob']) agents.push(await lead.spawn(name, 'Builds features', 'Wait.'));
  // Each ends its turn whenever it is woken, as the Lead is to hear that a teammate has stopped.
  const answer = async (agent: ScriptedAgent): Promise<void> => {
    for (;;) await agent.endTurn('Ready.');
  };
  for (const agent of agents) void answer(agent);
  while ((await rig.dsh.rig.runningAgents()).length > 0) await sleep(100);
  return { rig, lead, title, revision: 1 };
}

/** Each page is timed with the other closed, so that neither is charged for the other's work. */
async function takeTurns(browser: Browser, team: BenchTeam): Promise<Record<'ours' | 'panel', Sample[]>> {
  const [ours, panel]: [Sample[], Sample[]] = [[], []];
  for (let round = 0; round < ROUNDS; round += 1) {
    ours.push(...(await timeEdits(team, [await openDashboard(browser, team)])).flat());
    panel.push(...(await timeEdits(team, [await openPanel(browser, team)])).flat());
  }
  return { ours, panel };
}

/** Gives each viewer's samples, and closes it. */
async function timeEdits(team: BenchTeam, viewers: Viewer[], count = EDITS_IN_A_ROUND): Promise<Sample[][]> {
  const samples = viewers.map((): Sample[] => []);
  for (let edit = -WARM_UP_EDITS; edit < count; edit += 1) {
    const subject = `Rework the importer, take ${team.revision}.`;
    const watches = await Promise.all(viewers.map(({ page, card }) => watchPaint(page, card, subject)));
    const before = viewers.map(({ received }) => received());
    // The pause varies, so that edits fall on every part of a frame.
    await sleep(20 + ((team.revision * 7) % 17));
    const start = Date.now();
    const request = { taskId: EDITED, expectedRevision: team.revision, action: 'edit', subject };
    team.revision = (await team.lead.service<DshTask>('updateTask', request)).revision;
    const ends = await Promise.all(watches.map((painted) => painted()));
    if (edit < 0) continue;
    viewers.forEach(({ received }, index) =>
      samples[index]?.push({ ms: (ends[index] ?? NaN) - start, bytes: received() - (before[index] ?? NaN) }),
    );
  }
  await Promise.all(viewers.map(({ page }) => page.close()));
  return samples;
}

async function countBytes(page: Page): Promise<() => number> {
  let bytes = 0;
  const devtools = await page.context().newCDPSession(page);
  devtools.on('Network.dataReceived', ({ dataLength }) => (bytes += dataLength));
  devtools.on('Network.webSocketFrameReceived', ({ response: { opcode, payloadData } }) => {
    bytes += Buffer.byteLength(payloadData, opcode === 1 ? 'utf8' : 'base64');
  });
  await devtools.send('Network.enable');
  return () => bytes;
}

async function openDashboard(browser: Browser, { rig, lead }: BenchTeam): Promise<Viewer> {
  const page = await newTab(browser);
  const received = await countBytes(page);
  const card = `[data-task="${EDITED}"]`;
  await page.goto(rig.linkTo(lead.id));
  await page.locator(card).waitFor();
  return { page, card, received };
}

async function openPanel(browser: Browser, { rig, title }: BenchTeam): Promise<Viewer> {
  const page = await newTab(browser);
  const received = await countBytes(page);
  const card = '[data-team-panel] article';
  await page.addLocatorHandler(page.getByRole('button', { name: 'Continue' }), (notice) => notice.click());
  await page.goto(rig.dsh.webUrl);
  await page.getByText(title).first().click();
  await page.locator('[data-team-action] button').click();
  await page.locator(card).first().waitFor();
  return { page, card, received };
}

/** With the dialog's defaults, so both owners are then told, which the dialog waits for and the card does not. */
async function timeReassignments(
  browser: Browser,
  team: BenchTeam,
): Promise<Record<'card' | 'told', number[]>> {
  const { page, card } = await openDashboard(browser, team);
  const times = { card: [] as number[], told: [] as number[] };
  for (let count = 0; count < REASSIGNMENTS; count += 1) {
    const owner = count % 2 === 0 ? 'bob' : 'ada';
    await page.locator(`${card} button`).press('a');
    await page.getByRole('radio', { name: new RegExp(`^${owner}`) }).check();
    const watches = [await watchPaint(page, card, owner), await watchPaint(page, '[role="dialog"]', 'Done')];
    const click = await page.evaluateHandle(() => ({
      time: new Promise<number>((resolve) =>
        addEventListener('click', ({ timeStamp }) => resolve(Date.now() - (performance.now() - timeStamp)), {
          once: true,
          capture: true,
        }),
      ),
    }));
    await page.getByRole('button', { name: `Assign to ${owner}` }).click();
    const [cardAt = NaN, toldAt = NaN] = await Promise.all(watches.map((painted) => painted()));
    const clickedAt = await click.evaluate(({ time }) => time);
    times.card.push(Math.round(cardAt - clickedAt));
    times.told.push(Math.round(toldAt - clickedAt));
    await page.getByRole('button', { name: 'Done' }).click();
    // The messages wake both owners and then the Lead. Their turns are not part of the next click.
    while ((await team.rig.dsh.rig.runningAgents()).length > 0) await sleep(20);
  }
  await page.close();
  return times;
}
