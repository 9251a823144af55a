import { expect, test } from 'vitest';
import { changesOf, folderWith } from '@/e2e/support/hub';
import { DEFAULT_THRESHOLDS } from '@/lib/team/thresholds';
import { Records } from './records';
import { Settings } from './settings';

test('a version 1 file opens, and changes survive a restart', async () => {
  const until = Date.now() + 3_600_000;
  const stored = [
    '{"version":1,"type":"thresholds","thresholds":{"quiet":5}}',
    `{"version":1,"type":"snooze","teamId":"t","key":"a","until":${until}}`,
  ];
  const folder = folderWith({ 'settings.jsonl': stored.join('\n') });
  const settings = await new Settings(folder).load();
  expect(settings.snoozesOf('t')).toEqual([{ key: 'a', until }]);
  await settings.setThresholds({ stopped: 0 });
  await settings.snooze('t', 'a', 0);
  await settings.snooze('t', 'b', until);

  const restarted = await new Settings(folder).load();
  expect(restarted.thresholds).toEqual({ ...DEFAULT_THRESHOLDS, quiet: 5, stopped: 0 });
  expect(restarted.snoozesOf('t')).toEqual([{ key: 'b', until }]);
});

test('two dashboards on one folder agree, and the later change wins in both', async () => {
  const folder = folderWith();
  const [first, second] = [await new Records(folder).load(), await new Records(folder).load()];
  await first.settings.setThresholds({ quiet: 5, stopped: 1 });
  await second.settings.setThresholds({ quiet: 7 });
  const changes = changesOf(first);
  await first.refresh();
  await first.refresh();
  expect(changes).toEqual([{ topics: ['board', 'audit'] }]);
  const agreed = { ...DEFAULT_THRESHOLDS, quiet: 7, stopped: 1 };
  expect([first.settings.thresholds, second.settings.thresholds]).toEqual([agreed, agreed]);
});

test('a verdict from one dashboard reaches the other, once and in the file’s order', async () => {
  const folder = folderWith();
  const [first, second] = [await new Records(folder).load(), await new Records(folder).load()];
  const given = { taskId: 'task-1', revision: 3, decision: 'accepted', reviewer: 'A', note: '' };
  const add = async (records) => (await records.verdicts.add('t', { verdicts: [given] })).verdicts[0];
  const verdicts = [await add(first), await add(second)];
  const changes = changesOf(first);
  await first.refresh();
  expect(changes).toEqual([{ teamId: 't', topics: ['board', 'audit'] }]);
  expect([first, second].map((records) => records.verdicts.of('t').verdicts)).toEqual([verdicts, verdicts]);
});
