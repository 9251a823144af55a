import { expect } from '@playwright/test';
import { card, test as base } from './support/fixtures';
import { BoardLog, SHAPES } from './support/large-boards';

const test = base.extend<{ open: (query?: string) => Promise<string> }>({
  open: ({ page, scratch, serve }, use) =>
    use(async (query = '') => {
      const log = new BoardLog(scratch, 8, SHAPES['a chain']);
      const { origin, tokens } = await serve(log.path);
      const address = `${origin}/teams/${log.teamId}`;
      await page.goto(`${address}?token=${tokens.lead}${query}`);
      await expect(card(page, 'task-1')).toBeVisible();
      return address;
    }),
});

test('one action is one step of Back, and typing or choosing what is shown already is none', async ({
  page,
  open,
}) => {
  const address = await open();
  const steps = () => page.evaluate(() => history.length);
  const before = await steps();
  await page.keyboard.press('1');
  await page.getByLabel('Search tasks').pressSequentially('the');
  await expect(page).toHaveURL(`${address}?text=the`);
  expect(await steps()).toBe(before);

  // Held down, so that the press and the release are not one batch.
  await page.getByRole('tab', { name: 'Scopes' }).click({ delay: 200 });
  await expect(page).toHaveURL(`${address}?text=the&view=scopes`);
  await page.getByRole('button', { name: 'Clear' }).click();
  await expect(page).toHaveURL(`${address}?view=scopes`);
  expect(await steps()).toBe(before + 2);

  await page.goBack();
  await expect(page.getByLabel('Search tasks')).toHaveValue('the');
  await page.goBack();
  await expect(page.getByRole('tab', { selected: true })).toHaveText('Board');
});

test('a field keeps every key and its caret, and the address gives the same text back', async ({
  page,
  open,
}) => {
  await open('&text=ad');
  const field = page.getByLabel('Search tasks');
  await field.press('End');
  await field.press('ArrowLeft');
  await field.pressSequentially('b +&#%2F/会话c');
  await expect(field).toHaveValue('ab +&#%2F/会话cd');
  await expect(page).toHaveURL((url) => url.searchParams.get('text') === 'ab +&#%2F/会话cd');
  await page.reload();
  await expect(field).toHaveValue('ab +&#%2F/会话cd');
});

test('a change of the address, Back and Forward ask the server for no page', async ({ page, open }) => {
  const address = await open();
  const asked = [];
  page.on('request', (request) => request.url().startsWith(address) && asked.push(request.url()));
  await page.getByLabel('Search tasks').fill('task-2');
  await card(page, 'task-2').getByRole('button').click();
  await expect(page).toHaveURL(`${address}?text=task-2&task=task-2`);
  await expect(page.getByRole('dialog')).toBeVisible();
  await page.goBack();
  await expect(page.getByRole('dialog')).toBeHidden();
  await page.goForward();
  await expect(page.getByRole('dialog')).toBeVisible();
  expect(asked).toEqual([]);
});
