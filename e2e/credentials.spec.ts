import { once } from 'node:events';
import { createServer } from 'node:http';
import { expect } from '@playwright/test';
import { RECORDING } from '@/demo/recording';
import { createOpenerCode } from '@/rig/dashboard';
import { apiOf } from './support/api';
import { test } from './support/fixtures';
import { LARGE_TEAM, SMALL_TEAM } from './support/logs';

const main = (page) => page.getByRole('main');
const role = (page, name) => page.getByRole('button', { name: `Role: ${name}` });

async function shareLink(dashboard, teamId) {
  const { token } = await apiOf(dashboard).link.create.mutate({ teamId });
  return `${dashboard.origin}/teams/${teamId}?token=${token}`;
}

test('another local port receives no credential, not even a cookie that an older version left', async ({
  page,
  context,
  serve,
}) => {
  const dashboard = await serve(RECORDING);
  const { origin, tokens } = dashboard;
  const received = [];
  const other = createServer((request, response) => {
    received.push(JSON.stringify([request.url, request.headers]));
    response.writeHead(200, { 'content-type': 'text/html' }).end('<h1>A dev server</h1>');
  });
  await once(other.listen(0, '127.0.0.1'), 'listening');
  const otherOrigin = `http://127.0.0.1:${other.address().port}`;
  try {
    const { port } = new URL(origin);
    const left = {
      [`dsh_team_${port}_lead`]: tokens.lead,
      dsh_team_1_reviewer: tokens.reviewer,
      dsh_team_default_team_0123456789ab: 'team-token',
      unrelated: 'kept',
    };
    await context.addCookies(
      Object.entries(left).map(([name, value]) => ({ name, value, url: origin, httpOnly: true })),
    );
    await page.goto(otherOrigin);
    expect(received.join()).toContain(tokens.lead);
    const cookie = `dsh_team_${port}_lead=${tokens.lead}`;
    expect((await fetch(`${origin}/api/trpc/teams.list`, { headers: { cookie } })).status).toBe(401);

    await page.goto(origin);
    await expect(main(page)).toContainText('Open the Lead link or the Reviewer link');
    expect((await context.cookies()).map(({ name }) => name)).toEqual(['unrelated']);

    const streaming = page.waitForResponse(/team\.watch/);
    await page.goto(`${origin}/teams/${SMALL_TEAM}?token=${tokens.lead}`);
    expect((await streaming).status()).toBe(200);
    expect((await streaming).url()).not.toContain(tokens.lead);
    received.length = 0;
    await page.evaluate((url) => location.assign(url), otherOrigin);
    await expect(page.getByRole('heading')).toHaveText('A dev server');
    const readable = await page.evaluate(() =>
      JSON.stringify([{ ...localStorage }, { ...sessionStorage }, document.cookie, document.referrer]),
    );
    expect(received.join()).toContain('unrelated=kept');
    for (const token of Object.values(tokens)) expect(received.join() + readable).not.toContain(token);
  } finally {
    other.close().closeAllConnections();
  }
});

test('a token leaves the address and the tab’s history, and the rest of the link stays', async ({
  page,
  context,
  serve,
}) => {
  const { origin, tokens } = await serve(RECORDING);
  await page.goto(`${origin}/teams/${SMALL_TEAM}?token=${tokens.lead}&view=scopes`);
  await expect(page.getByRole('tab', { name: 'Scopes' })).toHaveAttribute('aria-selected', 'true');
  await page.getByRole('link', { name: 'Teams' }).click();
  await expect(page).toHaveURL(`${origin}/`);
  await page.goBack();
  await expect(page).toHaveURL(`${origin}/teams/${SMALL_TEAM}?view=scopes`);
  const { entries } = await (await context.newCDPSession(page)).send('Page.getNavigationHistory');
  const state = await page.evaluate(() => history.state);
  expect(JSON.stringify([entries.map(({ url }) => url), state])).not.toContain(tokens.lead);
});

