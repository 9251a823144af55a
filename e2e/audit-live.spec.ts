import { execFileSync } from 'node:child_process';
import { expect } from '@playwright/test';
import { REPORT_FORMATS } from '@/lib/audit/formats';
import { runCli } from '@/rig/dashboard';
import { apiOf, teamOf } from './support/api';
import { textOfBundle } from './support/bundles';
import { card, test } from './support/fixtures';
import { textOfLog, writeFiles } from './support/logs';

const auditOf = async (rig, teamId) =>
  JSON.parse((await rig.api.audit.report.query({ teamId, format: 'json' })).content).teams[0];
const bash = (agent, command, more = {}) => agent.tool('bash', { command, description: 'Run it', ...more });

test('a request for changes reaches the Lead, whose one action reopens, reassigns and sends the note', async ({
  page,
  sharedRig,
}) => {
  const rig = await sharedRig();
  const { id, lead, ada, bob } = await rig.startTeam();
  await ada.tryUpdateTask('task-1', 'claim');
  await ada.tool('write', { file_path: 'src/db/schema.sql', content: 'table' });
  await ada.tryUpdateTask('task-1', 'complete');
  await ada.endTurn('Done.');
  await bob.tryUpdateTask('task-2', 'claim');
  await page.goto(rig.linkTo(id));
  await expect(card(page, 'task-1', 'Completed')).toBeVisible();

  const reviewer = apiOf(rig.dashboard, 'reviewer').audit;
  const ask = (note) =>
    reviewer.review.mutate({
      teamId: id,
      taskId: 'task-1',
      revision: 3,
      decision: 'changes-requested',
      reviewer: 'Reviewer one',
      note,
    });
  const [earlier, verdict] = [await ask('Use a view.'), await ask('Add an index.')];
  await expect(reviewer.sendBack.mutate({ teamId: id, verdictId: verdict.id })).rejects.toMatchObject({
    data: { code: 'FORBIDDEN' },
  });
  await expect(rig.api.audit.sendBack.mutate({ teamId: id, verdictId: earlier.id })).rejects.toMatchObject({
    data: { reason: 'VERDICT_SUPERSEDED' },
  });
  const attention = page.getByRole('region', { name: 'Attention' });
  await expect(attention).toContainText(/Reviewer one asked for changes to task-1.*Add an index/);

  await expect.soft(card(page, 'task-1')).toContainText('Changes requested');

  await attention.getByRole('button', { name: 'Send task-1 back' }).click();
  await expect.soft(page.getByRole('dialog')).toContainText('already built on it stays as it is: task-2');
  await page.getByRole('button', { name: 'Send back to ada' }).click();
  await expect.poll(() => ada.heard.at(-1)).toMatch(/from a person.*task-1.*Add an index/s);
  expect((await lead.listTasks())[0]).toMatchObject({ status: 'in_progress', ownerName: 'ada', revision: 5 });
  await page.getByRole('button', { name: 'Done' }).click();
  await expect(attention).not.toContainText('asked for changes');
  await expect(attention.getByRole('listitem')).toHaveText([/task-1 was reopened under task-2/]);

  await ada.tool('write', { file_path: 'src/db/index.sql', content: 'index' });
  await ada.tryUpdateTask('task-1', 'complete');
  await page.getByRole('tab', { name: 'Audit' }).click();
  await expect(page.getByRole('article', { name: 'Review' })).toContainText(
    /revision 6.*Changed since its review.*Changes were requested/,
  );
  await expect(page.locator('[data-write]')).toHaveText([/index\.sql/]);
  await expect(async () => {
    const { revisions, messages } = await auditOf(rig, id);
    expect(revisions.slice(-3)).toMatchObject([
      { action: 'reopen', actor: { kind: 'operator' } },
      { action: 'reassign', actor: { kind: 'operator', reason: 'Reviewer one asked for changes' } },
      { action: 'complete', actor: { kind: 'agent', id: ada.id } },
    ]);
    expect(messages.at(-1)).toMatchObject({ sender: { kind: 'operator' }, taskIds: ['task-1'] });
  }).toPass();
});

