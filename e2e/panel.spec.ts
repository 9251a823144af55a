import { once } from 'node:events';
import { createServer } from 'node:http';
import { expect } from '@playwright/test';
import {
  board,
  boardButton,
  DSH_WEB_WINDOW,
  selectSession,
  sidePanel,
  signInToDshWeb,
} from './support/dsh-web';
import { chooseOwner, test } from './support/fixtures';

test.use(DSH_WEB_WINDOW);

const shownSession = (page) => page.getByRole('navigation', { name: 'Session hierarchy' });
const shownTeam = (page) => board(page).getByRole('heading', { level: 1 });

test('the Lead reassigns a task inside dsh Web, and the board leads to sessions and follows them', async ({
  page,
  sharedRig,
}) => {
  const rig = await sharedRig();
  const { id, title, cwd, lead, ada } = await rig.startTeam();
  await ada.tryUpdateTask('task-1', 'claim');
  const neighbour = await rig.dsh.startLead(cwd, 'No Team yet', 'Fix the index.');
  await page.goto(rig.dashboard.links.lead);
  await signInToDshWeb(page, rig.dsh);
  await selectSession(page, id);
  await boardButton(page).press('Enter');

  const frame = board(page);
  await frame.getByRole('button', { name: 'Design the schema' }).click();
  await (await chooseOwner(frame, 'bob')).getByRole('button', { name: /ssign to bob/ }).click();
  await frame.getByRole('button', { name: 'Done' }).click();
  expect((await lead.listTasks())[0]).toMatchObject({ ownerName: 'bob' });
  await frame.getByRole('button', { name: 'Close' }).click();

  await frame.getByRole('region', { name: 'Members' }).getByRole('button', { name: /^bob/ }).click();
  await frame.getByRole('link', { name: 'Open its session' }).press('Enter');
  await expect(shownSession(page)).toContainText('Fixtures');
  await expect(boardButton(page)).toBeVisible();
  await expect(shownTeam(page)).toHaveText(title);

  await frame.getByRole('banner').getByRole('link', { name: 'dsh Web' }).click();
  await expect(shownSession(page)).toHaveText(title);

  await frame.getByRole('tab', { name: 'Neighbours' }).click();
  await frame.getByRole('article', { name: 'No Team yet' }).getByRole('link', { name: 'dsh Web' }).click();
  await expect(shownSession(page)).toHaveText('No Team yet');
  await expect(boardButton(page)).toHaveCount(0);
  await expect(sidePanel(page)).toHaveCount(0);
  expect(page.context().pages()).toHaveLength(1);

  await neighbour.service('createTask', { subject: 'Index', description: 'Text.' });
  await expect(shownTeam(page)).toHaveText('No Team yet');

  // A board that was put away stays away.
  await page.getByRole('button', { name: 'Collapse right sidebar' }).click();
  await selectSession(page, ada.id);
  await expect(shownSession(page)).toContainText('Storage');
  await expect(boardButton(page)).toBeVisible();
  await expect(sidePanel(page)).toHaveCount(0);
});

test('from a tab, a link opens the exact session of a Lead, a teammate or a neighbour', async ({
  context,
  page,
  sharedRig,
}) => {
  const rig = await sharedRig();
  const { id, title, cwd } = await rig.startTeam();
  await rig.dsh.startLead(cwd, 'Next door', 'Hello.');
  await signInToDshWeb(page, rig.dsh);
  await page.goto(rig.linkTo(id));
  async function follow(link, session) {
    const [dshWeb] = await Promise.all([context.waitForEvent('page'), link.click()]);
    await expect(shownSession(dshWeb)).toHaveText(session);
    expect(new URL(dshWeb.url()).hash).toBe('');
    return dshWeb;
  }

  await (await follow(page.getByRole('banner').getByRole('link', { name: 'dsh Web' }), title)).close();
  await page.getByRole('tab', { name: 'Neighbours' }).click();
  await (
    await follow(
      page.getByRole('article', { name: 'Next door' }).getByRole('link', { name: 'dsh Web' }),
      'Next door',
    )
  ).close();
  await page.getByRole('region', { name: 'Members' }).getByRole('button', { name: /^ada/ }).click();
  const dshWeb = await follow(page.getByRole('link', { name: 'Open its session' }), /Storage/);
  await boardButton(dshWeb).click();
  await expect(shownTeam(dshWeb)).toHaveText(title);
});

