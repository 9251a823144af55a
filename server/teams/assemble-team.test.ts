/** Each generation's logs, turned into one model. */
import { expect, test } from 'vitest';
import { RECORDING } from '@/demo/recording';
import { folderWith, hubOn, statusOf, statusOfLogs } from '@/e2e/support/hub';
import { catalogRow, childLog, logText, memberRow, recordedAnswers, taskRow } from '@/e2e/support/logs';
import { MAX_TREE_DEPTH } from '@/lib/team/roster';
import { messagesOf } from './messages';

const root = (rows, header = {}) => logText({ id: 'root', ...header }, rows);
const mode = (enabled) => ['team/mode', { enabled }];
const owned = (number, ownerId, fields = {}) =>
  taskRow('root', number, { status: 'in_progress', ownerId, ...fields });
const outline = ({ members }) =>
  members.map(({ id, name, role, assignable }) => [id, name, role, assignable]);

test('the recording gives dsh’s own answers', async () => {
  const { teams, warnings } = await statusOf(RECORDING);
  expect(warnings).toEqual([]);
  expect(teams).toHaveLength(2);
  for (const { id, tasks, members } of teams) {
    expect(tasks).toMatchObject(recordedAnswers[id].tasks);
    expect(members).toMatchObject(
      recordedAnswers[id].members.map(({ id, name, role }) => ({ id, name, role, status: 'unknown' })),
    );
  }
});

test('on a flat roster only active teammates are assignable, and logs without catalogs link by their headers', async () => {
  const descriptor = [
    'subagent/descriptor',
    { mode: 'continuable', label: 'Helps', agentModel: 'small', agentReasoningEffort: 'low' },
  ];
  const { teams, warnings } = await statusOfLogs({
    root: root([
      memberRow('root', 'a', 'ada'),
      memberRow('root', 'b', 'bob', { phase: 'failed', error: 'No room' }),
      owned(1, 'a'),
    ]),
    a: childLog('a', 'root', [descriptor, ['request/header', { header: { config: { model: 'large' } } }]]),
    n: childLog('n', 'a', [descriptor]),
    fork: logText({ id: 'fork', parentSession: 'root' }, []),
  });
  expect(warnings).toEqual([]);
  expect(outline(teams[0])).toEqual([
    ['root', 'lead', 'lead', true],
    ['a', 'ada', 'teammate', true],
    ['n', null, 'subagent', false],
    ['b', 'bob', 'teammate', false],
  ]);
  expect(teams[0].members.slice(1)).toMatchObject([
    { model: 'large', reasoningEffort: undefined },
    { model: 'small', reasoningEffort: 'low', label: 'Helps' },
    { status: 'failed', error: 'No room' },
  ]);
  expect(teams[0].tasks[0].ownerName).toBe('ada');
});

test('a tree has path names only where every link is named, and only continuable members are assignable', async () => {
  const home = folderWith({
    'sessions/--app--/root/session.v4.jsonl': root([
      mode(true),
      catalogRow('api', { name: 'api' }),
      catalogRow('old'),
      catalogRow('once', { mode: 'one-shot' }),
      catalogRow('remote', { mode: 'external', name: 'remote' }),
      ['subagent/catalog', { version: 3, name: 'no child id' }],
      owned(1, 'tests', { ownerName: 'api/tests' }),
      owned(2, 'deep'),
    ]),
    'sessions/--app--/api/session.v4.jsonl': childLog('api', 'root', [
      catalogRow('tests', { name: 'tests' }),
      catalogRow('root', { name: 'loop' }),
    ]),
    'sessions/--elsewhere--/tests/session.v4.jsonl': childLog('tests', 'api', [], { cwd: '/elsewhere' }),
    'sessions/--app--/old/session.v4.jsonl': childLog('old', 'root', [catalogRow('deep', { name: 'deep' })]),
    'sessions/--app--/deep/session.v4.jsonl': childLog('deep', 'old'),
    'sessions/--app--/once/session.v4.jsonl': childLog('once', 'root'),
  });
  const { teams, warnings } = await statusOf(home);
  expect(warnings).toEqual([]);
  expect(outline(teams[0]).slice(1)).toEqual([
    ['api', 'api', 'teammate', true],
    ['tests', 'api/tests', 'teammate', true],
    ['old', null, 'teammate', true],
    ['deep', null, 'teammate', true],
    ['once', null, 'subagent', false],
    ['remote', 'remote', 'subagent', false],
  ]);
  expect(teams[0].tasks.map(({ ownerId, ownerName }) => [ownerId, ownerName])).toEqual([
    ['tests', 'api/tests'],
    ['deep', undefined],
  ]);
});

