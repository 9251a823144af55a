import { expect, test } from 'vitest';
import { TeamScript } from '@/e2e/support/team-script';

function working() {
  const team = new TeamScript();
  team.create({ writeScopes: ['src'] });
  team.act('ada', 'claim', 1);
  return team;
}
const call = (callId, name, args) => ['tool/call', { callId, name, arguments: JSON.stringify(args) }];
const result = (callId, text) => [
  'tool/result',
  { message: { role: 'tool', source: { callId }, content: [{ type: 'text', text }] } },
];
const kinds = ({ findings }) => findings.map(({ kind }) => kind);
const codes = ({ gaps }) => gaps.map(({ code }) => code).filter((code) => code !== 'WRITES_UNSEEN');

test('calls that all have one id are paired in order, or by the seq that a result names', async () => {
  const team = working();
  team.log('ada', call('', 'write', { file_path: 'db/a.sql' }));
  team.log('ada', call('', 'bash', { command: 'one' }));
  team.log('ada', result('', 'Created'));
  team.log('ada', result('', '[exit code: 1]'));
  const [two, three] = ['two', 'three'].map((command) => team.log('ada', call('', 'bash', { command })));
  team.log('ada', result('', 'shortened'), { surfaceOp: { op: 'replace' } });
  team.log('ada', result('', '[exit code: 3]'), { sourceEventSeqs: [three] });
  team.log('ada', result('', '[exit code: 2]'), { sourceEventSeqs: [two] });
  const audit = await team.audit();

  expect(audit.commands.map(({ exitCode }) => exitCode)).toEqual([1, 2, 3]);
  expect([kinds(audit), codes(audit)]).toEqual([['write-outside-scope'], []]);
});

test('a plugin’s own write or shell tool is read by the usual names of its arguments', async () => {
  const team = working();
  team.tool('ada', 'edit', { path: 'db/a.sql', edits: [] });
  team.tool('ada', 'mcp__files__write_file', { path: 'db/b.sql' });
  team.tool('ada', 'write', { to: 'db/c.sql' }, { text: '<path>/srv/app/db/c.sql</path>' });
  team.tool('ada', 'exec_command', { cmd: 'rm db/d.sql' });
  team.tool('ada', 'todo_write', { todos: [] });
  team.tool('ada', 'read', { file_path: 'e' }, { text: '<path>/srv/app/e</path>' });
  const audit = await team.audit({ diffs: true });

  expect([...audit.writes, ...audit.shellWrites].map(({ path }) => path)).toEqual(
    ['a', 'b', 'c', 'd'].map((name) => `db/${name}.sql`),
  );
  expect([audit.writes[0].diff, codes(audit)]).toEqual([{ hunks: [], note: 'unread' }, []]);
});

test.each([
  ['a write with other arguments', (team) => team.tool('ada', 'edit', { changes: [] }), 'CALL_UNREAD'],
  ['a command with other arguments', (team) => team.tool('ada', 'bash', { argv: ['rm'] }), 'CALL_UNREAD'],
  ['a command that only the shell can parse', (team) => team.run('ada', 'echo "open'), 'CALL_UNREAD'],
  [
    'a command with no result',
    (team) => team.log('ada', call('a', 'bash', { command: 'ls' })),
    'CALL_UNREAD',
  ],
  [
    'a write with no result',
    (team) => team.log('ada', call('', 'write', { file_path: 'a' })),
    'WRITE_UNCONFIRMED',
  ],
  [
    'a patch of which dsh cannot say',
    (team) =>
      team.tool(
        'ada',
        'apply_patch',
        { input: '' },
        {
          text: 'Patch stopped after 0 of 1 operations.\nOutcome unknown:\n- operation 1 (update src/a, patch line 2): lost',
        },
      ),
    'WRITE_UNCONFIRMED',
  ],
])('%s is a gap and a finding', async (_what, step, code) => {
  const team = working();
  step(team);
  const audit = await team.audit();
  expect(codes(audit)).toEqual([code]);
  expect(audit.findings).toMatchObject([{ kind: 'call-unread', severity: 'warning', taskIds: ['task-1'] }]);
});

test('a call that dsh or the shell refused hides nothing', async () => {
  const team = working();
  team.tool('ada', 'edit', { changes: [] }, { code: 'INVALID_ARGS' });
  team.run('ada', 'echo "open', 2, 'bash: -c: line 1: unexpected EOF while looking for matching `"\'');
  const audit = await team.audit();
  expect([kinds(audit), codes(audit)]).toEqual([[], []]);
});

