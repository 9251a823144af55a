/** What a person types reaches dsh as it was typed, and reaches readers masked. */
import { readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from '@playwright/test';
import { runCli } from '@/rig/dashboard';
import { apiOf, teamOf, watchTeam } from './support/api';
import { card, test } from './support/fixtures';

const KEY = 'sk-a1b2c3d4e5f6g7h8i9j0k1l2m3n4o5';
const NEW_KEY = 'sk-z9y8x7w6v5u4t3s2r1q0p9o8n7m6l5';

async function openEdit(page, rig, description) {
  const team = await rig.startTeam();
  await team.lead.service('createTask', { subject: 'Deploy', description });
  await page.goto(rig.linkTo(team.id, { task: 'task-4' }));
  await page.getByRole('button', { name: 'Edit' }).click();
  const dialog = page.getByRole('dialog', { name: 'Edit task-4' });
  async function save() {
    await dialog.getByRole('button', { name: 'Save' }).click();
    await expect(dialog).toBeHidden();
    return (await team.lead.listTasks())[3];
  }
  return { ...team, dialog, brief: dialog.getByLabel('Description'), save };
}

/** Returns a function that lets the next read of a true text `continue`, or makes it `abort`. */
async function holdNextRead(page) {
  let release;
  const released = new Promise((resolve) => (release = resolve));
  await page.route('**/task.text*', async (route) => route[await released](), { times: 1 });
  return release;
}

test('Send back shows the note as it was typed, and the agent gets just that', async ({
  page,
  sharedRig,
}) => {
  const rig = await sharedRig();
  const { id, ada } = await rig.startTeam();
  await ada.tryUpdateTask('task-1', 'claim');
  await ada.tryUpdateTask('task-1', 'complete');
  await ada.endTurn('Done.');
  await expect.poll(async () => (await teamOf(rig.api, id)).tasks[0].revision).toBe(3);
  const note = `  Set CACHE_KEY=orders in pkg/__init__.py\n\n\tand use ${KEY}  **now**`;
  await apiOf(rig.dashboard, 'reviewer').audit.review.mutate({
    teamId: id,
    taskId: 'task-1',
    revision: 3,
    decision: 'changes-requested',
    reviewer: 'Reviewer one',
    note,
  });

  await page.goto(rig.linkTo(id));
  await expect(page.getByRole('region', { name: 'Attention' })).toContainText('use [masked]');
  await page.route('**/audit.verdictAsTyped*', (route) => route.abort(), { times: 1 });
  await page.getByRole('button', { name: 'Send task-1 back' }).click();
  const dialog = page.getByRole('dialog');
  const send = dialog.getByRole('button', { name: 'Send back to ada' });
  await expect(dialog.getByRole('alert')).toContainText('cannot be loaded');
  await expect(send).toBeDisabled();
  await dialog.getByRole('button', { name: 'Try again' }).click();
  await expect.poll(() => dialog.getByRole('blockquote').innerText()).toBe(note);
  await send.click();
  await expect.poll(() => ada.heard.at(-1)).toContain(`The review:\n${note}`);

  for (const name of ['verdicts.jsonl', 'journal.jsonl']) {
    const path = join(rig.dsh.home, 'team-dashboard', name);
    expect(readFileSync(path, 'utf8')).toContain(JSON.stringify(note).slice(1, -1));
    expect(statSync(path).mode & 0o777).toBe(0o600);
  }
  const printed = await runCli(rig.dsh.home, ['audit', '--team', id, '--format', 'json']);
  expect(printed).toContain('and use [masked]');
  expect(printed + (await runCli(rig.dsh.home, ['status', '--json']))).not.toContain(KEY);
});

test('editing one word of a brief leaves its secret intact, and a script cannot mask it', async ({
  page,
  sharedRig,
}) => {
  const rig = await sharedRig();
  const { id, lead, brief, save } = await openEdit(page, rig, `Use ${KEY} for staging.`);
  await expect(brief).toHaveValue(`Use ${KEY} for staging.`);
  const description = `Use ${KEY} for production.`;
  await brief.fill(description);
  expect(await save()).toMatchObject({ description });
  await expect(page.getByRole('region', { name: 'Description' })).toContainText(
    'Use [masked] for production.',
  );

  const target = { teamId: id, taskId: 'task-4', expectedRevision: 2 };
  await expect(rig.api.task.edit.mutate({ ...target, description: 'Now [masked].' })).rejects.toMatchObject({
    data: { reason: 'MASKED_TEXT' },
  });
  await rig.api.task.edit.mutate({
    ...target,
    subject: 'Deploy now',
    description: 'Use [masked] for production.',
  });
  expect((await lead.listTasks())[3]).toMatchObject({ subject: 'Deploy now', description });
});

test('a brief that really says [masked] is created and edited', async ({ page, sharedRig }) => {
  const rig = await sharedRig();
  const { id, lead } = await rig.startTeam();
  await page.goto(rig.linkTo(id));
  await page.getByRole('button', { name: 'New task' }).click();
  await page.getByLabel('Subject').fill('Print [masked]');
  await page.getByLabel('Description').fill(`Log ${KEY} as [masked].`);
  await page.getByRole('button', { name: 'Create' }).click();
  await card(page, 'task-4').click();
  await page.getByRole('button', { name: 'Edit' }).click();
  const dialog = page.getByRole('dialog', { name: 'Edit task-4' });
  await expect(dialog.getByLabel('Description')).toHaveValue(`Log ${KEY} as [masked].`);
  await dialog.getByLabel('Description').fill('Log [masked] as [masked].');
  await dialog.getByRole('button', { name: 'Save' }).click();
  await expect(dialog).toBeHidden();
  expect((await lead.listTasks())[3]).toMatchObject({
    subject: 'Print [masked]',
    description: 'Log [masked] as [masked].',
  });
});

test('a secret that changes under the open dialog is shown, and is not written over', async ({
  page,
  sharedRig,
}) => {
  const { lead, dialog, brief, save } = await openEdit(page, await sharedRig(), `Use ${KEY}.`);
  await expect(brief).toHaveValue(`Use ${KEY}.`);
  await dialog.getByLabel('Subject').fill('Deploy today');
  const description = `Use ${NEW_KEY}.`;
  const release = await holdNextRead(page);
  await lead.service('updateTask', { taskId: 'task-4', expectedRevision: 1, action: 'edit', description });
  // Masked, the two revisions look the same, and the dialog must not say that they are.
  await expect(dialog).toContainText('Reading the text behind the masks…');
  await expect(dialog.getByRole('alert')).toHaveCount(0);
  await expect(dialog.getByRole('button', { name: 'Save' })).toBeDisabled();
  release('continue');
  await expect(dialog.getByRole('alert')).toContainText(`Description edited${description}`);
  await dialog.getByRole('button', { name: 'Continue with revision 2' }).click();
  await expect(brief).toHaveValue(description);
  expect(await save()).toMatchObject({ subject: 'Deploy today', description });
});

test('until its true text has come a masked field is locked, and the others are not', async ({
  page,
  sharedRig,
}) => {
  const release = await holdNextRead(page);
  const { dialog, brief, save } = await openEdit(page, await sharedRig(), `Use ${KEY}.`);
  await expect(dialog).toContainText('Reading the text behind the masks…');
  await expect(brief).not.toBeEditable();
  await dialog.getByLabel('Subject').fill('Deploy today');
  release('abort');
  await expect(dialog.getByRole('alert')).toContainText('cannot be loaded');
  await expect(brief).not.toBeEditable();
  await expect(dialog.getByRole('button', { name: 'Save' })).toBeEnabled();
  await dialog.getByRole('button', { name: 'Try again' }).click();
  await expect(brief).toHaveValue(`Use ${KEY}.`);
  await brief.fill(`Try ${KEY}.`);
  expect(await save()).toMatchObject({ subject: 'Deploy today', description: `Try ${KEY}.` });
});

test('a brief is shown with every character, and loads nothing', async ({ page, sharedRig }) => {
  const rig = await sharedRig();
  const { id, lead } = await rig.startTeam();
  const verbatim = [
    '# Move the loader',
    'Touch pkg/__init__.py, src/**/*.ts and C:\\a\\_b\\.env on \\\\server\\x.',
    '[Owner]: billing',
    '- a * b * c &amp; a long line that has to wrap, so that its second row hangs under the first word',
    '  - see [the plan](https://a.example/plan "Plan")',
    '    and  its  notes',
    '2. ![pixel](/pixel.png) <b>as is</b> <!-- too -->',
    '10. ten',
    '> quoted',
    '| file   | owner |\n|--------|-------|\n| a_b_.c | ada   |',
  ];
  const description = `${verbatim.join('\n')}\n\n**Goal:** run \`npm test\`.\n\n\`\`\`py title="a.py"\ndef f(*a):\n    return a\n\`\`\``;
  await lead.service('createTask', { subject: 'Move', description });
  await page.goto(rig.linkTo(id, { task: 'task-4' }));
  const brief = page.getByRole('region', { name: 'Description' });
  await expect(brief.locator('strong')).toHaveText('Goal:');
  const shown = await brief.innerText();
  for (const line of [...verbatim, 'py title="a.py"', 'def f(*a):\n    return a'])
    expect(shown).toContain(line);
  await expect(brief.locator('img, b')).toHaveCount(0);
});

test('a link to one Team is not told which session sent a note, or wrote in its scopes', async ({
  page,
  sharedRig,
}) => {
  const rig = await sharedRig();
  const { id, cwd, lead } = await rig.startTeam();
  await lead.tryUpdateTask('task-1', 'claim');
  const { token } = await rig.api.link.create.mutate({ teamId: id });
  const guest = apiOf({ ...rig.dashboard, tokens: { lead: token } });
  const watch = watchTeam(guest, id);
  await expect.poll(() => watch.team).toBeDefined();

  const other = await rig.dsh.startLead(cwd, 'Next door', 'Work.');
  await other.service('createTask', { subject: 'Theirs', description: 'Theirs.' });
  await other.tool('write', { file_path: 'src/db/theirs.sql', content: 'table' });
  await rig.expectContact(other.id, 'live');
  await rig.api.neighbours.note.mutate({ teamId: other.id, sessionId: id, text: 'Keep off src/db.' });
  await lead.service('createTask', { subject: 'Answer', description: `Ask ${other.id} first.` });
  await expect.poll(() => watch.team.tasks[3]?.description).toBe('Ask [hidden] first.');
  watch.stop();

  const read = async (api) =>
    (await api.audit.report.query({ teamId: id, format: 'json' })).content +
    JSON.stringify(await api.team.messages.query({ teamId: id }));
  await expect.poll(() => read(rig.api)).toContain(`about session ${other.id}`);
  await expect.poll(() => read(rig.api)).toContain(`"log": "${other.id}"`);
  const mark = other.id.replace('session-', '').slice(0, 8);
  expect(await read(guest)).toContain('Keep off src/db.');
  expect(await read(guest)).not.toContain(mark);
  await page.goto(`${rig.dashboard.origin}/teams/${id}?task=task-1&token=${token}`);
  await expect(page.getByRole('region', { name: 'Findings' })).toContainText(
    'Another session in this workspace wrote',
  );
  await expect(page.getByRole('dialog')).not.toContainText(mark);
});
