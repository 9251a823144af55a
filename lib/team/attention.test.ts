import { describe, expect, test } from 'vitest';
import { aMember, aRunningTask, aTask, aTeam } from '@/e2e/support/teams';
import { DEFAULT_THRESHOLDS, MINUTE_MS } from './thresholds';

const NOW = 100 * MINUTE_MS;
const ago = (minutes) => NOW - minutes * MINUTE_MS;
const active = (minutes) => ({ lastActivityAt: ago(minutes), lastActedAt: ago(minutes) });
const working = (id, minutes = 0, fields = {}) =>
  aMember(id, { ...active(minutes), lastTurn: { outcome: 'open', time: 0 }, ...fields });
const stopped = (id, minutes, fields = {}) =>
  aMember(id, {
    status: 'inactive',
    ...active(minutes),
    lastTurn: { outcome: 'completed', time: ago(minutes) },
    ...fields,
  });
const failed = (id, fields = {}) =>
  stopped(id, 0, { lastTurn: { outcome: 'error', time: NOW, error: 'No credit' }, ...fields });
const helper = { depth: 2, parentId: 'ada', role: 'subagent' };
const asking = (kind) => ({ waiting: { kind, text: 'Go ahead?', since: ago(0) } });

const teamOf = (members, tasks, fields = {}) =>
  aTeam(
    {
      updatedAt: NOW,
      members: members[0]?.id === 'lead' ? members : [stopped('lead', 30), ...members],
      tasks,
      ...fields,
    },
    NOW,
  );
const held = [aRunningTask(1, 'ada')];
const reopened = (fields = {}) => aTask(1, { reopenedAt: NOW, since: NOW, ...fields });
const after1 = { blockedBy: ['task-1'] };
const both = [working('ada'), working('bob')];

const done = aTask(1, { status: 'completed' });
const accepted = { ...done, verdict: { decision: 'accept', state: 'current' } };
const repeating = (count) => ({ repeating: { tool: 'edit', code: 'FS_NO_MATCH', count, since: ago(3) } });
const retrying = (count) => ({ retrying: { count, since: ago(1), error: 'Slow down', code: 'RATE_LIMIT' } });
const unstarted = aMember('ada', { status: 'failed', assignable: false, error: 'No room' });
const restarted = (minutes) => ({
  link: { state: 'lead-not-loaded', startedAt: ago(minutes) },
  updatedAt: ago(5),
});
const halted = { link: { state: 'live', isHalted: true } };
const ordered = (trouble) => [
  aRunningTask(1, 'ada'),
  aTask(2, { ...after1, order: { id: 'o', ownerId: 'bob', since: 0, trouble } }),
];