test('a task that could not be assigned again is not reopened, and a handover shows on the timeline', async ({
  page,
  sharedRig,
}) => {
  const rig = await sharedRig();
  const { id, lead, ada, bob } = await rig.startTeam();
  await ada.tryUpdateTask('task-1', 'claim');
  await rig.api.task.reassign.mutate({ teamId: id, taskId: 'task-1', expectedRevision: 2, ownerId: bob.id });
  await rig.api.task.complete.mutate({ teamId: id, taskId: 'task-1', expectedRevision: 3 });
  await rig.api.task.setDependencies.mutate({
    teamId: id,
    taskId: 'task-1',
    expectedRevision: 4,
    blockedBy: ['task-3'],
  });
  const verdict = await rig.api.audit.review.mutate({
    teamId: id,
    taskId: 'task-1',
    revision: 5,
    decision: 'changes-requested',
    reviewer: 'x',
    note: 'x',
  });

  await expect(rig.api.audit.sendBack.mutate({ teamId: id, verdictId: verdict.id })).rejects.toMatchObject({
    data: { reason: 'TEAM_TASK_BLOCKED' },
  });
  expect((await lead.listTasks())[0]).toMatchObject({ status: 'completed', revision: 5 });
  await page.goto(`${rig.linkTo(id)}&view=timeline`);
  await expect(page.getByRole('button', { name: /^task-1: held by/ })).toHaveCount(2);
  await expect(page.locator('[data-handover="task-1"]')).toHaveCount(1);
});

test('code mode, a worktree and a background check are all seen', async ({ startRig }) => {
  const worktrees = ['worktree', 'tool-worktree'].map((id) => ({
    id,
    name: `@deepseek-ai/dsh-experimental-${id}`,
  }));
  const rig = await startRig('0.2.1', {
    rows: () => [{ id: 'agent-preset-registry', config: { default: 'ptc' } }, { insert: worktrees }],
  });
  const { lead, cwd } = await rig.startLead();
  for (const args of ['init', '-c user.name=t -c user.email=t@example.com commit --allow-empty -m start'])
    execFileSync('git', args.split(' '), { cwd, stdio: 'ignore' });
  const program = (code) => lead.tryTool('run_code', { code, description: 'Work' });

  expect(
    await program(`
      await tools.team_task_create({ subject: 'Parse', description: 'Parse it.', write_scopes: ['src'] });
      await tools.team_task_update({ task_id: 'task-1', expected_revision: 9, action: 'claim' }).catch(() => {});
      await tools.team_task_update({ task_id: 'task-1', expected_revision: 1, action: 'claim' });
      await tools.create_worktree({ name: 'fix/parser' });
      await tools.write({ file_path: 'src/a.js', content: 'a' });
      await tools.write({ file_path: 'b.js', content: 'b' });
      await tools.bash({ command: 'node --test missing.js', description: 'Test', run_in_background: true });
      await tools.team_task_update({ task_id: 'task-1', expected_revision: 2, action: 'complete' });
      throw new Error('The work stands');`),
  ).toMatchObject({ isError: true, text: expect.stringContaining('The work stands') });

  await expect
    .poll(() => auditOf(rig, lead.id))
    .toMatchObject({
      revisions: ['create', 'claim', 'complete'].map((action) => ({
        action,
        actor: { kind: 'agent', id: lead.id },
      })),
      attempts: [{ outcome: 'refused', code: 'TEAM_TASK_STALE_REVISION' }],
      writes: [
        { path: 'src/a.js', inScope: true, worktree: `${cwd}/.agents/worktrees/fix/parser` },
        { path: 'b.js', inScope: false },
      ],
      commands: [{ background: true, exitCode: 1 }],
      findings: [{ kind: 'check-failed' }, { kind: 'write-outside-scope' }],
    });
});

