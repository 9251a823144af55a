import { expect, test } from 'vitest';
import { folderWith } from '@/e2e/support/hub';
import { Journal } from './journal';

test('a version 1 journal opens whole, and a line torn by a crash costs no other entry', async () => {
  const stored = [
    '{"version":1,"type":"action","id":"a","time":1,"teamId":"t","action":{"kind":"reassign","taskId":"task-1","expectedRevision":1,"ownerId":null}}',
    '{"version":1,"type":"action","id":"b","time":2,"teamId":"other","action":{"kind":"enable-team"}}',
    '{"version":1,"type":"outcome","id":"a","time":3,"outcome":{"status":"applied","revision":2}}',
    '{"version":1,"type":"act',
  ];
  const journal = new Journal(folderWith({ 'journal.jsonl': stored.join('\n') }));
  await journal.begin('t', { kind: 'interrupt', memberId: 'ada' });
  expect(await journal.entriesOf('t')).toMatchObject([
    {
      id: 'a',
      time: 1,
      action: { taskId: 'task-1', ownerId: null },
      outcome: { status: 'applied', revision: 2 },
    },
    { action: { kind: 'interrupt' }, outcome: { status: 'unconfirmed' } },
  ]);
});
