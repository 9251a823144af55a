/** `npm test`: installs what the checks need, then runs every one of them. */
import { messageOf } from '@/lib/errors';
import { CHROMIUM_VARIABLE, ensureChromium } from '@/e2e/harness/chromium';
import { installDsh, RELEASES, UNAVAILABLE_VARIABLE } from '@/e2e/harness/install-dsh';
import { ensureSandbox } from '@/e2e/harness/sandbox';
import { run, step, StepError } from '../steps.mjs';
import { ensureBuilt } from './build';

export async function main(): Promise<void> {
  await ensureBuilt();
  await step('Linting', () => tool('eslint/bin/eslint.js', ['--max-warnings', '0', '.']));
  await step('Checking the formatting', () => tool('prettier/bin/prettier.cjs', ['--check', '.']));
  await step('Checking the types', () => tool('typescript/bin/tsc', []));
  await tool('vitest/vitest.mjs', ['run'], { visible: true });

  const chromium = await ensureChromium();
  await ensureSandbox();
  const env = {
    [CHROMIUM_VARIABLE]: chromium,
    [UNAVAILABLE_VARIABLE]: (await unavailableReleases()).join(','),
  };
  await tool('@playwright/test/cli.js', ['test'], { visible: true, env });
}

function tool(script: string, args: string[], options?: Parameters<typeof run>[2]): Promise<string> {
  return run(process.execPath, [`node_modules/${script}`, ...args], options);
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
