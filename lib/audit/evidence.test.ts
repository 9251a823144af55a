import { expect, test } from 'vitest';
import { TeamScript } from '@/e2e/support/team-script';

function working(writeScopes = ['src'], cwd?) {
  const team = new TeamScript(cwd);
  team.create({ writeScopes });
  team.act('ada', 'claim', 1);
  return team;
}
const judged = ({ writes }) => writes.map(({ path, inScope }) => `${path} ${inScope}`);

test('every write tool counts, each file of a patch too, and a failed or half-applied write does not', async () => {
  const team = working();
  team.tool('ada', 'edit', { file_path: 'src/a' });
  team.tool('ada', 'edit', { file_path: 'src/failed' }, { code: 'FS_EDIT_NOT_FOUND' });
  team.tool('ada', 'str_replace_editor', { command: 'view', path: 'viewed' });
  team.tool('ada', 'str_replace_editor', { command: 'create', path: '/srv/app/srcs/b' });
  const input =
    '*** Update File: lib/old\n*** Move to: src/new\n*** Delete File: src/gone\n*** Add File: never';
  team.tool(
    'ada',
    'apply_patch',
    { input },
    { text: 'Stopped.\nM src/new\nD src/gone', meta: { stopped: true } },
  );
  team.write('ada', '/etc/hosts');
  const audit = await team.audit();

  expect(judged(audit)).toEqual([
    'src/a true',
    'srcs/b false',
    'src/new true',
    'src/gone true',
    'lib/old false',
    '../../etc/hosts false',
  ]);
  expect(audit.toolErrors).toMatchObject([
    { tool: 'edit', path: 'src/failed', code: 'FS_EDIT_NOT_FOUND', taskIds: ['task-1'] },
  ]);
});

test('a write is judged by the scopes of its own time, even within one millisecond', async () => {
  const team = new TeamScript();
  team.pace = 0;
  team.create({ writeScopes: ['src'] });
  team.write('ada', 'before');
  team.act('ada', 'claim', 1);
  team.write('ada', 'docs/a');
  team.act('ada', 'edit', 1, { writeScopes: ['docs'] });
  team.write('ada', 'docs/b');
  team.act('ada', 'complete', 1);
  team.write('ada', 'after');
  expect(judged(await team.audit())).toEqual(['before null', 'docs/a false', 'docs/b true', 'after null']);
});

test('a subagent works for its parent’s task, in a worktree that only the parent’s log names', async () => {
  const team = working(['src'], '/srv/repo/app');
  const path = '/srv/repo/.agents/worktrees/fix/one';
  team.tool('ada', 'create_worktree', {}, { text: JSON.stringify({ path, repositoryRoot: '/srv/repo' }) });
  team.subagent('helper', 'ada');
  team.log('helper', ['working-directory/change', { cwd: `${path}/app/src` }]);
  team.write('helper', 'a.js');
  team.write('helper', '../README');
  team.run('ada', 'git worktree add -b two ../../two');
  team.write('ada', '/srv/two/src/b.js');
  team.write('bob', 'src/c.js');
  const audit = await team.audit();

  expect(judged(audit)).toEqual(['src/a.js true', 'README false', 'src/b.js true', 'src/c.js null']);
  expect(audit.writes[0]).toMatchObject({
    actorId: 'helper',
    holderId: 'ada',
    taskIds: ['task-1'],
    worktree: path,
  });
});

test('a Windows workspace is judged like any other', async () => {
  const team = working(['src'], 'C:\\app');
  team.write('ada', 'src\\a.js');
  team.write('ada', 'C:\\app\\b.js');
  expect(judged(await team.audit())).toEqual(['src/a.js true', 'b.js false']);
});

test('work under two tasks is shared, tokens too', async () => {
  const team = working();
  team.create({ writeScopes: ['docs'] });
  const reply = () =>
    team.log('ada', [
      'assistant/message',
      { message: { content: [] }, usage: { inputTokens: 5, outputTokens: 1 } },
    ]);
  reply();
  team.act('ada', 'claim', 2);
  reply();
  team.write('ada', 'docs/a');
  const { writes, tasks } = await team.audit();

  expect(writes).toMatchObject([{ taskIds: ['task-1', 'task-2'], inScope: true }]);
  expect(tasks.map(({ sharedWith, tokens }) => [sharedWith, tokens.input])).toEqual([
    [['task-2'], 10],
    [['task-1'], 5],
  ]);
});

test('a result that compaction repeats is one write, and a write cut off by a crash is a gap', async () => {
  const team = working();
  team.write('ada', 'src/a');
  team.log('ada', [
    'tool/result',
    { message: { role: 'tool', source: { callId: 'call-3' }, isError: true, content: [] } },
  ]);
  team.tool('ada', 'write', { file_path: 'src/b' }, { code: 'TOOL_OUTCOME_UNKNOWN' });
  const audit = await team.audit();

  expect(judged(audit)).toEqual(['src/a true']);
  expect(audit.gaps).toContainEqual(
    expect.objectContaining({ code: 'WRITE_UNCONFIRMED', message: expect.stringContaining('src/b') }),
  );
});

test.each([
  ['no marker', 'ok', 0],
  ['a marker in the middle', '[exit code: 3]\nok', 0],
  [
    'a notice after its marker',
    'no\n[exit code: 1]\n\n(Omitted 70211 bytes. Full formatted result stored at: /a/b (1).txt. Use read.)',
    1,
  ],
  [
    'a notice and no marker',
    'ok\n\n(Omitted 70211 bytes. Full formatted result stored at: /a/b.txt. Use read.)',
    0,
  ],
  [
    'a notice after a timeout',
    '[timed out after 5ms]\n\n(More bytes were omitted. Full formatted result stored at: /a. Use read.)',
    null,
  ],
  ['a timeout', '[timed out after 5ms]\n[killed by signal: SIGTERM]', null],
  ['a stop', '[stopped: by the user]', null],
  ['the persistent shell’s marker', 'no\n[Command finished with exit code 2]', 2],
  [
    'a shell that was reset',
    'partial\nThe persistent bash shell was reset; the next call starts anew.',
    null,
  ],
  [
    'a move to the background',
    '[still running after 9ms; moved to background job bash-1]\nIt keeps running.',
    undefined,
  ],
])('the exit code of a command with %s', async (_what, text, exitCode) => {
  const team = working();
  team.tool('ada', 'bash', { command: 'x' }, { text });
  expect((await team.audit()).commands.map((run) => run.exitCode)).toEqual([exitCode]);
});
