import { spawnSync } from 'node:child_process';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect } from '@playwright/test';
import { run } from '@/scripts/steps.mjs';
import { RECORDING } from '@/demo/recording';
import { CLI } from '@/rig/dashboard';
import { apiOf } from './support/api';
import { card, test } from './support/fixtures';
import { LARGE_TEAM, logText, recordedExport, SMALL_TEAM, writeFiles, zipOf } from './support/logs';

const review = (page) => page.getByRole('article', { name: 'Review' });
const queue = (page) => page.getByRole('navigation', { name: 'Review queue' });
const linkTo = ({ origin, tokens }, teamId, query, role = 'reviewer') =>
  `${origin}/teams/${teamId}?${query}&token=${tokens[role]}`;

test('a reviewer goes from an exported ZIP to the out-of-scope write, its diff, a verdict and a report', async ({
  page,
  scratch,
  serve,
}) => {
  await page.goto((await serve()).links.reviewer);
  const chooser = page.waitForEvent('filechooser');
  await page.getByRole('button', { name: 'Choose files' }).click();
  await (
    await chooser
  ).setFiles({
    name: 'export.zip',
    mimeType: 'application/zip',
    buffer: await zipOf(await recordedExport(SMALL_TEAM)),
  });
  await page.getByRole('link', { name: 'Go to it' }).click();

  // It is finished, so it opens on its audit.
  await expect(queue(page).getByRole('button')).toContainText([
    'The whole Team',
    'task-3',
    'task-1',
    'task-2',
  ]);
  const finding = review(page)
    .getByRole('listitem')
    .filter({ hasText: 'export wrote README.md, outside the scopes of task-3' });
  await expect(finding).not.toContainText('seq');
  await review(page).getByRole('button', { name: 'Cite the logs' }).click();
  await expect(finding).toContainText(/export log, seq \d+/);
  await expect(review(page).locator('[data-write="README.md"]')).toContainText('Out of scope');
  await finding.getByRole('button', { name: 'Show diff' }).click();
  const diff = review(page).getByRole('figure', { name: 'Diff of README.md' });
  await expect(diff).toBeInViewport();
  await expect(diff.locator('.diff-code-delete')).toHaveText('The CSV export is known to break on commas.');
  await expect(diff.locator('.diff-code-insert')).toHaveText('The CSV export quotes every field.');

  await review(page).getByRole('button', { name: 'Request changes…' }).click();
  await page.getByLabel('Note').fill('Put the README in the scopes.');
  await page.getByLabel('Your name').fill('Reviewer one');
  await page.getByRole('button', { name: 'Request changes', exact: true }).click();
  await expect(queue(page).getByRole('button').nth(1)).toContainText('Changes requested');

  await page.getByRole('button', { name: 'Export', exact: true }).click();
  await page.getByLabel('Include the diffs').check();
  const download = page.waitForEvent('download');
  await page.getByRole('button', { name: 'Download' }).click();
  const file = join(scratch, (await download).suggestedFilename());
  await (await download).saveAs(file);
  expect(file).toMatch(/audit-fix-the-invoice-export\.html$/);
  await page.goto(pathToFileURL(file).href);
  await expect(page.getByRole('main')).toContainText(
    /outside the scopes of task-3.*Changes requested\s+Reviewer one\s+Put the README in the scopes.*\+The CSV export quotes every field.*export\.zip\/session\.v4\.jsonl\s+\d+\s+[0-9a-f]{64}/s,
  );
});

test('the queue is worked from the keyboard, and verdicts reach another tab and survive a kill', async ({
  page,
  context,
  serve,
}) => {
  let dashboard = await serve(RECORDING);
  const other = await context.newPage();
  for (const tab of [other, page]) await tab.goto(linkTo(dashboard, SMALL_TEAM, 'view=audit'));
  await expect(review(page)).toContainText('task-3, revision 3');

  await page.keyboard.press('j');
  await expect(review(page)).toContainText('Quote CSV fields');
  await expect(review(page).getByRole('region', { name: 'Checks' })).toContainText(
    'node --test test/quote.test.js 2>&1 | tail -12 Passed',
  );
  await expect(review(page).getByRole('region', { name: 'Findings' })).toHaveCount(0);
  await expect(review(page).getByRole('figure')).toHaveCount(2);
  for (const count of [0, 2]) {
    await page.keyboard.press('d');
    await expect(review(page).getByRole('figure')).toHaveCount(count);
  }
  await page.keyboard.press('a');
  await expect(page.getByLabel('Note')).toBeFocused();
  await page.keyboard.press('Tab');
  await page.keyboard.type('Reviewer one');
  await page.keyboard.press('Control+Enter');
  await expect(review(page)).toContainText('Add up amounts in cents');
  await page.keyboard.press('c');
  await expect(page.getByLabel('Note')).toBeFocused();
  await page.keyboard.type('Round half to even.');
  await page.keyboard.press('Control+Enter');
  await expect(review(page)).toContainText('Export one row per invoice');

  const verdicts = [/file$/, /invoice$/, /Accepted$/, /Changes requested$/];
  await expect(queue(other).getByRole('button')).toHaveText(verdicts);
  await dashboard.stop('SIGKILL');
  dashboard = await serve(RECORDING);
  await page.goto(linkTo(dashboard, SMALL_TEAM, 'view=audit&review=task-2'));
  await expect(queue(page).getByRole('button')).toHaveText(verdicts);
  await expect(review(page)).toContainText(/Changes requestedReviewer one.*Round half to even/);

  const give = (fields) =>
    apiOf(dashboard, 'reviewer').audit.review.mutate({
      teamId: LARGE_TEAM,
      decision: 'accepted',
      reviewer: 'x',
      ...fields,
    });
  await expect(give({ taskId: 'task-1', revision: 2 })).rejects.toMatchObject({ data: { code: 'CONFLICT' } });
  await expect(give({ taskId: 'task-8', revision: 2 })).rejects.toMatchObject({
    data: { reason: 'NOT_COMPLETED' },
  });
  await expect(give({ taskId: 'task-1', revision: 3, decision: 'changes-requested' })).rejects.toThrow(
    'what has to change',
  );
});

