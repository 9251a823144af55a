import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from '@playwright/test';
import { apiOf } from './support/api';
import { violationsOn } from './support/axe';
import { attentionOf, escalate, item, waitingId, WITH_APPROVALS } from './support/desk';
import { DSH_WEB_WINDOW, selectSession, signInToDshWeb } from './support/dsh-web';
import { test } from './support/fixtures';

const click = (scope, name) => scope.getByRole('button', { name, exact: true }).click();
const QUESTION = {
  questions: [
    { id: 'db', question: 'Which database?', options: [{ label: 'SQLite' }, { label: 'Postgres' }] },
  ],
};

test('from the Teams page alone, the Lead approves, answers, replies, and hands over three tasks in three clicks', async ({
  page,
  startRig,
}) => {
  const rig = await startRig('0.2.1', WITH_APPROVALS);
  await rig.api.attention.setThresholds.mutate({ stopped: 0 });
  const [one, two] = [await rig.startTeam(), await rig.startTeam()];
  await page.setViewportSize({ width: 390, height: 800 });
  await page.goto(rig.dashboard.links.lead);
  const dialog = page.getByRole('dialog');

  await two.lead.service('createTask', { subject: 'Index', description: 'Speed.' });
  for (const taskId of ['task-1', 'task-3', 'task-4']) await two.ada.tryUpdateTask(taskId, 'claim');
  await two.ada.failTurn('Insufficient Balance');
  await one.bob.tryUpdateTask('task-3', 'claim');
  await one.bob.endTurn('bcrypt or argon2?');
  const command = 'API_TOKEN=abcdef0123456789abcdef touch approved.txt';
  const ran = escalate(one.lead, command);
  await expect(item(page, /./)).toContainText([
    /waiting for an approval.*API_TOKEN=\[masked\] touch approved.txt.*It needs the network/,
    /ada has failed while holding task-1, task-3,? and task-4.*no credit left.*RetryHand over/,
    /bob has stopped.*bcrypt or argon2/,
  ]);
  await expect(page).toHaveTitle(/^\(3\) Teams/);

  await click(item(page, 'approval'), 'Answer');
  await expect(dialog).toContainText(command);
  expect(await violationsOn(page)).toEqual([]);
  await page.keyboard.press('Enter');
  await click(dialog, 'Allow once');
  expect([(await ran).isError, existsSync(join(one.cwd, 'approved.txt'))]).toEqual([false, true]);

  const answered = one.lead.tool('ask_user_question', {
    questions: [...QUESTION.questions, { id: 'more', question: 'More?' }],
  });
  await click(item(page, 'Which database?'), 'Answer');
  await dialog.getByRole('radio', { name: 'Something else' }).check();
  await dialog.getByLabel('In your own words').first().fill('Taken back');
  await dialog.getByRole('radio', { name: 'Postgres' }).check();
  expect(await violationsOn(page)).toEqual([]);
  await click(dialog, 'Answer');
  expect(JSON.parse(await answered)).toEqual({
    answers: [
      { id: 'db', selected: ['Postgres'] },
      { id: 'more', selected: [] },
    ],
  });

  await click(item(page, 'bcrypt'), 'Reply');
  await expect(dialog.getByRole('blockquote')).toHaveText('bcrypt or argon2?');
  await dialog.getByRole('textbox').fill('argon2.');
  await click(dialog, 'Send');
  await expect(dialog.getByRole('status')).toContainText('bob has taken it up');
  expect(one.bob.heard.at(-1)).toContain('argon2.');
  await click(dialog, 'Done');

  const heardByAda = two.ada.heard.length;
  await click(item(page, 'ada has failed'), 'Hand over');
  await expect(dialog.getByRole('checkbox', { name: /^task-/ })).toHaveCount(3);
  expect(await violationsOn(page)).toEqual([]);
  await click(dialog, 'Hand 3 tasks to bob');
  await expect(dialog.getByRole('status')).toContainText(
    /task-1 is assigned to bob.*task-3 is.*task-4 is.*bob was told.bob has not started yet/,
  );
  await two.bob.tool('team_task_list', {});
  await expect(dialog.getByRole('status')).toContainText('bob has started');
  await click(dialog, 'Done');
  expect(two.bob.heard.filter((words) => words.includes('assigned to you'))).toEqual([
    expect.stringContaining('task-1, task-3, task-4 are now'),
  ]);
  expect([two.ada.heard.length, await rig.dsh.rig.runningAgents()]).toEqual([
    heardByAda,
    expect.not.arrayContaining([two.ada.id]),
  ]);
  await expect(page).toHaveTitle(/^Teams/);
  expect([new URL(page.url()).pathname, await page.evaluate(() => document.activeElement.tagName)]).toEqual([
    '/',
    expect.not.stringMatching('BODY'),
  ]);

  const report = JSON.parse((await rig.api.audit.report.query({ teamId: one.id, format: 'json' })).content)
    .teams[0];
  expect(report.approvals).toMatchObject([{ outcome: 'allowed-once', answeredBy: { kind: 'operator' } }]);
  expect(report.operatorActions.slice(0, 2)).toMatchObject([
    { actor: { kind: 'person' }, action: { kind: 'answer', approve: true } },
    {
      action: { kind: 'answer', subject: 'Which database? More?', answers: [{ selected: ['Postgres'] }, {}] },
    },
  ]);
  expect(JSON.stringify(report)).not.toContain('abcdef0123456789');
});

