import { join } from 'node:path';
import { expect } from '@playwright/test';
import { mapKeys } from 'remeda';
import { apiOf } from './support/api';
import { violationsOn } from './support/axe';
import { card, connection, test } from './support/fixtures';
import {
  catalogRow,
  childLog,
  LARGE_TEAM,
  logText,
  recordedExport,
  SMALL_TEAM,
  taskRow,
  writeFiles,
  zipOf,
} from './support/logs';
import { ScriptedLogs } from './support/scripted-logs';

/** Drags files in from outside the browser. Unlike a synthetic event, this can carry a folder. */
async function drop(page, files) {
  const devtools = await page.context().newCDPSession(page);
  for (const type of ['dragEnter', 'dragOver', 'drop']) {
    await devtools.send('Input.dispatchDragEvent', {
      type,
      x: 300,
      y: 600,
      data: { items: [], files, dragOperationsMask: 1 },
    });
  }
}

test('a ZIP, a folder and a stray file are dropped on the Teams page at once', async ({
  page,
  scratch,
  serve,
}) => {
  writeFiles(scratch, {
    '导出 1.zip': await zipOf(await recordedExport(LARGE_TEAM)),
    'notes.txt': 'Hello\n',
  });
  writeFiles(join(scratch, 'unpacked'), { ...(await recordedExport(SMALL_TEAM)), 'media/photo.png': 'x' });
  await page.goto((await serve()).links.reviewer);
  await expect(page.getByRole('heading', { name: 'No Teams yet' })).toBeVisible();

  await drop(
    page,
    ['导出 1.zip', 'unpacked', 'notes.txt'].map((name) => join(scratch, name)),
  );
  await expect(page.getByRole('region', { name: 'Open logs' }).getByRole('status')).toHaveText(
    /^notes.txt cannot be read: it is not a dsh session log in UTF-8.*Opened 2 Teams/,
  );
  await expect(page.getByRole('link', { name: /Fix the invoice export/ })).not.toContainText('has warnings');
  await page.getByRole('link', { name: /Parcel lockers/ }).click();
  await expect(connection(page)).toHaveText('Recorded');
  await expect(page.locator('[data-task]')).toHaveCount(15);
  await expect(card(page, 'task-8', 'In progress')).toContainText('messaging');
});

test('a Lead’s log that is picked alone names the missing logs as a gap', async ({ page, serve }) => {
  await page.goto((await serve()).links.lead);
  const chooser = page.waitForEvent('filechooser');
  await page.getByRole('button', { name: 'Choose files' }).click();
  const buffer = Buffer.from((await recordedExport(SMALL_TEAM))['session.v4.jsonl']);
  await (await chooser).setFiles({ name: 'lead.log', mimeType: 'text/plain', buffer });
  await page.getByRole('link', { name: 'Go to it' }).click();
  await expect(page.getByRole('main')).toContainText(
    /lead.log names members whose logs were not found: export .*money/,
  );
  await page.getByRole('tab', { name: 'Board' }).click();
  await expect(card(page, 'task-3', 'Completed')).toBeVisible();
});

test('a folder that is chosen by keyboard equals its path, keeps the set-up guide, and is ignored the second time', async ({
  page,
  scratch,
  serve,
}) => {
  const team = new ScriptedLogs();
  team.neighbour('stranger');
  team.create({ writeScopes: ['src'] });
  team.act('ada', 'claim', 1);
  team.write('stranger', 'src/a');
  const folder = writeFiles(
    join(scratch, 'sessions'),
    mapKeys(team.files(), (name) => `--app--/${name.replace('.jsonl', '')}/session.v4.jsonl`),
  );
  const [dropped, named] = [await serve(), await serve(folder)];
  await page.goto(dropped.links.lead);
  const status = page.getByRole('region', { name: 'Open logs' }).getByRole('status');
  async function chooseFolder() {
    const chooser = page.waitForEvent('filechooser');
    await page.getByRole('button', { name: 'Choose a folder' }).press('Enter');
    await (await chooser).setFiles(folder);
  }
  await chooseFolder();
  await expect(status).toHaveText(/^Opened one Team/);
  await expect(page.getByRole('heading', { name: 'No Teams in your own dsh yet' })).toBeVisible();
  await expect(page.locator('[aria-current=step]')).toContainText('Connect the bridge');

  const seenBy = async (api, teamId = 'lead') => ({
    findings: (await api.audit.get.query({ teamId })).findings,
    neighbours: await api.neighbours.list.query({ teamId }),
  });
  const expected = await seenBy(apiOf(named));
  expect(expected.findings).toContainEqual(expect.objectContaining({ kind: 'write-in-other-scope' }));
  expect(await seenBy(apiOf(dropped))).toEqual(expected);

  await chooseFolder();
  await expect(status).toHaveText(/^[^.]*is already open from a copy .* this one was ignored\.$/);
  expect(await violationsOn(page)).toEqual([]);
});

test('a cut-off Lead log gets its cause once, on the reviewer’s page alone, until it is dismissed', async ({
  page,
  scratch,
  serve,
}) => {
  writeFiles(scratch, { 'cut.jsonl': logText({ id: 'root' }, [taskRow('root', 1)]).slice(0, -20) });
  const dashboard = await serve();
  await page.goto(dashboard.links.reviewer);
  await expect(page.getByRole('heading', { name: 'No Teams yet' })).toBeVisible();
  await drop(page, [join(scratch, 'cut.jsonl')]);
  await expect(page.getByRole('region', { name: 'Open logs' }).getByRole('status')).toHaveText(
    /^cut.jsonl ends in an incomplete line[^.]*\. [^.]*\.$/,
  );
  expect((await apiOf(dashboard).teams.list.query()).warnings).toEqual([]);

  await page.getByRole('button', { name: 'Dismiss' }).press('Enter');
  await expect(page.getByRole('main')).not.toContainText('incomplete line');
  await expect(page.getByRole('button', { name: 'Choose files' })).toBeFocused();
});

test('a named tree renders by path, under any Session id, and a newer log is never an empty Team', async ({
  page,
  scratch,
  serve,
}) => {
  const id = '会话 a/b%c';
  const folder = writeFiles(join(scratch, 'logs'), {
    'lead.jsonl': logText({ id }, [
      ['team/mode', { enabled: true }],
      ['session/title', { title: 'Named tree' }],
      catalogRow('a', { name: 'api' }),
      taskRow(id, 1, { status: 'in_progress', ownerId: 't', ownerName: 'api/tests' }),
    ]),
    'api.jsonl': childLog('a', id, [catalogRow('t', { name: 'tests' })]),
    'tests.jsonl': childLog('t', 'a'),
    'future.jsonl': logText({ id: 'future', version: 5 }, [['team/task', { shape: 'unknown' }]]),
  });
  const dashboard = await serve(folder);
  await page.goto(dashboard.links.reviewer);
  await page.getByRole('link', { name: /Named tree/ }).click();
  await expect(card(page, 'task-1', 'In progress')).toContainText('api/testsNot started');
  await expect(page.locator('[data-member]')).toContainText(['lead', 'api', 'api/testsStatus unknown']);

  await page.goto(`${dashboard.origin}/teams/future`);
  await expect(page.getByRole('main')).toContainText(/log format 5.*No task could be read/);
  await page.goto(`${dashboard.origin}/teams/unheard-of`);
  await expect(page.getByRole('heading', { name: 'No such Team' })).toBeVisible();
});