test('after an upgrade to the tree, an old roster record grants nothing', async () => {
  const { teams } = await statusOfLogs({
    root: root([
      memberRow('root', 'a', 'ada'),
      catalogRow('a'),
      memberRow('root', 'b', 'bob'),
      catalogRow('b', { mode: 'one-shot' }),
      memberRow('root', 'c', 'cy'),
      owned(1, 'a'),
      mode(true),
    ]),
  });
  expect(outline(teams[0]).slice(1)).toEqual([
    ['a', null, 'teammate', true],
    ['b', null, 'subagent', false],
  ]);
  expect(teams[0].tasks[0].ownerName).toBeUndefined();
});

test.each([
  ['the last mode', [mode(true), taskRow('root', 1), mode(false)], [false]],
  ['the last mode, with a teammate and no task', [mode(false), catalogRow('a'), mode(true)], [true]],
  ['a mode alone, which makes no Team', [mode(true)], []],
  [
    'a mode and a one-shot subagent, which make no Team',
    [mode(true), catalogRow('a', { mode: 'one-shot' })],
    [],
  ],
  ['a mode that is off and a subagent, which make no Team', [mode(true), catalogRow('a'), mode(false)], []],
  ['a task, with no mode', [catalogRow('a', { name: 'a' }), taskRow('root', 1)], [true]],
  ['subagents alone, which make no Team', [catalogRow('a', { name: 'a' })], []],
])('Team mode follows from %s', async (_what, rows, enabled) => {
  expect((await statusOfLogs({ root: root(rows) })).teams.map((team) => team.enabled)).toEqual(enabled);
});

test.each([
  ['a tree gives none', [mode(true)], []],
  ['a roster gives them', [], ['write scopes overlap with task-1']],
])('overlap warnings on a completed task: %s', async (_what, rows, warnings) => {
  const tasks = ['in_progress', 'completed', 'pending'].map((status, index) =>
    taskRow('root', index + 1, { status, writeScopes: ['src'] }),
  );
  const { teams } = await statusOfLogs({ root: root([...rows, ...tasks]) });
  expect(teams[0].tasks.map(({ writeScopeWarnings }) => writeScopeWarnings)).toEqual([
    [],
    warnings,
    ['write scopes overlap with task-1'],
  ]);
});

test('a missing log is named as a gap', async () => {
  const { teams, warnings } = await statusOfLogs({
    root: root([memberRow('root', 'a', 'ada'), owned(1, 'a')]),
  });
  expect(teams[0].tasks).toHaveLength(1);
  expect(warnings).toMatchObject([
    { code: 'MEMBER_LOG_MISSING', message: expect.stringContaining('ada (a)') },
  ]);
});

test('a tree past the depth limit is cut there, and says so', async () => {
  const logs = { root: root([mode(true), catalogRow('c1')]) };
  for (let depth = 1; depth < MAX_TREE_DEPTH + 5; depth += 1) {
    logs[`c${depth}`] = childLog(`c${depth}`, depth === 1 ? 'root' : `c${depth - 1}`, [
      catalogRow(`c${depth + 1}`),
    ]);
  }
  const { teams, warnings } = await statusOfLogs(logs);
  expect([teams[0].members.length, warnings.map(({ code }) => code)]).toEqual([
    MAX_TREE_DEPTH + 1,
    ['LIMIT_EXCEEDED'],
  ]);
});