test('under another host name the panel takes a pasted link, and heeds only its own frame', async ({
  page,
  sharedRig,
}) => {
  const rig = await sharedRig();
  const { id, title, ada, bob } = await rig.startTeam();
  await signInToDshWeb(page, rig.dsh, 'localhost');
  await selectSession(page, id);
  await boardButton(page).click();
  const field = board(page).getByLabel('Or paste the link here:');
  await field.fill('not a link');
  await field.press('Enter');
  await expect(board(page).getByRole('main').getByRole('alert')).toContainText(
    'not one of the dashboard’s links',
  );
  await field.fill(`Lead: ${rig.dashboard.links.lead}`);
  await field.press('Enter');
  await expect(shownTeam(page)).toHaveText(title);

  // Messages arrive in order, so each stray one has been passed over by the time that the next has arrived.
  const stray = (message) =>
    new Promise((resolve) => {
      addEventListener('message', ({ data }) => data === 'next' && resolve(undefined));
      for (const each of [message, 'next']) postMessage(each, '*');
    });
  const root = board(page).locator('html');
  const frame = await (await root.elementHandle()).ownerFrame();
  await frame.evaluate(stray, { type: 'team-dashboard:look', theme: 'dark', locale: 'en' });
  expect(await root.getAttribute('data-theme')).toBe('light');
  await page.evaluate(stray, { type: 'team-dashboard:open', sessionId: ada.id, parentId: id });
  await board(page).getByRole('region', { name: 'Members' }).getByRole('button', { name: /^bob/ }).click();
  await expect(board(page).getByRole('dialog')).toContainText(bob.id);
  await expect(shownSession(page)).toHaveText(title);
  await board(page).getByRole('link', { name: 'Open its session' }).click();
  await expect(shownSession(page)).toContainText('Fixtures');
});

test('only the connected dsh Web may frame a page, and it is given no token and no API', async ({
  page,
  sharedRig,
}) => {
  const rig = await sharedRig();
  const { origin, tokens } = rig.dashboard;
  const dshOrigin = new URL(rig.dsh.webUrl).origin;
  const route = `${dshOrigin}/api/team-dashboard`;
  expect((await fetch(route)).status).toBe(401);
  await signInToDshWeb(page, rig.dsh);
  await expect
    .poll(() => page.evaluate(async (url) => (await fetch(url)).json(), route))
    .toEqual({
      enabled: true,
      dashboard: { host: '127.0.0.1', port: Number(new URL(origin).port), startedAt: expect.any(Number) },
    });

  async function frameOf(path) {
    const answered = page.waitForResponse(origin + path);
    await page.evaluate(
      (src) =>
        document.body.append(
          Object.assign(document.createElement('iframe'), { src, referrerPolicy: 'origin' }),
        ),
      origin + path,
    );
    const response = await answered;
    return [response.status(), /frame-ancestors (.*)/.exec(response.headers()['content-security-policy'])[1]];
  }
  const ancestors = `${dshOrigin} ${dshOrigin.replace('127.0.0.1', 'localhost')}`;
  expect(await frameOf('/')).toEqual([200, ancestors]);
  const asDshWeb = { referer: `${dshOrigin}/`, 'sec-fetch-site': 'same-site', 'sec-fetch-dest': 'iframe' };
  const statusOf = async (path, headers) =>
    (await fetch(origin + path, { headers: { ...asDshWeb, ...headers } })).status;
  expect(await statusOf('/api/trpc/teams.list', { authorization: `Bearer ${tokens.lead}` })).toBe(403);

  const other = createServer((_request, response) => response.end('<body>Another page'));
  await once(other.listen(0, '127.0.0.1'), 'listening');
  try {
    const otherOrigin = `http://127.0.0.1:${other.address().port}`;
    expect(await statusOf('/', { referer: `${otherOrigin}/` })).toBe(403);
    await page.goto(otherOrigin);
    const refused = page.waitForEvent('requestfailed');
    await page.setContent(`<iframe src="${origin}/"></iframe>`);
    expect((await refused).failure().errorText).toBe('net::ERR_BLOCKED_BY_RESPONSE');
  } finally {
    other.close().closeAllConnections();
  }
});
