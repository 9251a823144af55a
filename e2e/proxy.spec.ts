import { expect } from '@playwright/test';
import { startDashboard } from '@/rig/dashboard';
import { card, chooseOwner, connection, test } from './support/fixtures';
import { PROXY_NAME, startTlsProxy, startTunnel } from './support/proxies';

test.use({ ignoreHTTPSErrors: true });

const TLS = { 'x-forwarded-proto': 'https' };
const ROUTES = {
  'an SSH tunnel on another port': { start: startTunnel, args: [], tls: false },
  'a TLS proxy that passes Host on': {
    start: (target) => startTlsProxy(target, { headers: (host) => ({ ...TLS, host }) }),
  },
  'a TLS proxy that rewrites Host, and buffers the stream': {
    start: (target) => startTlsProxy(target, { headers: () => TLS, buffers: true }),
  },
};

async function through(rig, start, args, use) {
  const dashboard = await startDashboard(rig.dsh.home, ['--port', '0', ...args]);
  const proxy = await start(new URL(dashboard.origin));
  try {
    await use((path) => `${proxy.origin}${path}?token=${dashboard.tokens.lead}`);
  } finally {
    proxy.close();
    await dashboard.stop();
  }
}

for (const [route, { start, args = ['--allow-host', PROXY_NAME], tls = true }] of Object.entries(ROUTES)) {
  test(`through ${route}, the board is live and the Lead can reassign`, async ({ page, sharedRig }) => {
    const rig = await sharedRig();
    const { id, lead, ada } = await rig.startTeam();
    await through(rig, start, args, async (linkTo) => {
      const streaming = page.waitForResponse(/team\.watch/);
      await page.goto(linkTo(`/teams/${id}`));
      await expect(connection(page)).toHaveText('Live');
      expect(page.url()).toBe(linkTo(`/teams/${id}`).split('?')[0]);
      expect(await page.context().cookies()).toEqual([]);
      // dsh Web's address is a loopback one, which means nothing on the far side of a proxy.
      await expect(page.getByRole('link', { name: 'dsh Web' })).toBeVisible({ visible: !tls });

      // nginx reads this header, and then does not buffer.
      expect((await streaming).headers()['x-accel-buffering']).toBe('no');
      await ada.tryUpdateTask('task-1', 'claim');
      await card(page, 'task-1', 'In progress').click();
      await (await chooseOwner(page, 'bob')).getByRole('button', { name: 'Assign to bob' }).click();
      await expect(card(page, 'task-1', 'In progress')).toContainText('bob');
      expect((await lead.listTasks())[0]).toMatchObject({ ownerName: 'bob', revision: 3 });
    });
  });
}

test('a proxy’s name that was not allowed is refused, with the flag that allows it', async ({
  page,
  sharedRig,
}) => {
  const rig = await sharedRig();
  const { id, lead } = await rig.startTeam();
  const refusal = new RegExp(`"${PROXY_NAME}:\\d+" is not allowed.*--allow-host`);
  await through(rig, ROUTES['a TLS proxy that passes Host on'].start, [], async (linkTo) => {
    await page.goto(linkTo('/'));
    await expect(page.getByRole('main')).toContainText(refusal);
  });

  // With Host rewritten, the name first shows in the Origin of a change.
  const rewriting = (target) => startTlsProxy(target, { headers: () => ({}) });
  await through(rig, rewriting, [], async (linkTo) => {
    await page.goto(`${linkTo(`/teams/${id}`)}&task=task-1`);
    await (await chooseOwner(page, 'bob')).getByRole('button', { name: 'Assign to bob' }).click();
    await expect(page.getByRole('dialog').getByRole('alert')).toContainText(refusal);
    expect((await lead.listTasks())[0].revision).toBe(1);
  });
});
