import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from '@playwright/test';
import { RECORDING } from '@/demo/recording';
import { apiOf } from './support/api';
import { textOfBundle } from './support/bundles';
import { cli } from './support/cli';
import { card, test } from './support/fixtures';
import { SMALL_TEAM, writeFiles } from './support/logs';
import { bash } from './support/recording';
import { numbered } from './support/workspaces';

const button = (scope, name) => scope.getByRole('button', { name, exact: true });
const fileOn = (page, path) => page.locator(`[data-write="${path}"]`);

async function exportBundle(page, path) {
  await button(page, 'Export').click();
  await page.getByRole('radio', { name: /^Review bundle/ }).check();
  const download = page.waitForEvent('download');
  await button(page, 'Download').click();
  await (await download).saveAs(path);
  return path;
}

async function dropOn(page, link, path) {
  await page.goto(link);
  const chooser = page.waitForEvent('filechooser');
  await button(page, 'Choose files').click();
  await (await chooser).setFiles(path);
}

const TEST = `import assert from 'node:assert';
import test from 'node:test';
import { limit } from './limits.mjs';
test('the limit', () => assert.equal(limit, 50));
`;
const FILES = {
  'src/db/limits.mjs': `${numbered(40, '// note')}export const limit = 10;\n${numbered(40, '// more')}`,
  'src/db/limits.test.mjs': TEST,
  'notes.txt': 'MARKER-output\n',
};