test('the opener link signs one browser in, and tells the next that it is used', async ({
  page,
  browser,
  serve,
}) => {
  const dashboard = await serve(RECORDING);
  const code = await createOpenerCode(dashboard);
  const link = `${dashboard.origin}/?once=${code}`;
  const asToken = apiOf({ ...dashboard, tokens: { lead: code } }).teams.list.query();
  await expect(asToken).rejects.toMatchObject({ data: { code: 'UNAUTHORIZED' } });
  await expect(apiOf(dashboard, 'reviewer').session.createOpenerCode.mutate()).rejects.toMatchObject({
    data: { code: 'FORBIDDEN' },
  });
  // The second time, this browser has no need of it.
  for (let time = 0; time < 2; time += 1) {
    await page.goto(link);
    await expect(role(page, 'Lead')).toBeVisible();
    await expect(page).toHaveURL(`${dashboard.origin}/`);
  }

  const late = await browser.newPage();
  await late.goto(link);
  await expect(main(late)).toContainText('works once, within two minutes');
  await late.close();
});

test('a browser holds links to several Teams, and is told which one was revoked', async ({ page, serve }) => {
  const dashboard = await serve(RECORDING);
  for (const teamId of [SMALL_TEAM, LARGE_TEAM]) {
    await page.goto(await shareLink(dashboard, teamId));
    await expect(page.getByRole('tab', { name: 'Board' })).toBeVisible();
  }
  await page.getByRole('link', { name: 'Teams' }).click();
  await expect(main(page).getByRole('link')).toHaveCount(2);

  await page.goto(`${dashboard.origin}/teams/${SMALL_TEAM}`);
  await expect(page.getByRole('tab', { name: 'Board' })).toBeVisible();
  await apiOf(dashboard).link.revoke.mutate({ teamId: SMALL_TEAM });
  await expect(main(page)).toContainText('yours was revoked');
  await page.getByRole('link', { name: 'Teams' }).click();
  await expect(main(page).getByRole('link')).toHaveCount(1);
});

for (const [locale, told] of Object.entries({
  'en-US': {
    none: 'Open the Lead link or',
    rotated: 'links were replaced',
    revoked: 'yours was revoked',
    used: 'works once',
  },
  'zh-CN': {
    none: '或向 Lead 索取链接',
    rotated: '仪表盘的链接已更换',
    revoked: '已被撤销',
    used: '使用一次',
  },
})) {
  test.describe(locale, () => {
    test.use({ locale });
    test('whoever is not let in is told why, and is let in once another tab opens a link', async ({
      page,
      context,
      serve,
    }) => {
      const before = await serve(RECORDING);
      const shared = await shareLink(before, SMALL_TEAM);
      await before.stop();
      const dashboard = await serve(RECORDING, '--rotate-tokens');
      for (const [link, words] of [
        [dashboard.origin, told.none],
        [`${dashboard.origin}/?once=used`, told.used],
        [shared.replace(before.origin, dashboard.origin), told.revoked],
        [before.links.lead.replace(before.origin, dashboard.origin), told.rotated],
        [dashboard.origin, told.rotated],
      ]) {
        await page.goto(link);
        await expect(page.getByRole('heading', { level: 1 })).toHaveText(/access link|访问链接/);
        await expect(main(page)).toContainText(words);
      }
      await (await context.newPage()).goto(dashboard.links.reviewer);
      await expect(main(page).getByRole('link')).toHaveCount(2);
    });
  });
}

test('a bad link does not cost a browser the one that it has', async ({ page, serve }) => {
  const { origin, links } = await serve(RECORDING);
  await page.goto(links.lead);
  await page.goto(`${origin}/?token=${encodeURIComponent('坏\n'.repeat(200))}`);
  await expect(main(page)).toContainText('was not copied whole');
  await page.keyboard.press('Tab');
  await expect(page.getByRole('button', { name: 'Continue with your earlier link' })).toBeFocused();
  await page.keyboard.press('Enter');
  await expect(role(page, 'Lead')).toBeVisible();
});

test('a browser that blocks site data is told so', async ({ page, serve }) => {
  const { origin, links } = await serve(RECORDING);
  await page.addInitScript(() => {
    const get = () => {
      throw new DOMException('Access is denied', 'SecurityError');
    };
    for (const name of ['localStorage', 'sessionStorage']) Object.defineProperty(window, name, { get });
  });
  await page.goto(links.lead);
  await expect(main(page)).toContainText('Allow site data');
  await expect(page).toHaveURL(`${origin}/`);
});