test('approvals are listed with their outcome, and a call that waits for one has done nothing yet', async () => {
  const team = working();
  const ask = (id, callId) =>
    team.log('ada', ['approval/asked', { id, callId, toolName: 'bash', reason: 'outside' }]);
  team.log('ada', call('a', 'bash', { command: 'ls /etc' }));
  ask('first', 'a');
  team.log('ada', ['approval/decided', { id: 'first', outcome: 'allowed-once' }]);
  team.log('ada', result('a', ''));
  team.log('ada', call('b', 'bash', { command: 'rm db/a' }));
  ask('second', 'b');
  const audit = await team.audit();

  expect(
    audit.approvals.map(({ command, outcome, request, taskIds }) => [command, outcome, request, taskIds]),
  ).toEqual([
    ['ls /etc', 'allowed-once', 'bash: outside', ['task-1']],
    ['rm db/a', undefined, 'bash: outside', ['task-1']],
  ]);
  expect([audit.shellWrites, kinds(audit), codes(audit)]).toEqual([[], [], []]);
});

test.each([
  ['npm test', 'words\n[status: completed, exit code: 1]', 'failed'],
  ['npm test', 'words\n[status: completed, exit code: 0]', 'passed'],
  ['npm test', '12 passed\n[status: running]', 'unknown'],
  ['npm test | tail', '2 failed, 10 passed\n[status: completed, exit code: 0]', 'failed'],
])('%j in the background, whose output is read as %j, is %s', async (command, text, expected) => {
  const team = working();
  team.tool('ada', 'bash', { command, run_in_background: true }, { text: 'started background job bash-1' });
  team.tool('ada', 'job_output', { job_id: 'bash-1' }, { text });
  expect((await team.audit()).commands.map((run) => run.result)).toEqual([expected]);
});

test('compactions and failed attempts use tokens too', async () => {
  const team = working();
  const chunk = (inputTokens) => ({ type: 'chunk', chunk: { type: 'usage', usage: { inputTokens } } });
  team.log('ada', ['compaction/summary', { usage: { inputTokens: 100, outputTokens: 7 } }]);
  team.log('ada', [
    'assistant/attempt',
    { stream: [chunk(1), { type: 'text-chunks' }, chunk(20), { chunk: { type: 'finish' } }] },
  ]);
  expect((await team.audit()).tasks[0].tokens).toEqual({ input: 120, cached: 0, output: 7 });
});

test('the relays of format 0 are messages', async () => {
  const team = working();
  team.subagent('helper', 'lead');
  const relay = (kind, senderSessionId) => [
    'user/message',
    { id: kind, content: [{ type: 'text', text: 'About task-1.' }], source: { kind, senderSessionId } },
  ];
  team.log('helper', relay('coordinator', 'lead'));
  team.log('lead', relay('subagent-report', 'helper'));
  expect((await team.audit()).messages).toMatchObject([
    { sender: { id: 'lead' }, targetId: 'helper', taskIds: ['task-1'] },
    { sender: { id: 'helper' }, targetId: 'lead' },
  ]);
});

test('scopes follow a move of the workspace’s root, and not a change of directory', async () => {
  const team = working();
  team.log('lead', ['workspace-root/change', { cwd: '/srv/other' }]);
  team.write('ada', 'src/before');
  team.write('ada', '/srv/other/src/a');
  team.log('ada', ['workspace-root/change', { cwd: '/srv/third' }]);
  team.write('ada', 'src/b');
  team.log('ada', ['working-directory/change', { cwd: '/srv/third/lib' }]);
  team.write('ada', 'src/c');
  expect((await team.audit()).writes.map(({ path }) => path)).toEqual([
    'src/before',
    'src/a',
    'src/b',
    'lib/src/c',
  ]);
});

test('a move that was left half done has written its destination', async () => {
  const team = working();
  const text =
    'Patch stopped after 0 of 1 operations.\nFailed:\n- operation 1 (move src/a -> lib/a, patch line 2): no\n  destination lib/a was written; source src/a remains';
  team.tool('ada', 'apply_patch', { input: '*** Update File: src/a\n*** Move to: lib/a' }, { text });
  expect((await team.audit()).writes.map(({ path }) => path)).toEqual(['lib/a']);
});
