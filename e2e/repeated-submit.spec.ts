import { expect } from '@playwright/test';
import { card, test } from './support/fixtures';

/** Both clicks come before the page can render again. */
const doubleClick = (button) => button.evaluate((element) => [element.click(), element.click()]);

test('a double click, and a retry after a lost answer, act once, and the same message can be sent again', async ({
  page,
  sharedRig,
}) => {
  const rig = await sharedRig();
  const { id: teamId, lead, ada } = await rig.startTeam();
  await ada.tryUpdateTask('task-1', 'claim');
  const kinds = async () => (await rig.api.team.journal.query({ teamId })).map(({ action }) => action.kind);

  await page.goto(rig.linkTo(teamId));
  await page.getByRole('button', { name: 'New task' }).click();
  await page.getByLabel('Subject').fill('Made once');
  await page.getByLabel('Description').fill('Clicked twice.');
  const posted = [];
  page.on(
    'request',
    (request) => request.method() === 'POST' && posted.push(request.url().split('/').at(-1)),
  );
  await doubleClick(page.getByRole('button', { name: 'Create' }));
  await expect(page.getByRole('dialog')).toHaveCount(0);
  expect(posted).toEqual(['task.create']);
  expect(await lead.listTasks()).toHaveLength(4);

  await card(page, 'task-1').click();
  const dialog = page.getByRole('dialog', { name: 'Message ada' });
  const send = () => dialog.getByRole('button', { name: 'Send' }).click();
  async function compose() {
    await page.getByRole('button', { name: 'Message the owner' }).click();
    await dialog.getByRole('textbox').fill('How is it going?');
  }
  await page.route('**/member.message', (route) => route.fetch().then(() => route.abort()), { times: 1 });
  await compose();
  await send();
  await expect(dialog).toContainText('may or may not have happened');
  await send();
  await dialog.getByRole('button', { name: 'Done' }).click();
  expect(await kinds()).toEqual(['create', 'message']);

  await compose();
  await send();
  await dialog.getByRole('button', { name: 'Done' }).click();
  expect(await kinds()).toEqual(['create', 'message', 'message']);
});

test('a repeated verdict, send-back and new task get their first answers, after a restart too', async ({
  sharedRig,
}) => {
  const rig = await sharedRig();
  const { id: teamId, lead, ada } = await rig.startTeam();
  await ada.tryUpdateTask('task-1', 'claim');
  await ada.tryUpdateTask('task-1', 'complete');
  await expect.poll(() => rig.api.task.revisions.query({ teamId, taskId: 'task-1' })).toHaveLength(3);
  const repeats = [];
  async function twice(procedure, input) {
    const ask = () => procedure.mutate({ teamId, requestId: 'one', ...input });
    const [first, second] = await Promise.all([ask(), ask()]);
    expect(second).toEqual(first);
    repeats.push(async () => expect(await ask()).toEqual(first));
    return first;
  }

  const given = { taskId: 'task-1', revision: 3, decision: 'changes-requested', reviewer: 'Li', note: 'No.' };
  const verdict = await twice(rig.api.audit.review, given);
  await twice(rig.api.audit.sendBack, { verdictId: verdict.id });
  await twice(rig.api.task.create, { subject: 'Made once', description: 'Asked thrice.' });
  await rig.restartDashboard();
  await rig.expectContact(teamId, 'live');
  for (const repeat of repeats) await repeat();

  expect((await rig.api.audit.get.query({ teamId })).verdicts).toHaveLength(1);
  expect((await lead.listTasks()).map(({ revision }) => revision)).toEqual([5, 1, 1, 1]);
  const journal = await rig.api.team.journal.query({ teamId });
  expect(journal.map(({ actor, action }) => `${actor.kind} ${action.kind}`)).toEqual(
    ['reopen', 'reassign', 'message', 'create'].map((kind) => `person ${kind}`),
  );
});
