/** `npm test`: installs what the checks need, then runs every one of them. */
import { messageOf } from '@/lib/errors';
import { CHROMIUM_VARIABLE, ensureTestBrowser } from '@/rig/chromium';
import { installDsh, RELEASES, UNAVAILABLE_VARIABLE } from '@/rig/install-dsh';
import { ensureSandbox } from '@/rig/sandbox';
import { StepError, tool } from '../steps.mjs';
import { ensureBuilt } from './build';
import { main as check } from './check';

export async function main(): Promise<void> {
  await check();
  await ensureBuilt();

  const chromium = await ensureTestBrowser();
  await ensureSandbox();
  const env = {
    [CHROMIUM_VARIABLE]: chromium,
    [UNAVAILABLE_VARIABLE]: (await unavailableReleases()).join(','),
  };
  await tool('@playwright/test/cli.js', ['test'], { visible: true, env });
}

async function unavailableReleases(): Promise<string[]> {
  const unavailable: string[] = [];
  for (const release of Object.values(RELEASES)) {
    try {
      await installDsh(release);
    } catch (error) {
      if (process.env.CI === 'true')
        throw new StepError(`${messageOf(error)}\nUnder CI=true, no test may be skipped.`);
      console.error(
        `${messageOf(error)}\nThe tests that need dsh ${release.version} will be listed as skipped.\n`,
      );
      unavailable.push(release.version);
    }
  }
  return unavailable;
}