test('the timeline replays the board and the graph, and the past is read-only', async ({ page, serve }) => {
  await page.goto(linkTo(await serve(RECORDING), SMALL_TEAM, 'view=timeline', 'lead'));
  await expect(page.getByRole('group', { name: 'export' }).getByRole('button')).toHaveCount(2);
  await expect(card(page, 'task-3', 'Completed')).toBeVisible();

  const slider = page.getByRole('slider', { name: 'Replay position' });
  for (let step = 0; step < 2; step += 1) {
    const before = page.url();
    await slider.press('ArrowLeft');
    await expect(page).not.toHaveURL(before);
  }
  const replay = page.getByRole('region', { name: 'Replay' });
  await expect(replay.getByRole('status')).toContainText(/The past, read-only.*task-3 · Claim · export/);
  await page.reload();
  await card(page, 'task-3', 'In progress').click();
  const drawer = page.getByRole('dialog');
  await expect(drawer).toContainText(/This is the task as it was at.*the past cannot be changed/);
  await expect(drawer.getByRole('region', { name: 'History' }).getByText(/^Revision \d/)).toHaveCount(2);
  await page.keyboard.press('e');
  await page.keyboard.press('Escape');
  await expect(drawer).toHaveCount(0);

  await slider.press('ArrowLeft');
  await replay.getByRole('button', { name: 'Show the graph' }).click();
  await expect(replay.locator('[data-task="task-3"]').getByRole('img', { name: 'Ready' })).toBeVisible();
  await slider.press('Home');
  await expect(replay).toContainText('No task had been created yet.');
  await page.context().grantPermissions(['clipboard-read', 'clipboard-write']);
  await replay.getByRole('button', { name: 'Copy link' }).click();
  await expect(replay.getByRole('button', { name: 'Copied' })).toBeVisible();
  await page.goto(`${await page.evaluate(() => navigator.clipboard.readText())}&task=task-3`);
  await expect(drawer).toContainText('This task had not been created yet.');
  await page.keyboard.press('Escape');
  await replay.getByRole('button', { name: 'Back to now' }).click();
  await expect(replay.locator('[data-task="task-3"]').getByRole('img', { name: 'Completed' })).toBeVisible();
});

