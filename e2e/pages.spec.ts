import { join } from 'node:path';
import { expect } from '@playwright/test';
import { test } from './support/fixtures';
import { logText, taskRow, writeFiles } from './support/logs';

/** Ids that a file server or Next's router could take for something else. */
const IDS = ['plain', 'team', 'index.html', 'notes.txt', '会话 a/b%2Fc?#'];

test('a Team’s address holds for any id: by a click, Back, Forward and a reload', async ({
  page,
  scratch,
  serve,
}) => {
  const logs = IDS.map((id, at) => [
    `${at}.jsonl`,
    logText({ id }, [['session/title', { title: `Title ${at}` }], taskRow(id, 1)]),
  ]);
  const { origin, links } = await serve(writeFiles(join(scratch, 'logs'), Object.fromEntries(logs)));
  const failed = [];
  page.on('response', (response) => response.status() >= 400 && failed.push(response.url()));
  const title = page.getByRole('heading', { level: 1 });
  await page.goto(links.reviewer);
  for (const [at, id] of IDS.entries()) {
    const shown = async () => {
      await expect(title).toHaveText(`Title ${at}`);
      await expect(page).toHaveURL(`${origin}/teams/${encodeURIComponent(id)}`);
    };
    await page.evaluate(() => Object.assign(window, { sameLoad: true }));
    await page.getByRole('link', { name: `Title ${at}` }).click();
    await shown();
    await page.goBack();
    await expect(title).toHaveText('Teams');
    await page.goForward();
    await shown();
    expect(await page.evaluate(() => 'sameLoad' in window), id).toBe(true);
    await page.reload();
    await shown();
    await page.getByRole('link', { name: 'Teams' }).click();
    await expect(title).toHaveText('Teams');
  }
  expect(failed).toEqual([]);

  for (const path of ['/nowhere', '/teams/plain/more', '/teams/%E0']) {
    await page.goto(origin + path);
    await expect(page.getByRole('main'), path).toContainText('There is no page at this address');
  }
});

test('a link from one Team to another shows the other, and Back returns', async ({
  page,
  scratch,
  serve,
}) => {
  const logOf = (id) =>
    logText({ id, createdAt: Date.now() }, [
      ['session/title', { title: `Title ${id}` }],
      taskRow(id, 1, { status: 'in_progress', ownerId: id, writeScopes: ['src'] }),
    ]).replaceAll(/"time":\d+/g, `"time":${Date.now()}`);
  const folder = writeFiles(join(scratch, 'logs'), { 'a.jsonl': logOf('a'), 'b.jsonl': logOf('b') });
  const { origin, tokens } = await serve(folder);
  const title = page.getByRole('heading', { level: 1 });
  await page.goto(`${origin}/teams/a?view=scopes&token=${tokens.lead}`);
  await page.evaluate(() => Object.assign(window, { sameLoad: true }));
  await page.locator('a[href^="/teams/b"]').click();
  await expect(page).toHaveURL(`${origin}/teams/b?task=task-1`);
  await expect(page.getByRole('dialog')).toBeVisible();
  await expect(page).toHaveTitle(/Title b/);
  await page.goBack();
  await expect(title).toHaveText('Title a');
  expect(await page.evaluate(() => 'sameLoad' in window)).toBe(true);
});
