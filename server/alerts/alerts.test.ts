/** When alerts are sent and when they are not, on real logs and records. The tests move the clock themselves. */
import { chmodSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeEach, expect, onTestFinished, test, vi } from 'vitest';
import { callersOn } from '@/e2e/support/callers';
import { folderWith, hubOn } from '@/e2e/support/hub';
import { logText, memberRow, taskRow } from '@/e2e/support/logs';
import { HOOK_TOKEN, startReceiver } from '@/e2e/support/receiver';
import { Records } from '@/server/records/records';
import { destinationSchema } from '@/server/records/webhooks';
import { checkAlerts } from '@/server/setup/check-alerts';
import { specOfPath } from '@/server/sources/source-spec';
import { TeamListing } from '@/server/teams/team-listing';
import { Alerts } from './alerts';

vi.mock('@/server/repeat', () => ({ repeat() {} }));

const [SECOND, HOUR] = [1000, 3_600_000];
beforeEach(() => {
  // Just after the times in the logs.
  vi.useFakeTimers({ toFake: ['Date'], now: 5 * SECOND });
  return () => vi.useRealTimers();
});

/** A Team whose teammate has failed while holding a task. */
const stalled = (id) =>
  folderWith({
    [`sessions/--app--/${id}/session.v4.jsonl`]: logText({ id }, [
      memberRow(id, `${id}-ada`, 'ada', { phase: 'failed', error: 'cat /etc/private' }),
      taskRow(id, 1, { status: 'in_progress', ownerId: `${id}-ada` }),
    ]),
  });

async function dashboard(dataDir, paths = []) {
  const records = await new Records(dataDir).load();
  const hub = await hubOn(paths, { records });
  const listing = new TeamListing(hub);
  const alerts = new Alerts(hub, listing, records);
  async function look() {
    listing.current();
    await alerts.look();
    await alerts.idle(HOUR);
  }
  /** Looks now, and again after each of these numbers of seconds. */
  async function after(...seconds) {
    await look();
    for (const step of seconds) {
      vi.setSystemTime(Date.now() + step * SECOND);
      await look();
    }
  }
  const open = async (path, fields = {}) => hub.add({ ...(await specOfPath(path)), ...fields });
  const snooze = (teamId, until) =>
    records.settings.snooze(teamId, listing.attentionOf(teamId)[0].key, until);
  return { alerts, listing, look, after, open, snooze };
}

async function setUp({ paths = [], locale = 'en' as 'en' | 'zh' } = {}) {
  const dataDir = folderWith();
  const receiver = await startReceiver();
  onTestFinished(receiver.close);
  const first = await dashboard(dataDir, paths);
  await first.alerts.set([{ url: receiver.url, format: 'json' }], {
    locale,
    origin: 'http://localhost:1234',
  });
  const sent = () =>
    receiver.received.map(({ body }) => JSON.parse(body).data.alerts.map(({ teamId }) => teamId));
  const ids = () => receiver.received.map(({ headers }) => headers['webhook-id']);
  const answerWith = (status, headers = {}) =>
    (receiver.answer = (response) => response.writeHead(status, headers).end());
  return { ...first, dataDir, receiver, sent, ids, answerWith };
}

test('a burst is one message in the Lead’s language, without what already stood, and a restart adds nothing', async () => {
  const paths = ['before', 'a', 'b'].map(stalled);
  const { dataDir, receiver, open, after, sent } = await setUp({ paths: [paths[0]], locale: 'zh' });
  await open(paths[1]);
  await after(2);
  await open(paths[2]);
  await after(9);
  expect(sent()).toEqual([]);
  await after(1, 60);
  expect(sent()).toEqual([['a', 'b']]);
  expect(receiver.received[0].body).toContain('ada 持有 task-1 时运行失败');
  expect(receiver.received[0].body).not.toContain('private');
  await (await dashboard(dataDir, paths)).after(60, 60);
  expect(sent()).toHaveLength(1);
});

