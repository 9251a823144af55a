/** How the Teams page keeps up. */
import { join } from 'node:path';
import { expect } from '@playwright/test';
import { test } from './support/fixtures';
import { logText, taskRow, writeFiles } from './support/logs';

const TABS = 7;

test('of seven Teams pages only three hold a stream, and all show a new Team', async ({
  context,
  scratch,
  serve,
}) => {
  const addTeam = (id) =>
    writeFiles(join(scratch, 'home'), {
      [`sessions/--app--/${id}/session.v4.jsonl`]: logText({ id }, [
        ['session/title', { title: id }],
        taskRow(id, 1),
      ]),
    });
  addTeam('older');
  const { links } = await serve();

  const held = new Set();
  context.on('request', (request) => request.url().includes('teams.watch') && held.add(request));
  for (const end of ['requestfinished', 'requestfailed']) context.on(end, (request) => held.delete(request));

  for (let count = 0; count < TABS; count += 1) {
    const page = await context.newPage();
    const askedAgain = page.waitForRequest((request) => /teams\.(?:poll|watch).*version/.test(request.url()));
    await page.goto(links.lead);
    await askedAgain;
  }
  await expect.poll(() => held.size).toBe(3);

  addTeam('newer');
  for (const page of context.pages()) await expect(page.getByRole('link', { name: 'newer' })).toBeVisible();
});