test('a Team’s own link opens that Team and nothing else, until it is revoked', async ({
  page,
  browser,
  serve,
}) => {
  const dashboard = await serve(RECORDING);
  await page.goto(linkTo(dashboard, SMALL_TEAM, 'view=audit', 'lead'));
  await page.getByRole('button', { name: 'Share' }).click();
  await page.getByRole('button', { name: 'Make a link' }).click();
  const link = await page.getByLabel('Reviewer link').inputValue();

  const guest = await browser.newPage();
  await guest.goto(link);
  await expect(review(guest)).toContainText('task-3');
  await guest.getByRole('link', { name: 'Teams' }).click();
  await expect(guest.getByRole('main').getByRole('link')).toHaveText([/Fix the invoice export/]);
  await expect(guest.getByRole('button', { name: 'Choose files' })).toHaveCount(0);
  await expect.soft(guest.getByRole('status', { name: 'Connection', includeHidden: true })).toBeEmpty();
  await guest.goto(`${dashboard.origin}/teams/${LARGE_TEAM}`);
  await expect(guest.getByRole('main')).toContainText('This link opens one Team and nothing else');

  // Every procedure that the server has, so that a new one cannot be left open by mistake.
  const list = `import('./server/routers/app.ts').then(({ appRouter }) =>
    console.log(JSON.stringify(Object.entries(appRouter._def.procedures).map(([name, { _def }]) => [name, _def.type]))))`;
  const procedures = JSON.parse(await run(process.execPath, ['--import', 'tsx', '--eval', list]));
  const headers = {
    authorization: `Bearer ${new URL(link).searchParams.get('token')}`,
    'content-type': 'application/json',
  };
  const answered = [];
  for (const [name, type] of procedures) {
    const input = JSON.stringify({ teamId: LARGE_TEAM, role: 'lead' });
    const url = `${dashboard.origin}/api/trpc/${name}`;
    const request =
      type === 'mutation'
        ? fetch(url, { method: 'POST', headers, body: input })
        : fetch(`${url}?input=${input}`, { headers });
    const response = await request;
    let body = '';
    // A stream that is allowed never ends.
    for await (const text of response.body.pipeThrough(new TextDecoderStream()))
      if (/"teams":.*\n\n/.test((body += text))) break;
    expect(body, name).not.toMatch(/parcel|recorded/i);
    if (!body.includes('FORBIDDEN')) answered.push(name);
  }
  expect(answered).toEqual([
    'session.get',
    'session.signIn',
    'teams.list',
    'teams.watch',
    'teams.poll',
    'attention.inbox',
  ]);
  const drop = {
    method: 'POST',
    headers: { ...headers, 'content-type': 'application/octet-stream' },
    body: 'x',
  };
  expect((await fetch(`${dashboard.origin}/api/open`, drop)).status).toBe(403);
  await expect(apiOf(dashboard, 'reviewer').link.create.mutate({ teamId: SMALL_TEAM })).rejects.toMatchObject(
    { data: { code: 'FORBIDDEN' } },
  );

  await guest.goto(link);
  await expect(review(guest)).toBeVisible();
  await page.getByRole('button', { name: 'Revoke the link' }).click();
  await expect(guest.getByRole('main')).toContainText('Your access has ended. Ask the Lead');
  await guest.close();
});

test('--no-diffs keeps the content of files out of the page and the exports', async ({ page, serve }) => {
  const dashboard = await serve(RECORDING, '--no-diffs');
  await page.goto(linkTo(dashboard, SMALL_TEAM, 'view=audit'));
  await expect(review(page).locator('[data-write="README.md"]')).toContainText('Out of scope');
  await expect(review(page).getByRole('button', { name: /diff|README|Output/ })).toHaveCount(0);

  const { audit } = apiOf(dashboard);
  const [{ source, path }] = (await audit.task.query({ teamId: SMALL_TEAM, taskId: 'task-1' })).writes;
  const refused = { data: { reason: 'DIFFS_OFF' } };
  await expect(audit.diff.query({ teamId: SMALL_TEAM, ...source, path })).rejects.toMatchObject(refused);
  await expect(audit.checkOutput.query({ teamId: SMALL_TEAM, ...source })).rejects.toMatchObject(refused);
  await expect(audit.bundle.query({ teamId: SMALL_TEAM })).rejects.toMatchObject(refused);
  await expect(audit.report.query({ teamId: SMALL_TEAM, format: 'md', diffs: true })).rejects.toMatchObject(
    refused,
  );
});

test('audit is a CI gate that cannot pass on the wrong logs', ({ scratch }) => {
  const cli = (...args) =>
    spawnSync(process.execPath, [CLI, 'audit', ...args], {
      encoding: 'utf8',
      env: { ...process.env, DSH_HOME: scratch },
    });
  const small = [RECORDING, '--team', SMALL_TEAM];

  const plain = cli(...small);
  expect(plain).toMatchObject({
    status: 0,
    stdout: expect.stringMatching(/^# Audit: Fix the invoice export/),
  });
  expect(plain.stdout).not.toMatch(/```diff|Parcel/);
  expect(cli(...small, '--diffs').stdout).toContain('```diff');
  expect(cli(...small, '--fail-on', 'error').status).toBe(0);
  const failed = cli(...small, '--fail-on', 'warning', '--format', 'json');
  expect(failed.status).toBe(1);
  expect(JSON.parse(failed.stdout).teams[0].writes).toContainEqual(
    expect.objectContaining({ path: 'README.md', taskIds: ['task-3'], inScope: false }),
  );

  writeFiles(scratch, { 'plain.jsonl': logText({ id: 'no-team' }, []) });
  for (const [args, cause] of [
    [[RECORDING, '--team', 'nope'], SMALL_TEAM],
    [[join(scratch, 'plain.jsonl'), '--fail-on', 'error'], 'no Team to audit'],
    [[RECORDING, '--fail-on', 'fatal'], 'info, warning, error'],
    [[RECORDING, '--format', 'pdf'], 'html, md, csv, json'],
  ])
    expect(cli(...args)).toMatchObject({ status: 2, stdout: '', stderr: expect.stringContaining(cause) });
});