test('what arose while no dashboard ran is sent once, by two that share the folder', async () => {
  const { dataDir, sent } = await setUp();
  const paths = [stalled('a')];
  vi.setSystemTime(HOUR);
  const both = [await dashboard(dataDir, paths), await dashboard(dataDir, paths)];
  for (const step of [0, 10, 60]) {
    vi.setSystemTime(Date.now() + step * SECOND);
    await Promise.all(both.map(({ look }) => look()));
  }
  expect(sent()).toEqual([['a']]);
});

test('a Team that was still before the webhook was added, and a dropped one, raise nothing', async () => {
  const dropped = await setUp();
  await dropped.open(stalled('a'), { dropped: true });
  await dropped.after(60);
  vi.setSystemTime(HOUR);
  const old = await setUp();
  await old.open(stalled('a'));
  await old.after(60);
  for (const { listing, sent } of [dropped, old])
    expect([listing.attentionOf('a').length, sent()]).toEqual([1, []]);
});

test('an item that goes and comes back has to last again, and a snoozed one waits', async () => {
  const { open, after, snooze, sent } = await setUp();
  await open(stalled('a'));
  await after(9);
  await snooze('a', Date.now() + 30 * SECOND);
  await after(20, 11, 9);
  expect(sent()).toEqual([]);
  await after(1);
  expect(sent()).toEqual([['a']]);
});

test('a failure backs off across a restart, keeps its id, and leaves out what was snoozed', async () => {
  const paths = ['a', 'b'].map(stalled);
  const { dataDir, alerts, open, after, sent, ids, answerWith } = await setUp();
  answerWith(500);
  for (const path of paths) await open(path);
  await after(10, 4, 1, 9, 1);
  expect(sent()).toHaveLength(3);
  expect((await alerts.status()).webhooks).toMatchObject([{ failure: { code: 'HTTP 500' } }]);
  expect(await checkAlerts(dataDir)).toMatchObject([
    { status: 'failed', message: expect.stringContaining('HTTP 500') },
  ]);

  answerWith(200);
  const next = await dashboard(dataDir, paths);
  await next.after(19);
  expect(sent()).toHaveLength(3);
  await next.snooze('a', HOUR);
  await next.after(1, 600);
  expect(sent().slice(2)).toEqual([['a', 'b'], ['b']]);
  expect(new Set(ids()).size).toBe(1);
  expect(await checkAlerts(dataDir)).toMatchObject([{ status: 'ok' }]);
});

test('a kill before the outcome is stored leads to one more try, with the same id', async () => {
  const paths = [stalled('a')];
  const { dataDir, open, after, ids } = await setUp();
  await open(paths[0]);
  await after(10);
  const file = join(dataDir, 'alerts.jsonl');
  writeFileSync(file, readFileSync(file, 'utf8').slice(0, -20));
  const next = await dashboard(dataDir, paths);
  await next.after(20);
  expect(ids()).toHaveLength(1);
  await next.after(5, 600);
  expect(ids()).toEqual([ids()[0], ids()[0]]);
});

test('Retry-After holds back every message, and 410 stops them until a test gets through', async () => {
  const { alerts, open, after, sent, answerWith } = await setUp();
  const [{ id }] = (await alerts.status()).webhooks;
  answerWith(429, { 'retry-after': '120' });
  await open(stalled('a'));
  await after(10, 119);
  expect(await alerts.test(id)).toMatchObject({ failure: { kind: 'rate' } });
  expect(sent()).toHaveLength(1);
  answerWith(410);
  await after(1, 600);
  expect(sent()).toHaveLength(2);
  answerWith(200);
  expect(await alerts.test(id)).toEqual({});
  await after(2);
  expect(sent().slice(2)).toEqual([[], ['a']]);
});

