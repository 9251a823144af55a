import { expect, test } from 'vitest';
import { logText } from '@/e2e/support/logs';
import { emptySession, foldEvents } from '@/lib/session/fold';
import { parseLog } from './parse-log';

async function workAfter(rows, header = {}) {
  const { events, position } = await parseLog([Buffer.from(logText({ id: 'root', ...header }, rows.flat()))]);
  return foldEvents(emptySession(position.header), events).work;
}

const text = (words) => [{ type: 'text', text: words }];
const call = (name, args) => ['tool/call', { callId: 'c', name, arguments: JSON.stringify(args) }];
const tool = (name, args, printed = '', { meta, isError } = {}) => [
  call(name, args),
  [
    'tool/result',
    { meta, message: { role: 'tool', source: { callId: 'c' }, isError, content: text(printed) } },
  ],
];
const oldTool = (name, args, isError) => [
  call(name, args),
  [
    'tool/result',
    {
      message: {
        role: 'user',
        source: { callId: 'c' },
        content: [{ type: 'tool-result', isError, content: text('') }],
      },
    },
  ],
];
const nested = (name, args) => [
  ['tool/ptc-dispatch-start', { subCallId: 'n', name, arguments: args }],
  ['tool/ptc-dispatch', { subCallId: 'n', isError: false, content: [] }],
];

test('writes are found for every write tool and format, through directory changes, and failed ones are not writes', async () => {
  const { writes } = await workAfter([
    tool('write', { file_path: 'ignored' }, '', { meta: { path: '/srv/app/a' } }),
    oldTool('edit', { file_path: 'b' }, false),
    oldTool('edit', { file_path: 'failed' }, true),
    tool('edit', { file_path: 'failed' }, '', { isError: true }),
    tool('str_replace_editor', { command: 'view', path: 'viewed' }),
    tool('bash', { command: 'git status -s' }, 'M listed'),
    [['working-directory/change', { cwd: '/srv/app/docs' }]],
    tool('str_replace_editor', { command: 'insert', path: '../c' }),
    nested('write', { file_path: 'd' }),
    tool('apply_patch', { input: '*** Update File: never' }, 'Stopped.\nA /srv/app/e', {
      meta: { stopped: true },
    }),
  ]);
  expect(writes.map(({ path }) => path)).toEqual([
    '/srv/app/a',
    '/srv/app/b',
    '/srv/app/c',
    '/srv/app/docs/d',
    '/srv/app/e',
  ]);
});

test('a Windows path is resolved on any system', async () => {
  expect(
    (await workAfter([tool('write', { file_path: 'src\\a.js' })], { cwd: 'C:\\app' })).writes[0].path,
  ).toBe('C:/app/src/a.js');
});

const background = tool('bash', { command: 'npm test', run_in_background: true }, 'started background job');
test.each([
  ['passed', [tool('bash', { command: 'cd web && npx vitest run' }, 'ok')], 0, 'passed'],
  [
    'failed behind a pipe',
    [tool('bash', { command: 'npm test | tail' }, '2 failed, 10 passed')],
    0,
    'failed',
  ],
  [
    'failed',
    [
      tool('bash', { command: 'pytest -q' }, 'no\n[exit code: 2]'),
      tool('bash', { command: 'cat vitest.config.ts' }),
    ],
    2,
    'failed',
  ],
  ['timed out', [tool('bash', { command: 'cargo test' }, '[timed out after 5ms]')], null, 'failed'],
  ['still in the background', [background], undefined, 'unknown'],
  [
    'failed in the background',
    [background, [['job/settled', { toolCall: { callId: 'c' }, detail: 'exit code: 1' }]]],
    1,
    'failed',
  ],
])('the last check %s', async (_how, rows, exitCode, result) => {
  const { lastCheck } = await workAfter(rows);
  expect([lastCheck.seq, lastCheck.exitCode, lastCheck.result]).toEqual([0, exitCode, result]);
});

test.each([
  ['an approval', [['approval/asked', { id: 'a', toolName: 'bash' }]], ['approval']],
  [
    'a decided approval',
    [
      ['approval/asked', { id: 'a', toolName: 'bash' }],
      ['approval/decided', { id: 'a' }],
    ],
    [],
  ],
  [
    'a question inside run_code',
    nested('ask_user_question', { questions: [{ question: 'Why?' }] }).slice(0, 1),
    ['question'],
  ],
  [
    'a question whose turn has ended',
    [call('exit_plan_mode', {}), ['turn/end', { reason: { kind: 'aborted' } }]],
    [],
  ],
])('what is left open by %s', async (_what, rows, open) => {
  expect((await workAfter([rows])).calls.open.map(({ call }) => call.type)).toEqual(open);
});
