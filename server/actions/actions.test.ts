/** The write path, with a stand-in for the bridge that can be held up. */
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test, vi } from 'vitest';
import { folderWith, hubOn } from '@/e2e/support/hub';
import { logText, taskRow, writeFiles } from '@/e2e/support/logs';
import { A_PERSON } from '@/lib/team/actions';
import { Journal } from '@/server/records/journal';
import { Actions } from './actions';

const message = (text) => ({ kind: 'message', memberId: 'ada', text });
const SECRET = 'Use sk-0123456789abcdef01234567';

async function setUp(answer = async () => ({ status: 'applied' }), dataDir = folderWith()) {
  const logs = ['lead', 'other'].map((id) => [
    `sessions/--a--/${id}/session.v4.jsonl`,
    logText({ id }, [taskRow(id, 1)]),
  ]);
  const home = folderWith(Object.fromEntries(logs));
  const hub = await hubOn([home]);
  const send = vi.fn(answer);
  hub.assemble('lead').lead.source.reach = () => ({ contact: { state: 'live' }, connection: { send } });
  const journal = new Journal(dataDir);
  const actions = new Actions(hub, journal);
  const submit = (steps, { teamId = 'lead', ...asker } = {}) =>
    actions.submit(hub.assemble(teamId), { actor: A_PERSON, ...asker }, steps);
  const perform = (action, options) => submit((turn) => turn.perform(action), options);
  const sent = () => send.mock.calls.map(([{ command }]) => command.text);
  return { home, dataDir, journal, send, sent, submit, perform };
}

test('an action is on disk, as typed and unconfirmed, before it is sent under the same id', async () => {
  let whileSending;
  const { journal, dataDir, send, perform } = await setUp(async () => {
    whileSending = await journal.entriesOf('lead');
    return { status: 'applied', revision: 2 };
  });
  const actor = { kind: 'standing-order' };
  await perform(message(SECRET), { actor });
  expect(whileSending).toMatchObject([{ id: send.mock.calls[0][0].id, outcome: { status: 'unconfirmed' } }]);
  expect(await journal.entriesOf('lead')).toMatchObject([
    { actor, outcome: { status: 'applied', revision: 2 } },
  ]);
  expect(readFileSync(join(dataDir, 'journal.jsonl'), 'utf8')).toContain(SECRET);
  expect(send.mock.calls[0][0].command).toEqual(message(SECRET));
});

test.each([
  { status: 'refused', code: 'DSH_ERROR', message: SECRET },
  { status: 'unconfirmed', cause: SECRET },
])('what dsh quotes in an answer that is $status is masked', async (answer) => {
  const { journal, perform } = await setUp(async () => answer);
  const outcome = await perform(message('Hello'));
  expect(outcome.message ?? outcome.cause).toBe('Use [masked]');
  expect((await journal.entriesOf('lead'))[0].outcome).toEqual(outcome);
});

test('an action that cannot be journalled is not sent', async () => {
  const { send, perform } = await setUp(undefined, join(folderWith({ file: '' }), 'file'));
  expect(await perform(message('Hello'))).toMatchObject({ status: 'refused', code: 'JOURNAL_UNWRITABLE' });
  expect(send).not.toHaveBeenCalled();
});

test('a request waits for every step of the one before, even if that fails, and for no other Team', async () => {
  const { sent, submit, perform } = await setUp();
  const first = submit(async (turn) => {
    await turn.perform(message('first'));
    await perform(message('elsewhere'), { teamId: 'other' });
    await turn.perform(message('first again'));
    throw new Error('Broken');
  });
  await Promise.all([expect(first).rejects.toThrow('Broken'), perform(message('second'))]);
  expect(sent()).toEqual(['first', 'elsewhere', 'first again', 'second']);
});

test('a request acts once for its id and content, and every time without an id', async () => {
  const { sent, perform } = await setUp(async ({ id }) => ({ status: 'applied', messageId: id }));
  const [first, repeat] = await Promise.all([1, 2].map(() => perform(message('a'), { requestId: '1' })));
  expect([repeat, sent()]).toEqual([first, ['a']]);
  await perform(message('b'), { requestId: '1' });
  for (const requestId of ['2', undefined, undefined]) await perform(message('a'), { requestId });
  expect(sent()).toEqual(['a', 'b', 'a', 'a', 'a']);
});

test.each([
  ['applied', []],
  ['unconfirmed', []],
  ['refused', ['a']],
])('after a restart, a request that was %s sends %j', async (status, expected) => {
  const before = await setUp(async () => ({ status, code: 'ANY', message: '' }));
  await before.perform(message('a'), { requestId: '1' });
  const after = await setUp(undefined, before.dataDir);
  await after.perform(message('a'), { requestId: '1' });
  expect(after.sent()).toEqual(expected);
});

test('an archived Team is refused at once, and acts again as soon as it is unarchived', async () => {
  const { home, sent, perform } = await setUp();
  const archive = (...archivedSessionIds) =>
    writeFiles(home, { 'storages/workspace.json': JSON.stringify({ global: { archivedSessionIds } }) });
  archive('lead');
  expect(await perform(message('lost'))).toMatchObject({ status: 'refused', code: 'TEAM_ARCHIVED' });
  await perform({ kind: 'note', sessionId: 'other', text: 'next door' });
  archive('other');
  await perform({ kind: 'note', sessionId: 'other', text: 'lost' });
  await perform(message('back'));
  expect(sent()).toEqual(['next door', 'back']);
});