const RULES = {
  'owner-looping': {
    fires: {
      'one call has failed six times': [[working('ada', 0, repeating(6))], held],
      'only its log says so': [[working('ada', 4, { status: 'unknown', ...repeating(20) })], held],
      'it waits for a subagent that loops': [
        [working('ada'), working('helper', 0, { ...helper, assignable: false, ...repeating(6) })],
        held,
      ],
    },
    quiet: {
      'it has tried five times': [[working('ada', 0, repeating(5))], held],
      'it holds no task': [[working('ada', 0, repeating(9))], []],
    },
  },
  'owner-retrying': {
    fires: { 'four requests in a row have failed': [[working('ada', 0, retrying(4))], held] },
    quiet: { 'its provider has only stumbled': [[working('ada', 0, retrying(3))], held] },
  },
  'owner-gone': {
    fires: {
      'the roster does not have it': [[working('bob')], held],
      'it can no longer hold a task': [[stopped('ada', 0, { role: 'subagent', assignable: false })], held],
    },
    quiet: {
      'a missing log may hide it': [[working('bob')], held, { warnings: [{ code: 'MEMBER_LOG_MISSING' }] }],
      'it completed the task before it left': [[working('bob')], [{ ...done, ownerId: 'ada' }]],
    },
  },
  'team-stuck': {
    fires: {
      'the only teammate never started': [[unstarted], [aTask(1)]],
      'the Lead started nobody': [[], [aTask(1)]],
      'an order waits for a Lead that is not loaded': [
        [],
        [aTask(1, { order: { ownerId: 'ada' } })],
        restarted(3),
      ],
    },
    quiet: {
      'the Lead is in its turn': [[working('lead'), unstarted], [aTask(1)]],
      'the Lead has only just stopped': [[stopped('lead', 0.5), unstarted], [aTask(1)]],
      'a teammate is starting': [[aMember('ada', { status: 'provisioning' })], [aTask(1)]],
      'a person has stopped the Team': [[unstarted], [aTask(1)], halted],
    },
  },
  'question-open': {
    fires: {
      'its call has returned, and the turn has ended': [
        [stopped('lead', 0, { waiting: { ...asking('question').waiting, isOverdue: true } })],
        [],
      ],
    },
    quiet: { 'an untimed one ended with its turn': [[stopped('lead', 0, asking('question'))], []] },
  },
  'order-failed': {
    fires: { 'its task has changed': [both, ordered({ why: 'task-changed', since: NOW })] },
    quiet: { 'it is waiting': [both, ordered()] },
  },
  finished: {
    fires: { 'every task is completed, and everyone has stopped': [[stopped('ada', 0)], [done]] },
    quiet: {
      'the Lead may still add tasks': [[working('lead')], [done]],
      'every task has its verdict': [[], [accepted]],
      'it is a copy': [[], [done], { link: { state: 'copy' } }],
      'it is old': [[], [done], { updatedAt: ago(13 * 60) }],
      'it has no tasks': [[], []],
    },
  },
  'owner-failed': {
    fires: {
      'its last turn ended in an error': [[failed('ada')], held],
      'it could not be started': [[aMember('ada', { status: 'failed', error: 'No room' })], held],
    },
    quiet: {
      'it is running again': [[failed('ada', { status: 'running' })], held],
      'it holds nothing': [
        [working('lead'), failed('ada')],
        [aTask(1, { status: 'completed', ownerId: 'ada' })],
      ],
    },
  },
  'lead-failed': {
    fires: {
      'with a task still open': [[failed('lead')], [aTask(1)]],
      'dsh came back without the Lead': [
        [working('lead', 5, { status: 'unknown' })],
        [aTask(1)],
        restarted(3),
      ],
      'it hit the output limit': [
        [stopped('lead', 0, { lastTurn: { outcome: 'max-tokens', time: NOW } })],
        [aTask(1)],
      ],
    },
    quiet: {
      'everything is completed': [[failed('lead')], [accepted]],
      'a person has interrupted it': [
        [stopped('lead', 0, { lastTurn: { outcome: 'aborted', time: NOW } })],
        [aTask(1)],
      ],
    },
  },
  'owner-stopped': {
    fires: {
      'it ended its turn and kept the task': [[stopped('ada', 2)], held],
      'only its log says so': [[stopped('ada', 2, { status: 'unknown' })], held],
      'dsh was restarted in its turn': [[working('ada', 5, { status: 'unknown' })], held, restarted(3)],
    },
    quiet: {
      'it has only just stopped': [[stopped('ada', 0.5)], held],
      'another dsh, with no bridge, runs it': [
        [working('ada', 5, { status: 'unknown' })],
        held,
        restarted(9),
      ],
      'a person has stopped the Team': [[stopped('ada', 2)], held, halted],
      'its own subagent is at work': [[stopped('ada', 5), working('helper', 0, helper)], held],
      'its log is missing': [[aMember('ada', { status: 'unknown' })], held],
      'the log lags behind the bridge, which says that it runs': [
        [stopped('ada', 2, { status: 'running' })],
        held,
      ],
    },
  },
  'never-started': {
    fires: {
      'the Lead was made the owner while its teammates work': [
        [stopped('lead', 9), working('ada')],
        [aRunningTask(1, 'lead', { since: ago(2) })],
      ],
      'the owner has taken no step since it got the task': [
        [stopped('ada', 9)],
        [aRunningTask(1, 'ada', { since: ago(2) })],
      ],
    },
    quiet: {
      'it has only just got it': [[stopped('ada', 9)], [aRunningTask(1, 'ada', { since: ago(0.5) })]],
      'it has woken': [
        [stopped('ada', 9, { status: 'running' })],
        [aRunningTask(1, 'ada', { since: ago(2) })],
      ],
    },
  },
  'owner-quiet': {
    fires: {
      'a running owner has logged nothing for long': [[working('ada', 11)], held],
      'and the Lead, who waits for it, holds a task too': [
        [working('ada', 11)],
        [...held, aRunningTask(2, 'lead')],
      ],
    },
    quiet: {
      'it has logged something lately': [[working('ada', 9)], held],
      'its own subagent has': [[working('ada', 30), working('helper', 1, helper)], held],
      'the threshold is raised': [
        [working('ada', 11)],
        held,
        { thresholds: { ...DEFAULT_THRESHOLDS, quiet: 20 } },
      ],
    },
  },
  'ready-unclaimed': {
    fires: { 'a task has been ready for long while a teammate is free': [[stopped('ada', 5)], [aTask(1)]] },
    quiet: {
      'the idle teammate waits for its own subagent': [
        [stopped('ada', 5), working('helper', 0, helper)],
        [aTask(1)],
      ],
      'everyone is busy': [[working('ada')], [aTask(1)]],
      'the only idle teammate has failed': [[working('lead'), failed('ada', active(5))], [aTask(1)]],
      'nothing is known of the teammate': [[aMember('ada', { status: 'unknown' })], [aTask(1)]],
      'its blocker has only just been completed': [
        [stopped('ada', 5)],
        [aTask(1, { status: 'completed', since: ago(1) }), aTask(2, after1)],
      ],
      'Team mode is off': [[stopped('ada', 5)], [aTask(1)], { enabled: false }],
    },
  },
  'blocker-reopened': {
    fires: {
      'under running work': [both, [reopened(), aRunningTask(2, 'ada', after1)]],
      'under finished work': [both, [reopened(), aTask(2, { status: 'completed', ...after1 })]],
    },
    quiet: {
      'its dependent has not started': [both, [reopened(), aTask(2, after1)]],
      'it is completed again': [both, [reopened({ status: 'completed' }), aRunningTask(2, 'ada', after1)]],
    },
  },
  overlap: {
    fires: {
      'two owners run tasks that share a path': [
        both,
        [
          aRunningTask(1, 'ada', { writeScopes: ['src'] }),
          aRunningTask(2, 'bob', { writeScopes: ['src/a'] }),
        ],
      ],
    },
    quiet: {
      'one owner runs both': [
        both,
        [
          aRunningTask(1, 'ada', { writeScopes: ['src'] }),
          aRunningTask(2, 'ada', { writeScopes: ['src/a'] }),
        ],
      ],
      'one has not started': [
        both,
        [aRunningTask(1, 'ada', { writeScopes: ['src'] }), aTask(2, { writeScopes: ['src/a'] })],
      ],
    },
  },
  'lead-waiting': {
    fires: {
      'on a question': [[working('lead', 30, asking('question'))], [aRunningTask(1, 'lead')]],
      'on an approval': [[working('lead', 0, asking('approval'))], []],
    },
    quiet: {
      'it asks nothing': [[working('lead')], []],
      'dsh no longer has it loaded': [
        [working('lead', 0, { status: 'unknown', ...asking('question') })],
        [],
        { link: { state: 'lead-not-loaded' } },
      ],
    },
  },
};

