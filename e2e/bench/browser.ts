/** The Chromium that the benchmarks drive. */
import { chromium, type Browser, type Page } from '@playwright/test';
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