test.each([
  ['log format', { version: 5 }, (row) => row],
  ['Team payload', {}, ([type, data]) => [type, { ...data, version: 3 }]],
])('a newer %s is read as far as it can be, and flagged', async (_what, header, newer) => {
  const rows = [taskRow('root', 1, { status: 'parked' }), taskRow('root', 2)].map(newer);
  const { teams } = await statusOfLogs({ root: root(rows, header) });
  expect(teams[0].tasks.map(({ id }) => id)).toEqual(['task-2']);
  expect(teams[0].warnings.map(({ code }) => code)).toEqual(['FORMAT_NEWER', 'TEAM_EVENT_INVALID']);
});

test('messages are read in each generation’s form, once each, without dsh’s wrapping', async () => {
  const blocks = (...texts) => texts.map((text) => ({ type: 'text', text }));
  const relayed = { kind: 'agent-message', senderSessionId: 'root' };
  const mail = {
    id: 'x',
    content: blocks('Team message m1 from lead:', 'By mailbox'),
    source: { kind: 'team-message', messageId: 'm1', senderId: 'root' },
  };
  const direct = { id: 'm2', content: blocks('Team message from lead:', 'By inbox'), source: relayed };
  const tree = {
    id: 'm3',
    content: blocks(
      'Agent lead sent a message: ',
      'By tree',
      'Your final answer is delivered automatically.',
    ),
    source: relayed,
  };
  const dropped = { id: 'm4', content: blocks('Cancelled'), source: relayed };
  const queued = (id, text) => [
    'team/message/queued',
    { teamId: 'root', message: { id, senderId: 'root', targetId: 'a', content: blocks(text) } },
  ];
  const folder = folderWith({
    'root.jsonl': root([
      queued('m1', 'By mailbox'),
      queued('m0', 'Never delivered'),
      memberRow('root', 'a', 'ada'),
    ]),
    'a.jsonl': childLog('a', 'root', [
      ['user/message', mail],
      ['turn/start', {}],
      [
        'agent/inbox/spliced',
        { target: 'next-step', start: 0, inserted: [direct, { id: 'context' }, dropped, tree] },
      ],
      ['agent/inbox/spliced', { target: 'next-step', start: 0, removedCount: 1, inserted: [] }],
      ['user/message', direct],
      [
        'agent/inbox/spliced',
        { target: 'next-step', start: 1, removedCount: 1, inserted: [], outcome: 'canceled' },
      ],
    ]),
  });
  const messages = messagesOf(await (await hubOn([folder])).open('root'), []);
  expect(
    messages.map(({ senderId, targetId, text, receipt }) => [senderId, targetId, text, receipt]),
  ).toEqual([
    ['root', 'a', 'By mailbox', 'taken-up'],
    ['root', 'a', 'Never delivered', 'queued'],
    ['root', 'a', 'By inbox', 'taken-up'],
    ['root', 'a', 'Cancelled', 'discarded'],
    ['root', 'a', 'By tree', 'in-inbox'],
  ]);
});

test('a member shows the model that it really used, and is flagged only against what was really asked', async () => {
  const call = (description, args) => [
    'tool/call',
    { callId: description, name: 'subagent', arguments: JSON.stringify({ description, ...args }) },
  ];
  const configured = [
    'subagent/descriptor',
    { mode: 'continuable', agentModel: 'pro', agentReasoningEffort: 'max' },
  ];
  const used = (model, reasoningEffort) => [
    configured,
    ['request/header', { header: { config: { model, reasoningEffort } } }],
  ];
  const { teams } = await statusOfLogs({
    root: root([
      mode(true),
      call('Label of a', { reasoning_effort: 'max' }),
      call('Label of b', {}),
      ...['b', 'a', 'c', 'd'].map((id) => catalogRow(id)),
    ]),
    a: childLog('a', 'root', used('pro', 'high')),
    b: childLog('b', 'root', used('pro', 'high')),
    c: childLog('c', 'root', used('flash', 'max')),
    d: childLog('d', 'root', [configured]),
  });
  expect(teams[0].members.slice(1)).toMatchObject([
    { id: 'b', asked: undefined },
    { id: 'a', reasoningEffort: 'high', asked: { reasoningEffort: 'max' } },
    { id: 'c', model: 'flash', asked: { model: 'pro' } },
    { id: 'd', asked: undefined, modelUnconfirmed: true },
  ]);
});
