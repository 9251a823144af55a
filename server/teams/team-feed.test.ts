import { expect, test, vi } from 'vitest';
import { aRecord, aTask } from '@/e2e/support/teams';
import { KEPT_DELTAS, TeamFeed } from './team-feed';

vi.useFakeTimers();

const types = (updates) => updates.map(({ data }) => data.type);

test('a known id resumes with exactly what was missed, and any other gets a snapshot', () => {
  const feed = new TeamFeed(aRecord());
  const [{ id }] = feed.since();
  for (const title of ['One', 'One', 'Two']) feed.publish(aRecord({ title }));
  const missed = feed.since(id);
  expect(missed.map(({ data }) => data.team.set.title)).toEqual(['One', 'Two']);
  expect(feed.since(missed[1].id)).toEqual([]);
  const [{ id: fromAnotherRun }] = new TeamFeed(aRecord()).since();
  for (const unknown of [fromAnotherRun, `${id}99`, 'nonsense', ''])
    expect(types(feed.since(unknown))).toEqual(['snapshot']);
});

test('a subscriber that stops reading gets a fresh snapshot, and is forgotten when it leaves', async () => {
  const feed = new TeamFeed(aRecord());
  const left = new AbortController();
  const updates = feed.follow(undefined, left.signal);
  await updates.next();
  for (let count = 0; count <= KEPT_DELTAS; count += 1) {
    feed.publish(aRecord({ title: `Title ${count}` }));
    vi.runAllTimers();
  }
  expect((await updates.next()).value.data).toMatchObject({
    type: 'snapshot',
    team: { title: `Title ${KEPT_DELTAS}` },
  });

  const waiting = updates.next();
  expect(feed.subscribers).toBe(1);
  left.abort();
  expect([(await waiting).done, feed.subscribers]).toEqual([true, 0]);
});

test('the id that comes with the record resumes straight after it', () => {
  const feed = new TeamFeed(aRecord());
  feed.publish(aRecord({ title: 'One' }));
  const { id, record } = feed.current();
  feed.publish(aRecord({ title: 'Two' }));
  expect([record.title, ...feed.since(id).map(({ data }) => data.team.set.title)]).toEqual(['One', 'Two']);
});

test('changes that come faster than they are sent share a delta, unless that would hide a revision', async () => {
  const boardAt = (...revisions) =>
    aRecord({ tasks: revisions.map((revision, index) => aTask(index + 1, { revision })) });
  const feed = new TeamFeed(boardAt(1, 1));
  const updates = feed.follow();
  await updates.next();
  for (const board of [boardAt(2, 1), boardAt(3, 1), boardAt(3, 2), boardAt(3, 3)]) feed.publish(board);
  vi.runAllTimers();

  const next = async () =>
    (await updates.next()).value.data.tasks.patches.map(({ id, set }) => `${id}@${set.revision}`);
  expect([await next(), await next(), await next()]).toEqual([
    ['task-1@2'],
    ['task-1@3', 'task-2@2'],
    ['task-2@3'],
  ]);

  feed.publish(boardAt(3, 4));
  expect(feed.since()[0].data.team.tasks[1].revision).toBe(4);
});