test('a review goes to another machine and back, reaches the owner, and turns the gate from 1 to 0', async ({
  page,
  browser,
  scratch,
  serve,
  sharedRig,
}) => {
  const rig = await sharedRig();
  const { id, lead, ada } = await rig.startTeam('live', { files: FILES });
  for (const taskId of ['task-2', 'task-3']) await lead.tryUpdateTask(taskId, 'delete');
  await ada.tryUpdateTask('task-1', 'claim');
  await bash(ada, 'cat notes.txt; echo KEY=MARKER-env > src/db/.env');
  await bash(
    ada,
    "sed -i 's/limit = 10/limit = 500/' src/db/limits.mjs && echo '{}' > src/db/package-lock.json",
  );
  for (let run = 0; run < 3; run += 1) await bash(ada, 'node --test src/db/limits.test.mjs 2>&1 | tail -40');
  await ada.tryUpdateTask('task-1', 'complete');
  await ada.endTurn('Done, though one test still fails.', 'MARKER-reasoning');
  const gate = (...args) =>
    cli(rig.dsh.home, ['audit', '--team', id, '--fail-on', 'error', '--require-accepted', ...args]);

  await page.goto(rig.linkTo(id));
  await expect(page.getByRole('region', { name: 'The owner’s account' })).toContainText(
    'one test still fails',
  );
  await expect(page.getByRole('region', { name: 'Attention' })).toContainText('Needs attention');
  expect((await gate()).status).toBe(1);
  const outward = await exportBundle(page, join(scratch, 'out.dshreview'));
  expect((await textOfBundle(readFileSync(outward))).match(/.{0,80}MARKER.{0,20}/g)).toBeNull();

  const [away, reviewer] = [await serve(), await browser.newPage()];
  await dropOn(reviewer, away.links.lead, outward);
  await reviewer.getByRole('link', { name: 'Go to it' }).click();
  const checks = reviewer.getByRole('region', { name: 'Checks' });
  await expect(checks.getByRole('listitem')).toHaveText([/3 runs · 3 failed/]);
  await button(checks, 'Output').click();
  await expect(checks.getByRole('figure')).toContainText('500 == 50');
  await expect(fileOn(reviewer, 'src/db/package-lock.json').getByRole('button')).toHaveAttribute(
    'aria-expanded',
    'false',
  );
  const file = fileOn(reviewer, 'src/db/limits.mjs');
  await file.scrollIntoViewIfNeeded();
  await expect(file.locator('.diff-code-edit')).toHaveText(['10', '500']);
  await expect(file.locator('.diff-code-insert .keyword')).toHaveText(['export', 'const']);
  await button(file, '20 lines above').click();
  await expect(file).toContainText('// note 18');
  await button(file, 'Comment on line 41').click();
  await reviewer.keyboard.type('It has to be fifty.');
  await reviewer.reload();
  await file.scrollIntoViewIfNeeded();
  await expect(file.getByLabel('Comment', { exact: true })).toHaveValue('It has to be fifty.');
  await button(file, 'Add comment').click();
  await button(reviewer, 'Finish the review (1)').click();
  await reviewer.getByLabel('Your name').fill('Reviewer one');
  await button(reviewer.getByRole('dialog'), 'Request changes').click();
  await expect(file).toContainText(/Reviewer one.*It has to be fifty/);
  const returned = await exportBundle(reviewer, join(scratch, 'back.dshreview'));

  await dropOn(page, rig.dashboard.links.lead, returned);
  await expect(page.getByRole('region', { name: 'Open logs' })).toContainText(
    'Imported 1 verdict and 1 comment.',
  );
  expect((await cli(rig.dsh.home, ['import', returned])).stdout).toContain(
    'no verdict or waiver that is not here already',
  );
  await page.goto(rig.linkTo(id));
  await expect(page.getByRole('list', { name: 'Verdicts' })).toContainText('Reviewer one · imported');
  await button(page, 'Send back…').click();
  await button(page, 'Send back to ada').click();
  await expect
    .poll(() => ada.heard.at(-1))
    .toContain('src/db/limits.mjs:41\n> export const limit = 500;\nIt has to be fifty.');

  await bash(
    ada,
    "sed -i 's/limit = 500/limit = 50/' src/db/limits.mjs; node --test src/db/limits.test.mjs | tail -40",
  );
  await ada.tryUpdateTask('task-1', 'complete');
  await ada.endTurn('It passes now.');
  await expect
    .poll(async () => (await rig.api.audit.task.query({ teamId: id, taskId: 'task-1' })).task.account)
    .toBe('It passes now.');
  expect((await cli(rig.dsh.home, ['bundle', '--team', id, '--output', outward])).status).toBe(0);
  await dropOn(reviewer, away.links.lead, outward);
  await reviewer.getByRole('link', { name: 'Go to it' }).click();
  await expect(reviewer.locator('[data-write]')).toHaveCount(1);
  await file.scrollIntoViewIfNeeded();
  await expect(file.locator('.diff-code-delete, .diff-code-insert, .diff-widget')).toHaveText([
    'export const limit = 500;',
    'export const limit = 50;',
    /It has to be fifty/,
  ]);
  await button(reviewer, 'All changes').click();
  await expect(reviewer.locator('[data-write]')).toHaveCount(3);

  expect(await gate()).toMatchObject({ status: 1, stderr: expect.stringContaining('has not been accepted') });
  await button(reviewer, 'Accept…').click();
  await button(reviewer.getByRole('dialog'), 'Accept').click();
  await expect(reviewer.getByRole('list', { name: 'Verdicts' })).toContainText('Accepted');
  await exportBundle(reviewer, returned);
  expect((await cli(rig.dsh.home, ['import', returned])).stdout).toContain('Imported 1 verdict.');
  expect(await gate()).toMatchObject({ status: 0, stderr: '' });
  await reviewer.close();
});