describe.each(Object.entries(RULES))('%s', (kind, { fires, quiet }) => {
  test.each(Object.entries(fires))('fires: %s', (_when, situation) => {
    expect(teamOf(...situation).attention.map((item) => item.kind)).toEqual([kind]);
  });
  test.each(Object.entries(quiet))('stays quiet: %s', (_when, situation) => {
    expect(teamOf(...situation).attention).toEqual([]);
  });
});

test('items are ranked by harm, then by how much they hold up, each with its evidence, age and fix', () => {
  const members = [
    stopped('ada', 9),
    stopped('bob', 2, { lastWords: 'Which gateway?' }),
    failed('cy'),
    stopped('di', 9),
  ];
  const tasks = [
    aRunningTask(1, 'ada'),
    aRunningTask(2, 'bob'),
    aRunningTask(3, 'cy'),
    aTask(4, { blockedBy: ['task-2'] }),
    aTask(5),
  ];
  expect(teamOf(members, tasks).attention).toMatchObject([
    { kind: 'owner-failed', evidence: 'No credit' },
    {
      kind: 'owner-stopped',
      holdsUp: 1,
      since: ago(2),
      evidence: expect.stringContaining('Which gateway?'),
      fix: { kind: 'reply', memberId: 'bob' },
      otherFix: { kind: 'hand-over', memberId: 'bob' },
    },
    { kind: 'owner-stopped', holdsUp: 0 },
    { kind: 'ready-unclaimed', evidence: 'di has stopped, and holds no task.' },
  ]);
});

