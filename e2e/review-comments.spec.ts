import { join } from 'node:path';
import { expect } from '@playwright/test';
import { RecordedLogs } from './support/busy-recording';
import { test } from './support/fixtures';
import { numbered } from './support/workspaces';

const button = (scope, name) => scope.getByRole('button', { name, exact: true });

test('comments take the focus, survive a second request with its note, and stay on their own lines', async ({
  page,
  serve,
  scratch,
}) => {
  const folder = join(scratch, 'home');
  const team = new RecordedLogs(folder);
  team.time = Date.now() - 60_000;
  team.create({ writeScopes: ['src'] });
  team.act('ada', 'claim', 1);
  const first = numbered(100);
  const reviewed = first.replace('line 10\n', '}\n').replace('line 80\n', '}\n').replace('line 50\n', '');
  team.rewrite('ada', 'node a.js', { 'src/a.js': [first, reviewed] });
  team.act('ada', 'complete', 1);
  const { origin, tokens } = await serve(team.appendTo(folder));
  await page.goto(`${origin}/teams/lead?view=audit&review=task-1&token=${tokens.lead}`);

  const file = page.locator('[data-write="src/a.js"]');
  const box = file.getByLabel('Comment', { exact: true });
  async function comment(line, words) {
    await file.scrollIntoViewIfNeeded();
    // Safari does not focus a button that is clicked, and nor does this.
    await button(file, line).dispatchEvent('click');
    await expect(box).toBeFocused();
    await page.keyboard.type(words);
    await button(file, 'Add comment').click();
  }
  await comment('Comment on line 79', 'Stray');
  await page.reload();
  await file.scrollIntoViewIfNeeded();
  await button(file, 'Edit').click();
  await page.keyboard.type(' brace.');
  await expect(box).toHaveValue('Stray brace.');
  await button(file, 'Add comment').click();

  const dialog = page.getByRole('dialog');
  await button(page, 'Finish the review (1)').click();
  await page.getByLabel('Your name').fill('Reviewer');
  await dialog.getByLabel('Note').fill('Tidy up.');
  await button(dialog, 'Request changes').click();
  await expect(file).toContainText(/Reviewer.*Stray brace/);
  await comment('Comment on removed line 50', 'Restore this.');
  await button(page, 'Finish the review (1)').click();
  await expect(dialog.getByLabel('Note')).toHaveValue('Tidy up.');
  await button(dialog, 'Request changes').click();
  await expect(dialog).toBeHidden();

  team.time = Date.now();
  team.act('lead', 'reopen', 1);
  team.act('ada', 'claim', 1);
  const fixed = reviewed.replace('}\n', '};\n').replace('line 49\n', 'line 49\nline 50\n');
  team.rewrite('ada', 'node b.js', { 'src/a.js': [reviewed, fixed] });
  team.act('ada', 'complete', 1);
  team.appendTo(folder);
  await expect(button(page, 'All changes')).toBeVisible();
  await file.scrollIntoViewIfNeeded();
  await expect(file.locator('.diff-code-delete, .diff-code-insert, .diff-widget')).toHaveText([
    '}',
    '};',
    'line 50',
    /Restore this/,
  ]);
  await expect(file).toContainText(/Stray brace.*These lines are as they were at the review/);
});