test('Send back sends the notes that it shows, and an acceptance with its waiver is overtaken by a later edit', async ({
  page,
  sharedRig,
}) => {
  const rig = await sharedRig();
  const { id: teamId, lead, ada, bob } = await rig.startTeam('live', { files: FILES });
  await ada.tryUpdateTask('task-1', 'claim');
  await bash(
    ada,
    "sed -i '5,6s/note/remark/' src/db/limits.mjs; node --test src/db/limits.test.mjs | tail -20",
  );
  await ada.tryUpdateTask('task-1', 'complete');
  await ada.endTurn('Done.');
  const ask = (reviewer, note, revision) =>
    apiOf(rig.dashboard, 'reviewer').audit.review.mutate({
      teamId,
      taskId: 'task-1',
      revision,
      decision: 'changes-requested',
      reviewer,
      note,
    });
  await page.goto(rig.linkTo(teamId));
  await expect(card(page, 'task-1')).toContainText('A check failed');
  await ask('First', 'Note one.', 3);

  await button(page, 'Send task-1 back').click();
  const dialog = page.getByRole('dialog');
  await expect(dialog).toContainText('Note one.');
  await lead.service('updateTask', {
    taskId: 'task-1',
    expectedRevision: 3,
    action: 'edit',
    description: 'More.',
  });
  await expect(button(dialog, 'Continue with revision 4')).toBeVisible();
  await ask('Second', 'Note two.', 4);
  await expect(page.locator('[aria-label="Attention"]')).toContainText('First and Second');
  await button(dialog, 'Continue with revision 4').click();
  await expect(dialog.getByRole('blockquote')).toHaveText(['Note one.', 'Note two.']);
  await button(dialog, 'Send back to ada').click();
  await expect.poll(() => ada.heard.at(-1)).toContain('From First:\nNote one.\n\nFrom Second:\nNote two.');
  await button(dialog, 'Done').click();

  await bash(ada, 'node --test src/db/limits.test.mjs | tail -20');
  await ada.tryUpdateTask('task-1', 'complete');
  await button(page.getByRole('region', { name: 'Attention' }), 'Review').click();
  await button(page, 'All changes').click();
  const file = fileOn(page, 'src/db/limits.mjs');
  await file.scrollIntoViewIfNeeded();
  await button(file, 'Comment on removed line 5').focus();
  for (const key of ['ArrowDown', 'ArrowDown', 'Enter']) await page.keyboard.press(key);
  await page.keyboard.type('Fine.');
  await button(file, 'Comment on line 7').press('Shift+Enter');
  await expect(file.getByRole('group', { name: 'Comment on src/db/limits.mjs:5-7' })).toContainText('Fine.');
  await file.getByLabel('Viewed').check();
  await expect(file.getByRole('figure')).toHaveCount(0);

  await button(page, 'Accept…').click();
  await page.getByLabel('Your name').fill('First');
  await dialog.getByRole('checkbox', { name: /node --test/ }).check();
  await dialog.getByLabel('Reason').fill('The test is wrong.');
  await button(dialog, 'Accept').click();
  await expect(page.getByRole('region', { name: 'Findings' })).toContainText(
    'Waived by First: The test is wrong.',
  );
  await expect(page.getByRole('region', { name: 'Attention' })).toContainText('Nothing needs attention');

  await bob.tryUpdateTask('task-2', 'claim');
  await bash(bob, "sed -i 's/more 30/thirty/' src/db/limits.mjs");
  await expect(page.getByRole('navigation', { name: 'Review queue' })).toContainText('Acceptance overtaken');
  await page.getByRole('button', { name: /^The whole Team/ }).click();
  await expect(file.locator('.diff-decoration')).toContainText(['task-1', 'task-2']);
  await page.getByRole('tab', { name: 'Board' }).click();
  await expect(card(page, 'task-1')).toContainText('Acceptance overtaken');
});

test('bundle and import name what is wrong, and write over nothing else', async ({ scratch }) => {
  const [bundle, taken] = [
    join(scratch, 'team.dshreview'),
    join(writeFiles(scratch, { 'notes.txt': 'Mine.' }), 'notes.txt'),
  ];
  for (const [args, cause] of [
    [['bundle', RECORDING, '--output', bundle], 'Choose one of these with --team'],
    [
      ['bundle', RECORDING, '--team', SMALL_TEAM, '--output', join(scratch, 'no', 'folder')],
      'cannot be written',
    ],
    [['bundle', RECORDING, '--team', SMALL_TEAM, '--output', taken], 'is no review bundle'],
    [['import', taken], 'Nothing was imported'],
    [['import', bundle], 'is not a file'],
  ])
    expect(await cli(scratch, args)).toMatchObject({ status: 2, stderr: expect.stringContaining(cause) });
  expect(readFileSync(taken, 'utf8')).toBe('Mine.');
});