test('a message that is refused holds up no other, and stays shown as a failure', async () => {
  const { alerts, receiver, open, after, sent } = await setUp();
  receiver.answer = (response, { body }) => response.writeHead(body.includes('"bad"') ? 400 : 200).end();
  await open(stalled('bad'));
  await after(10, 5, 10);
  await open(stalled('good'));
  await after(10);
  expect(sent().at(-1)).toEqual(['good']);
  expect((await alerts.status()).webhooks).toMatchObject([{ failure: { code: 'HTTP 400' } }]);
});

test('only the Lead has webhooks, and their address stays in one private file', async () => {
  const dataDir = folderWith();
  const records = new Records(dataDir);
  const { lead, reviewer, guest } = await callersOn(stalled('lead'), records);
  const receiver = await startReceiver((response, { url }) => response.writeHead(500).end(url.href));
  onTestFinished(receiver.close);
  expect([await lead.alerts.get(), await checkAlerts(dataDir)]).toEqual([{ webhooks: [] }, []]);

  const webhooks = [{ url: receiver.url, format: 'feishu' as const, secret: HOOK_TOKEN }];
  const [{ id }] = (await lead.alerts.setWebhooks({ webhooks })).webhooks;
  expect((await lead.alerts.setWebhooks({ webhooks: [{ id }, ...webhooks] })).webhooks).toMatchObject([
    { id },
  ]);
  for (const { alerts } of [reviewer, guest])
    for (const call of [
      () => alerts.get(),
      () => alerts.test({ id }),
      () => alerts.setWebhooks({ webhooks: [] }),
    ])
      await expect(call()).rejects.toMatchObject({ code: 'FORBIDDEN' });

  const shown = [await lead.alerts.test({ id }), await lead.alerts.get(), await checkAlerts(dataDir)];
  expect(shown[0]).toMatchObject({ delivered: false });
  expect(JSON.stringify(shown) + readFileSync(join(dataDir, 'alerts.jsonl'))).not.toContain(HOOK_TOKEN);
  const file = join(dataDir, 'webhooks.json');
  const modes = [statSync(file).mode & 0o777];
  chmodSync(file, 0o644);
  await records.webhooks.keepPrivate();
  if (process.platform !== 'win32') expect([...modes, statSync(file).mode & 0o777]).toEqual([0o600, 0o600]);
  await lead.alerts.setWebhooks({ webhooks: [] });
  expect(readFileSync(file, 'utf8')).not.toContain(HOOK_TOKEN);

  writeFileSync(file, '{"version":2}');
  expect((await lead.alerts.get()).problem.message).toContain('later version');
  expect(await checkAlerts(dataDir)).toMatchObject([{ status: 'failed' }]);
});

test.each([
  [{ url: `ftp://127.0.0.1/${HOOK_TOKEN}` }, 'https://'],
  [{ url: `http://example.invalid/${HOOK_TOKEN}` }, 'https://'],
  [{ url: `https://me:${HOOK_TOKEN}@127.0.0.1/` }, 'password'],
  [{ url: 'https://127.0.0.1/', secret: `whsec_${HOOK_TOKEN}!` }, 'Base64'],
])('%j is refused without being repeated', (fields, cause) => {
  const { error } = destinationSchema.safeParse({ format: 'json', ...fields });
  expect(error.issues).toMatchObject([{ message: expect.stringContaining(cause) }]);
  expect(error.message).not.toContain(HOOK_TOKEN);
});

test('a Team that finishes is announced once, and one that finished long ago is not', async () => {
  const finished = (id) =>
    folderWith({
      [`sessions/--app--/${id}/session.v4.jsonl`]: logText({ id }, [
        taskRow(id, 1, { status: 'completed', ownerId: id }),
        ['turn/end', { reason: { kind: 'completed' } }],
      ]),
    });
  const { open, after, receiver } = await setUp();
  await open(finished('new'));
  await after(20, 20);
  vi.setSystemTime(13 * HOUR);
  await open(finished('old'));
  await after(20, 20);
  expect(receiver.received.flatMap(({ body }) => JSON.parse(body).data.alerts)).toMatchObject([
    { teamId: 'new', kind: 'finished', message: 'Finished, and ready for review' },
  ]);
});
