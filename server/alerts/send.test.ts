/** Each format against a loopback server that checks it as the service's documentation says. */
import { createHmac } from 'node:crypto';
import { Webhook } from 'standardwebhooks';
import { expect, onTestFinished, test } from 'vitest';
import { HOOK_TOKEN, startReceiver } from '@/e2e/support/receiver';
import { WEBHOOK_FORMATS } from '@/lib/webhooks';
import { alertOf } from './alert';
import { send } from './send';
import { SERVICES, thoseThatFit } from './services';

const ORIGIN = 'http://localhost:3081';
const anAlert = (fields = {}, title = 'Billing') =>
  alertOf(
    { id: 'lead', title },
    {
      key: 'k',
      kind: 'owner-stopped',
      message: 'ada has stopped',
      evidence: 'rm -rf build',
      since: 0,
      taskIds: ['task-1'],
      ...fields,
    } as never,
    ORIGIN,
  );

async function sendTo(
  format,
  answer,
  { secret = undefined as string, alerts = [anAlert()], timeoutMs = 20_000 } = {},
) {
  const receiver = await startReceiver(answer);
  onTestFinished(receiver.close);
  const url = `${receiver.url}?access_token=abc`;
  const webhook = { id: 'w', url, format, secret, addedAt: 0, locale: 'en' as const, origin: ORIGIN };
  const outcome = await send({ id: 'msg_1', alerts }, webhook, timeoutMs);
  return { outcome, request: receiver.received[0], receiver, webhook };
}
const says =
  (body, status = 200, headers = {}) =>
  (response) =>
    response.writeHead(status, headers).end(typeof body === 'string' ? body : JSON.stringify(body));

test.each([
  ['whsec_c2VjcmV0LWtleS1mb3ItdGVzdHM=', 'secret-key-for-tests'],
  ['a plain phrase', 'a plain phrase'],
])('JSON is signed as Standard Webhooks with %s', async (secret, key) => {
  const { outcome, request } = await sendTo('json', says('', 204), { secret });
  expect(outcome).toEqual({});
  const signed = `msg_1.${request.headers['webhook-timestamp']}.${request.body}`;
  expect(request.headers['webhook-signature']).toBe(
    `v1,${createHmac('sha256', key).update(signed).digest('base64')}`,
  );
  expect(new Webhook(key, { format: 'raw' }).verify(request.body, request.headers)).toMatchObject({
    type: 'attention.raised',
    data: {
      alerts: [{ team: 'Billing', message: 'ada has stopped', url: `${ORIGIN}/teams/lead?task=task-1` }],
    },
  });
});

test('Feishu is signed in the body, in seconds, and DingTalk in the address, in milliseconds', async () => {
  const feishu = await sendTo('feishu', says({ code: 0 }), { secret: 'key' });
  const { timestamp, sign, msg_type } = JSON.parse(feishu.request.body);
  expect([feishu.outcome, msg_type]).toEqual([{}, 'text']);
  expect(Math.abs(timestamp - Date.now() / 1000)).toBeLessThan(3600);
  expect(sign).toBe(createHmac('sha256', `${timestamp}\nkey`).digest('base64'));

  const dingtalk = await sendTo('dingtalk', says({ errcode: 0 }), { secret: 'SECkey' });
  const query = Object.fromEntries(dingtalk.request.url.searchParams);
  expect([dingtalk.outcome, query.access_token]).toEqual([{}, 'abc']);
  expect(Math.abs(Number(query.timestamp) - Date.now())).toBeLessThan(3_600_000);
  expect(query.sign).toBe(
    createHmac('sha256', 'SECkey').update(`${query.timestamp}\nSECkey`).digest('base64'),
  );
});

test.each([
  ['feishu', says({ code: 19021, msg: HOOK_TOKEN }), { kind: 'signature', code: '19021' }, undefined],
  ['feishu', says({ code: 11232 }), { kind: 'rate', code: '11232' }, 60_000],
  ['feishu', says({ code: 9499 }, 400), { kind: 'refused', code: '9499' }, undefined],
  ['feishu', says('<html>'), { kind: 'unexpected' }, undefined],
  ['dingtalk', says({ errcode: 310000 }), { kind: 'security', code: '310000' }, undefined],
  ['dingtalk', says({ errcode: 410100 }), { kind: 'rate', code: '410100' }, 600_000],
  ['slack', says('ok'), undefined, undefined],
  ['slack', says('no_service', 404), { kind: 'refused', code: 'no_service' }, undefined],
  ['slack', says('', 429, { 'retry-after': '30' }), { kind: 'rate', code: 'HTTP 429' }, 30_000],
  ['slack', says(HOOK_TOKEN, 500), { kind: 'refused', code: 'HTTP 500' }, undefined],
  [
    'json',
    says('', 503, { 'retry-after': 'Fri, 01 Jan 2100 00:00:00 GMT' }),
    { kind: 'refused', code: 'HTTP 503' },
    3_600_000,
  ],
  ['json', says('', 307, { location: '/elsewhere' }), { kind: 'redirect', code: 'HTTP 307' }, undefined],
])('an answer from %s is understood (%#)', async (format, answer, failure, pauseMs) => {
  const { outcome, receiver } = await sendTo(format, answer);
  expect(outcome).toEqual({ failure, pauseMs });
  expect(receiver.received).toHaveLength(1);
});

test('silence and a cut connection are failures that do not name the address', async () => {
  expect((await sendTo('json', () => {}, { timeoutMs: 50 })).outcome).toEqual({
    failure: { kind: 'timeout' },
  });
  expect((await sendTo('json', (response) => response.destroy())).outcome).toEqual({
    failure: { kind: 'unreachable', code: expect.stringMatching(/^[A-Z_]+$/) },
  });
});

test.each(WEBHOOK_FORMATS)('%s carries no mention, secret or evidence', async (format) => {
  const words = '<!channel> @all <at user_id="all">x</at>\n[a](b) password=Zx81kQpw7Lm2';
  const { request } = await sendTo(format, says('ok'), { alerts: [anAlert({ message: words }, words)] });
  expect(request.body).toContain('channel');
  expect(request.body).not.toMatch(/@|<!|<at|\]\(|Zx81kQ|rm -rf/);
});

test.each(WEBHOOK_FORMATS)('a burst is cut to the size that %s takes', (format) => {
  const alerts = Array.from({ length: 60 }, () => anAlert({ message: '长'.repeat(5000) }, '&'.repeat(5000)));
  const to = { url: ORIGIN, format, secret: 'key' };
  const fitting = thoseThatFit({ id: 'm', alerts }, to);
  const { body } = SERVICES[format].write({ id: 'm', alerts: fitting }, to, new Date());
  expect(fitting.length).toBeGreaterThan(1);
  expect(Buffer.byteLength(body)).toBeLessThanOrEqual(format === 'slack' ? 4000 : 20_000);
});

test('an item with no task links to its member, or to the Team', () => {
  expect(anAlert({ taskIds: [], memberId: 'a b' }).url).toBe(`${ORIGIN}/teams/lead?member=a+b`);
  expect(anAlert({ taskIds: [] }).url).toBe(`${ORIGIN}/teams/lead`);
});
