/** dsh Web in a browser, with the dashboard's panel in it. */
import type { FrameLocator, Locator, Page } from '@playwright/test';
import type { Dsh } from '@/rig/dsh';

export const DSH_WEB_WINDOW = { viewport: { width: 1440, height: 860 }, locale: 'en-US' };

export async function signInToDshWeb(
  page: Page,
  { webUrl }: Pick<Dsh, 'webUrl'>,
  hostname = '127.0.0.1',
): Promise<void> {
  await page.addLocatorHandler(page.getByRole('button', { name: 'Continue' }), (notice) => notice.click());
  await page.goto(Object.assign(new URL(webUrl), { hostname }).href);
  await page.getByRole('button', { name: 'Plugins' }).waitFor();
}

/** As a link from the dashboard does. In a home with many workspaces, dsh's list hides most sessions. */
export async function selectSession(page: Page, sessionId: string): Promise<void> {
  await page.evaluate((id) => void (location.hash = `team-dashboard-session=${id}`), sessionId);
  await page.waitForFunction(() => location.hash === '');
}

export function boardButton(page: Page): Locator {
  return page.locator('[data-team-dashboard]');
}

export function sidePanel(page: Page): Locator {
  return page.locator('[data-team-dashboard-panel]:visible');
}

export function board(page: Page): FrameLocator {
  return sidePanel(page).frameLocator('iframe');
}
