/** Finds a browser for Playwright, or installs one. */
import { existsSync } from 'node:fs';
import { chromium } from '@playwright/test';
import which from 'which';
import { run, step, StepError } from '@/scripts/steps.mjs';
import { installSystemPackage } from './system-packages';

export const CHROMIUM_VARIABLE = 'CHROMIUM_PATH';
const HEADLESS_SHELL = 'chromium-headless-shell';
const MAC_CHROME = '/Applications/Google Chrome.app/Contents/MacOS/Google Chrome';

export function findChromium(): string | undefined {
  const onPath = ['chromium', 'chromium-browser', 'google-chrome'].map((name) =>
    which.sync(name, { nothrow: true }),
  );
  const candidates = [process.env[CHROMIUM_VARIABLE], chromium.executablePath(), ...onPath, MAC_CHROME];
  return candidates.find((path): path is string => typeof path === 'string' && existsSync(path));
}

export async function ensureChromium(): Promise<string> {
  if (!findChromium() && !(await installSystemPackage('chromium'))) {
    const download = ['node_modules/@playwright/test/cli.js', 'install', '--no-shell', 'chromium'];
    await step('Downloading Chromium', () => run(process.execPath, download)).catch(() => undefined);
  }
  const path = findChromium();
  if (path) return path;
  throw new StepError(
    `The browser tests need Chromium or Chrome, and none could be installed. On Debian, run: sudo apt-get install chromium\nOr set ${CHROMIUM_VARIABLE} to a browser that you have. Then run npm test again.`,
  );
}

/**
 * The tests prefer Debian's Chromium without the browser's own interface, which takes more processor time in each
 * new window than our page does. The benchmarks keep to the browser that people use.
 */
export function findTestBrowser(): string | undefined {
  const shell = process.env[CHROMIUM_VARIABLE] ? null : which.sync(HEADLESS_SHELL, { nothrow: true });
  return shell ?? findChromium();
}

export async function ensureTestBrowser(): Promise<string> {
  if (!process.env[CHROMIUM_VARIABLE] && !which.sync(HEADLESS_SHELL, { nothrow: true }))
    await installSystemPackage(HEADLESS_SHELL);
  return findTestBrowser() ?? ensureChromium();
}