test('no planted marker reaches any response or export', async ({ page, startRig }) => {
  const rig = await startRig('0.2.1', {
    rows: () => [
      { id: 'system-prompt', config: { personaPrefix: 'MARKER-system' } },
      { id: 'agent-preset-registry', config: { default: 'marked' } },
      {
        insert: [
          {
            id: 'marked',
            name: '@deepseek-ai/dsh-agent-preset',
            config: {
              id: 'marked',
              plugins: ['bash', 'fs'].map((id) => ({ id, name: `@deepseek-ai/dsh-tool-${id}` })),
            },
          },
        ],
      },
    ],
  });
  const { id, cwd, lead, ada } = await rig.startTeam();
  const secret = (place) => `sk-MARKER${place}0123456789abcdef`;
  // A file that appears in the workspace is a change, so the output comes from a folder that is left out.
  writeFiles(cwd, { 'node_modules/output.txt': 'MARKER-output\n' });
  await lead.service('updateTask', {
    taskId: 'task-1',
    expectedRevision: 1,
    action: 'edit',
    subject: secret('subject'),
    description: secret('brief'),
  });
  await ada.tryUpdateTask('task-1', 'claim');
  await ada.tool('read', { file_path: 'node_modules/output.txt' });
  await bash(ada, `KEY=${secret('command')} cat node_modules/output.txt; npm test`);
  await ada.tool('write', { file_path: '.env', content: 'PLAIN=MARKER-env\n' });
  await ada.tool('edit', { file_path: '.env', old_string: 'PLAIN', new_string: 'OTHER' });
  await bash(ada, 'echo MORE=MARKER-appended >> .env');
  await ada.tool('write', {
    file_path: 'src/db/client.js',
    content: `export const key = '${secret('diff')}';\n`,
  });
  await ada.tool('send_message', { target: 'lead', message: `task-1 uses ${secret('message')}` });
  await ada.tryUpdateTask('task-1', 'complete');
  await ada.endTurn('Done.', 'MARKER-reasoning');
  // Last words are shown only until the member is woken again.
  await expect
    .poll(async () => (await teamOf(rig.api, id)).members.find((member) => member.id === ada.id).lastWords)
    .toBe('Done.');
  await rig.api.member.message.mutate({ teamId: id, memberId: ada.id, text: secret('operator') });
  await expect.poll(async () => (await auditOf(rig, id)).revisions.at(-1).actor.id).toBe(ada.id);
  await rig.api.audit.review.mutate({
    teamId: id,
    taskId: 'task-1',
    revision: 4,
    decision: 'accepted',
    reviewer: 'x',
    note: secret('note'),
  });

  await expect(async () => {
    const { path } = (await auditOf(rig, id)).logs.find(({ sessionId }) => sessionId === ada.id);
    const logged = await textOfLog(path);
    for (const marker of [
      '-system',
      '-reasoning',
      '-output',
      '-env',
      '-appended',
      'command',
      'diff',
      'brief',
      'message',
      'operator',
    ])
      expect(logged.includes(`MARKER${marker}`), marker).toBe(true);
  }).toPass();

  const seen = [];
  const streamed = [];
  await page.exposeFunction('onStreamed', (text) => streamed.push(text));
  await page.addInitScript(() => {
    const { fetch } = window;
    window.fetch = async (...args) => {
      const response = await fetch(...args);
      if (response.url.includes('team.watch')) {
        const copy = response.clone().body.pipeThrough(new TextDecoderStream());
        copy.pipeTo(new WritableStream({ write: (text) => window.onStreamed(text) })).catch(() => undefined);
      }
      return response;
    };
  });
  await page.route(/\/api\/trpc\/(?!team\.watch)|\/teams\//, async (route) => {
    const response = await route.fetch();
    seen.push(await response.text());
    await route.fulfill({ response });
  });
  await page.goto(rig.dashboard.links.lead);
  await page.goto(`${rig.dashboard.origin}/teams/${id}?view=audit`);
  await expect(page.locator('[data-write]')).toContainText(['client.js', 'never shown']);
  await expect(page.getByRole('figure')).toContainText(["key = '[masked]'"]);
  await page.getByRole('tab', { name: 'Timeline' }).click();
  await page.getByRole('button', { name: /^task-1: held by ada/ }).click();
  await expect(page.getByRole('region', { name: 'History' })).toContainText('Accepted');
  await page.goto(`${rig.dashboard.origin}/teams/${id}?member=${ada.id}`);
  await expect(page.getByRole('region', { name: 'Activity' })).toContainText('task-1 uses [masked]');
  await page.unrouteAll({ behavior: 'wait' });
  await expect.poll(() => streamed.join('')).toContain('event: connected');
  seen.push(streamed.join(''));

  for (const query of ['team.journal', 'neighbours.list', 'task.revisions']) {
    const [router, name] = query.split('.');
    seen.push(JSON.stringify(await rig.api[router][name].query({ teamId: id, taskId: 'task-1' })));
  }
  seen.push(await runCli(rig.dsh.home, ['status', '--json']));
  for (const format of REPORT_FORMATS) {
    seen.push((await rig.api.audit.report.query({ teamId: id, format, diffs: true })).content);
    seen.push(await runCli(rig.dsh.home, ['audit', '--team', id, '--diffs', '--format', format]));
  }
  seen.push(
    await textOfBundle(Buffer.from((await rig.api.audit.bundle.query({ teamId: id })).base64, 'base64')),
  );
  expect(seen.join()).toContain('export const key');
  expect(seen.join().match(/.{0,80}MARKER.{0,20}/g)).toBeNull();
});