test('dsh Web’s card and ours race, only the Lead answers, and a request outlives the dashboard', async ({
  page,
  context,
  startRig,
}) => {
  const rig = await startRig('0.2.1', WITH_APPROVALS);
  const { id: teamId, lead, cwd } = await rig.startTeam();
  const web = await context.newPage();
  await web.setViewportSize(DSH_WEB_WINDOW.viewport);
  await signInToDshWeb(web, rig.dsh);
  await selectSession(web, teamId);
  const webCard = web.getByRole('button', { name: 'Allow once' });

  const rejected = escalate(lead, 'touch first.txt');
  const id = await waitingId(rig, teamId);
  await expect(webCard).toBeVisible();
  const reviewer = apiOf(rig.dashboard, 'reviewer');
  await expect(reviewer.lead.answer.mutate({ teamId, id, approve: true })).rejects.toThrow(
    'LEAD_ROLE_REQUIRED',
  );
  await expect(reviewer.lead.request.query({ teamId, id })).rejects.toThrow('LEAD_ROLE_REQUIRED');
  await rig.restartDashboard();
  await rig.expectContact(teamId, 'live');
  await rig.api.lead.answer.mutate({ teamId, id, approve: false });
  expect([(await rejected).isError, existsSync(join(cwd, 'first.txt'))]).toEqual([true, false]);
  await expect(webCard).toBeHidden();

  const allowed = escalate(lead, 'touch second.txt');
  await page.goto(rig.linkTo(teamId));
  await expect(page.locator(`[data-member="${teamId}"]`)).toContainText('Waiting for you');
  await click(item(page, 'second.txt'), 'Answer');
  const secondId = await waitingId(rig, teamId);
  await webCard.click();
  expect((await allowed).isError).toBe(false);
  await expect(page.getByRole('dialog').getByRole('alert')).toContainText('no longer open');
  await expect(rig.api.lead.answer.mutate({ teamId, id: secondId, approve: false })).rejects.toThrow(
    'REQUEST_GONE',
  );
  await expect.poll(attentionOf(rig, teamId)).toEqual([]);
});

test('another Team’s item reaches the tab’s count and the desktop, and a finished Team asks for its review', async ({
  page,
  context,
  startRig,
}) => {
  const rig = await startRig('0.2.1');
  const [watched, other] = [await rig.startTeam(), await rig.startTeam()];
  // A headless browser has no desktop, so this stands in for its notifications.
  await context.addInitScript(() => {
    localStorage.setItem('notify-on-attention', 'on');
    globalThis.announced = [];
    globalThis.Notification = class {
      static permission = 'granted';
      constructor(title, { body }) {
        globalThis.announced.push(`${title}: ${body}`);
      }
    };
  });
  await page.goto(rig.linkTo(watched.id));
  await expect(page.getByText('Nothing needs attention')).toBeVisible();
  for (const taskId of ['task-1', 'task-2', 'task-3'])
    for (const action of ['claim', 'complete']) await other.ada.tryUpdateTask(taskId, action);
  await rig.api.team.stop.mutate({ teamId: other.id });

  await expect(page).toHaveTitle(new RegExp(`^\\(1\\) ${watched.title}`));
  expect(await page.evaluate(() => globalThis.announced)).toEqual([
    `${other.title}: Finished, and ready for review`,
  ]);
  await page.getByRole('link', { name: 'Teams' }).click();
  await click(item(page, 'Finished'), 'Review');
  await expect(page).toHaveURL(new RegExp(`${other.id}\\?view=audit`));
});

test('a timed question can be answered after its call has returned', async ({ page, startRig }) => {
  // The minimal preset has no tool for questions, so this one is the only one.
  const timed = {
    id: 'timed',
    name: '@deepseek-ai/dsh-tool-ask-user',
    config: { mode: 'timed', timeout: 1 },
  };
  const rig = await startRig('0.2.1', { rows: () => [{ insert: [timed] }] });
  const { lead } = await rig.startLead({ preset: 'minimal' });
  await lead.service('createTask', { subject: 'Choose', description: 'A database.' });
  expect(await lead.tool('ask_user_question', QUESTION)).toContain('pending');
  await page.goto(rig.dashboard.links.lead);
  await click(item(page, 'went on without an answer'), 'Answer');
  await page.getByRole('radio', { name: 'Something else' }).check();
  await page.getByLabel('In your own words').fill('DuckDB');
  await click(page.getByRole('dialog'), 'Answer');
  await expect(page.getByRole('dialog')).toBeHidden();
  await lead.tryTool('bash', { command: 'true' });
  expect(lead.heard.join()).toContain('DuckDB');
  await expect(item(page, /./)).toHaveCount(0);
});