test('a snooze hides an item until it ends, and not the next occurrence', () => {
  const [{ key }] = teamOf([stopped('ada', 5)], held).attention;
  const counts = (minutes, until) => {
    const { attention, snoozed } = teamOf([stopped('ada', minutes)], held, { snoozes: [{ key, until }] });
    return [attention.length, snoozed.length];
  };
  expect([counts(5, NOW + 1), counts(5, NOW), counts(2, NOW + 1)]).toEqual([
    [0, 1],
    [1, 0],
    [1, 0],
  ]);
});

test('a Team that was abandoned says how much it left open, and nothing else, unless someone is running', () => {
  const longAgo = { updatedAt: ago(13 * 60) };
  const tasks = [...held, aTask(2), aTask(3, { status: 'completed' })];
  expect(teamOf([failed('ada')], tasks, longAgo)).toMatchObject({ attention: [], stoppedWithOpen: 2 });
  expect(teamOf([failed('ada'), working('bob')], tasks, longAgo)).toMatchObject({
    attention: [{}],
    stoppedWithOpen: undefined,
  });
});

test('the fix for an overlap gives both tasks to the owner who is still running', () => {
  const tasks = [
    aRunningTask(1, 'ada', { writeScopes: ['src'] }),
    aRunningTask(2, 'bob', { writeScopes: ['src'], since: 1 }),
  ];
  expect(teamOf([stopped('ada', 0), working('bob')], tasks).attention[0].fix).toEqual({
    kind: 'reassign',
    taskId: 'task-1',
    ownerId: 'bob',
  });
});

const ended = (lastTurn, fields) => stopped('ada', 2, { lastTurn: { time: ago(2), ...lastTurn }, ...fields });

test.each([
  [ended({ outcome: 'completed' }, { lastWords: `${'Work. '.repeat(99)}Which?` }), '“…', 'reply'],
  [ended({ outcome: 'completed' }, { lastWords: 'bcrypt or argon2?' }), 'bcrypt or argon2?', 'reply'],
  [ended({ outcome: 'max-tokens' }), 'hit the output limit', 'continue'],
  [ended({ outcome: 'interrupted' }), 'restart of dsh', 'continue'],
  [ended({ outcome: 'open' }), 'restart of dsh', 'continue'],
  [ended({ outcome: 'error', error: 'HTTP 429', code: 'RATE_LIMIT' }), 'rate limit. HTTP 429', 'retry'],
  [
    ended({ outcome: 'error', error: 'Too long', code: 'CONTEXT_WINDOW_EXCEEDED' }),
    'context is full',
    'hand-over',
  ],
  [ended({ outcome: 'aborted' }, { lastActedAt: -1 }), 'was interrupted', 'continue'],
  [unstarted, 'No room', 'hand-over'],
  [working('ada', 0, repeating(20)), '20 times with no progress (FS_NO_MATCH): edit', 'message'],
  [working('ada', 0, retrying(7)), '7 requests in a row have failed. It hit', 'hand-over'],
])('an owner of three tasks has one item, with its cause and its remedy: %#', (owner, cause, remedy) => {
  const tasks = [1, 2, 3].map((number) => aRunningTask(number, 'ada'));
  expect(teamOf([owner], tasks).attention).toMatchObject([
    {
      taskIds: ['task-1', 'task-2', 'task-3'],
      memberId: 'ada',
      evidence: expect.stringContaining(cause),
      fix: { kind: remedy },
    },
  ]);
});
