import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test, vi } from 'vitest';
import { folderWith } from '@/e2e/support/hub';
import { aRecord } from '@/e2e/support/teams';
import { Journal } from '@/server/records/journal';
import { perform } from './perform';

const action = {
  kind: 'reassign',
  taskId: 'task-1',
  expectedRevision: 1,
  ownerId: 'ada',
  reason: 'Use sk-0123456789abcdef01234567',
};
const teamReachedBy = (send) => ({
  record: aRecord(),
  lead: { source: { reach: () => ({ link: { state: 'live' }, connection: { send } }) } },
});

test('an action is on disk, as typed and unconfirmed, before it is sent under the same id', async () => {
  const folder = folderWith();
  const journal = new Journal(folder);
  let whileSending;
  const send = vi.fn(async () => {
    whileSending = await journal.entriesOf('lead');
    return { status: 'applied', revision: 2 };
  });
  await perform(journal, teamReachedBy(send), action);
  expect(whileSending).toMatchObject([{ id: send.mock.calls[0][0].id, outcome: { status: 'unconfirmed' } }]);
  expect(await journal.entriesOf('lead')).toMatchObject([{ outcome: { status: 'applied', revision: 2 } }]);
  expect(readFileSync(join(folder, 'journal.jsonl'), 'utf8')).toContain(action.reason);
  expect(send.mock.calls[0][0].command).toEqual(action);
});

test.each([
  { status: 'refused', code: 'DSH_ERROR', message: action.reason },
  { status: 'unconfirmed', cause: action.reason },
])('what dsh quotes in an answer that is $status is masked', async (answer) => {
  const journal = new Journal(folderWith());
  const outcome = await perform(
    journal,
    teamReachedBy(async () => answer),
    action,
  );
  expect(outcome.message ?? outcome.cause).toBe('Use [masked]');
  expect((await journal.entriesOf('lead'))[0].outcome).toEqual(outcome);
});

test('an action that cannot be journalled is not sent', async () => {
  const send = vi.fn();
  const outcome = await perform(
    new Journal(join(folderWith({ file: '' }), 'file')),
    teamReachedBy(send),
    action,
  );
  expect(outcome).toMatchObject({ status: 'refused', code: 'JOURNAL_UNWRITABLE' });
  expect(send).not.toHaveBeenCalled();
});
