/** What the dashboard costs while nothing happens, with a real dsh connected and 1,000 sessions in its home. */
import { setTimeout } from 'node:timers/promises';
import { expect } from '@playwright/test';
import { TestRig } from '../support/rig';
import { launchBrowser, newTab } from './browser';
import { writeHome } from './generated-home';
import { cpuMsOf } from './reading-tools';
import type { Result } from './result';

const SESSIONS = 1000;
/** V8 collects the garbage of the first scan for up to half a minute after it. */
const WARM_UP_MS = 30_000;
/** Long enough to hold the periodic scan of this home. */
const WINDOW_MS = 45_000;

export async function measure(): Promise<Result[]> {
  const rig = await TestRig.start('0.2.1');
  const browser = await launchBrowser();
  try {
    await writeHome(rig.dsh, rig.dsh.home, SESSIONS);
    await rig.restartDashboard();
    const team = await rig.startTeam();
    await expect
      .poll(async () => (await rig.api.teams.list.query()).scanning, { timeout: 60_000 })
      .toBe(false);

    const { process: server, links } = rig.dashboard;
    const page = await newTab(browser);
    const results: Result[] = [];
    for (const [name, link] of Object.entries({
      'a Team’s page': rig.linkTo(team.id),
      'the Teams page': links.lead,
    })) {
      await page.goto(link);
      await page.getByText(team.title).first().waitFor();
      await setTimeout(WARM_UP_MS);
      const before = cpuMsOf(server.pid);
      await setTimeout(WINDOW_MS);
      const percent = (100 * (cpuMsOf(server.pid) - before)) / WINDOW_MS;
      const measured = `${percent.toFixed(2)}%`;
      results.push({
        work: `Idle, with ${name} open`,
        target: 'under 1% of a core',
        measured,
        met: percent < 1,
      });
    }
    return results;
  } finally {
    await browser.close();
    await rig.stop();
  }
}
