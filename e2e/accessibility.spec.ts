import { expect } from '@playwright/test';
import { RECORDING } from '@/demo/recording';
import { violationsOn } from './support/axe';
import { card, test } from './support/fixtures';
import { LARGE_TEAM } from './support/logs';

/** Everything that is wrong with the screen as it stands. */
async function flawsOf(page) {
  const flaws = (await violationsOn(page)).flatMap(({ id, nodes }) =>
    nodes.slice(0, 2).map(({ html, failureSummary }) => `${id}: ${html.slice(0, 160)} ${failureSummary}`),
  );
  const overflows = await page.evaluate(() => document.documentElement.scrollWidth > innerWidth);
  // Nothing moves by itself, so there is no motion to reduce.
  const moves = await page.evaluate(() => document.getAnimations().length > 0);
  // A phone has no scrollbar to show that a tab is out of sight.
  const hidesTab = await page.evaluate(() =>
    [...document.querySelectorAll('[role="tablist"]')].some((tabs) => tabs.scrollWidth > tabs.clientWidth),
  );
  return [
    ...flaws,
    hidesTab && 'a tab is cut off',
    overflows && 'the page scrolls sideways',
    moves && 'something is animated',
  ].filter(Boolean);
}

function complaintsOf(page) {
  const complaints = [];
  page.on('console', (message) => message.type() === 'error' && complaints.push(message.text()));
  page.on('pageerror', (error) => complaints.push(error.message));
  return complaints;
}

const SCREENS = {
  '': '[data-task]',
  'view=graph': '[data-task]',
  'view=graph&focus=task-8': '[data-relation="selected"]',
  'view=scopes': '[data-path]',
  'view=timeline&at=9999999999999': '[data-task]',
  'view=audit': '[data-write]',
  'view=neighbours': '[role="tabpanel"] h2',
  'task=task-9': '[data-write]',
  [`member=${LARGE_TEAM}`]: '[role="dialog"] ol li',
};

for (const [width, colorScheme, locale] of [
  [390, 'dark', 'zh-CN'],
  [720, 'light', 'en-US'],
  [1440, 'dark', 'en-US'],
]) {
  test.describe(`at ${width} px, ${colorScheme}, in ${locale}`, () => {
    test.use({ viewport: { width, height: 900 }, colorScheme, locale });

    test('no view has an axe violation or a console error, or scrolls sideways', async ({ page, serve }) => {
      const complaints = complaintsOf(page);
      const dashboard = await serve(RECORDING);
      await page.goto(dashboard.links.lead);
      await page.getByRole('link', { name: /Parcel lockers/ }).waitFor();
      expect.soft(await flawsOf(page), 'the Teams page').toEqual([]);
      for (const [query, ready] of Object.entries(SCREENS)) {
        await page.goto(`${dashboard.origin}/teams/${LARGE_TEAM}?${query}`);
        await page.locator(ready).first().waitFor();
        if (query === 'view=audit') {
          await page.locator('[data-write]').first().scrollIntoViewIfNeeded();
          await page.locator('[data-line]').first().click();
          await page.locator('textarea').fill('Why?');
        }
        expect.soft(await flawsOf(page), query).toEqual([]);
      }
      expect(complaints).toEqual([]);
    });
  });
}

test('nor has any dialog, or a page with nothing to show', async ({ page, serve, sharedRig }) => {
  const check = async (name) => expect.soft(await flawsOf(page), name).toEqual([]);
  const dialog = async (name, open) => {
    await open();
    await page.getByRole('dialog', { name }).waitFor();
    await check(String(name));
    await page.keyboard.press('Escape');
    await expect(page.getByRole('dialog')).toHaveCount(0);
  };
  const empty = await serve();
  await page.goto(empty.origin);
  await page.getByRole('heading', { name: 'This dashboard needs an access link' }).waitFor();
  await check('no link');
  await page.goto(empty.links.lead);
  await page.getByRole('heading', { name: 'No Teams yet' }).waitFor();
  await check('no Teams');
  await page.goto(`${empty.origin}/teams/unheard-of`);
  await page.getByRole('heading', { name: 'No such Team' }).waitFor();
  await check('no such Team');

  const complaints = complaintsOf(page);
  const rig = await sharedRig();
  const { id, ada } = await rig.startTeam();
  await ada.tryUpdateTask('task-3', 'claim');
  await ada.tryUpdateTask('task-3', 'complete');
  await page.goto(rig.linkTo(id));
  const onCard = (key) => () => card(page, 'task-1').getByRole('button').press(key);
  const click = (name) => () => page.getByRole('button', { name, exact: true }).click();
  await dialog(/^Assign/, onCard('a'));
  await dialog(/^Edit/, onCard('e'));
  await dialog('New task', onCard('n'));
  await dialog('Commands', click('Commands'));
  await dialog('Attention settings', click('Attention settings'));
  await page.getByRole('tab', { name: 'Audit' }).click();
  await dialog(/^Accept/, click('Accept…'));
  await dialog('What this audit cannot see', click('What this audit cannot see'));
  await dialog('Waive this finding', click('Waive…'));
  await dialog('Export the audit', click('Export'));
  await dialog('Link to this Team', click('Share'));
  await dialog('What counts as a check', click('Checks'));
  expect(complaints.filter((text) => !text.includes('404'))).toEqual([]);
});

test('on a phone, a live Team’s name, every view and its first task are on the first screen', async ({
  page,
  sharedRig,
}) => {
  const rig = await sharedRig();
  const { id, lead } = await rig.startTeam();
  for (const name of ['cy', 'dee', 'eli', 'fay']) await lead.spawn(name, 'Spare', 'Wait.');
  await page.setViewportSize({ width: 390, height: 640 });
  await page.goto(rig.linkTo(id));
  await expect(page.locator('[data-member]')).toHaveCount(7);
  expect.soft((await page.getByRole('heading', { level: 1 }).boundingBox()).width).toBeGreaterThan(70);
  expect.soft((await card(page, 'task-1').boundingBox()).y).toBeLessThan(480);
  expect(await flawsOf(page)).toEqual([]);
});

test('a screen reader is told politely when a task moves, and not of the first board', async ({
  page,
  sharedRig,
}) => {
  const rig = await sharedRig();
  const { id, ada } = await rig.startTeam();
  await page.goto(rig.linkTo(id));
  await expect(card(page, 'task-1', 'Ready')).toBeVisible();
  const announced = page.getByRole('log', { name: 'Changes to the board' });
  await expect(announced).toHaveText('');

  await ada.tryUpdateTask('task-1', 'claim');
  await expect(announced).toHaveText('task-1: In progress, ada.');
  await ada.tryUpdateTask('task-1', 'complete');
  await expect(announced).toHaveText('task-1: Completed, ada. task-2: Ready.');
});
