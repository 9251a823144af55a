/** The Chromium that the benchmarks drive. */
import { setTimeout } from 'node:timers/promises';
import { chromium, type Browser, type Page } from '@playwright/test';
import { sumBy } from 'remeda';
import { findChromium } from '@/rig/chromium';

const OFFLINE_FLAGS = [
  '--disable-background-networking',
  '--disable-component-update',
  '--disable-sync',
  '--disable-quic',
];

export function launchBrowser(): Promise<Browser> {
  return chromium.launch({ executablePath: findChromium(), args: OFFLINE_FLAGS });
}

/** A tab with its own cookies and an empty cache. Closing it closes its context too. */
export async function newTab(browser: Browser, viewport = { width: 1280, height: 800 }): Promise<Page> {
  const page = await browser.newPage({ viewport, locale: 'en-US' });
  // tsx wraps named functions in this helper, and `evaluate` carries the calls into the page.
  await page.addInitScript('globalThis.__name = (value) => value');
  return page;
}

const SETTLE_STEP_MS = 200;
const SETTLED_CPU_MS = 20;
const MAX_SETTLE_STEPS = 50;

/**
 * Each new tab here is a new window, whose address bar is a web page that takes about as much processor time to
 * load as ours. A load that is timed waits for that, as in a browser that is already open.
 */
export async function windowSettled(browser: Browser): Promise<void> {
  const session = await browser.newBrowserCDPSession();
  let last = -Infinity;
  for (let step = 0; step < MAX_SETTLE_STEPS; step += 1) {
    const { processInfo } = await session.send('SystemInfo.getProcessInfo');
    const usedMs = 1000 * sumBy(processInfo, ({ cpuTime }) => cpuTime);
    // The sum falls when the last tab's processes end.
    if (Math.abs(usedMs - last) <= SETTLED_CPU_MS) break;
    last = usedMs;
    await setTimeout(SETTLE_STEP_MS);
  }
  await session.detach();
}

/** From the start of navigation until the view is painted and the main thread has nothing left to do. */
export async function timeLoad(page: Page, url: string, drawn: string): Promise<number> {
  await page.addInitScript((selector) => {
    const usable = new Promise<number>((resolve) => {
      const check = (): void => {
        if (!document.querySelector(selector)) requestAnimationFrame(check);
        else requestIdleCallback(() => resolve(performance.now()));
      };
      check();
    });
    Object.assign(globalThis, { usable });
  }, drawn);
  await page.goto(url, { waitUntil: 'commit' });
  return page.evaluate<number>('usable');
}
