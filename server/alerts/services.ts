/** How each service wants a message written and signed, and how it says no. */
import { createHmac } from 'node:crypto';
import { Webhook as Signer } from 'standardwebhooks';
import * as z from 'zod';
import { t } from '@/lib/i18n/translate';
import { isEncodedSecret, type DeliveryFailure, type WebhookFormat } from '@/lib/webhooks';
import { parseJson } from '@/server/parse-json';
import type { Outcome } from '@/server/records/deliveries';
import type { Destination } from '@/server/records/webhooks';
import type { Alert } from './alert';

/** One with no alerts is a test. */
export interface Message {
  id: string;
  alerts: Alert[];
}

export interface Post {
  url: string;
  body: string;
  headers?: Record<string, string>;
}

interface Service {
  maxBytes: number;
  /** The least time between two messages. */
  gapMs: number;
  write: (message: Message, to: Destination, now: Date) => Post;
  /** What the body of an answer says, or nothing if that is not in this service's shape. */
  read: (body: string) => Outcome | undefined;
}

const json: Service = {
  // The size that Standard Webhooks recommends.
  maxBytes: 20_000,
  gapMs: 1000,
  write(message, { url, secret }, now) {
    const body = JSON.stringify({
      type: message.alerts.length > 0 ? 'attention.raised' : 'webhook.test',
      timestamp: now.toISOString(),
      data: { version: 1, text: textOf(message), alerts: message.alerts },
    });
    const headers = { 'webhook-id': message.id, 'webhook-timestamp': secondsOf(now) };
    if (!secret) return { url, body, headers };
    const signer = isEncodedSecret(secret)
      ? new Signer(secret)
      : new Signer(Buffer.from(secret), { format: 'raw' });
    return { url, body, headers: { ...headers, 'webhook-signature': signer.sign(message.id, now, body) } };
  },
  read: () => ({}),
};

const SLACK_ERRORS = new Set([
  'action_prohibited',
  'channel_is_archived',
  'channel_not_found',
  'invalid_payload',
  'invalid_token',
  'no_active_hooks',
  'no_service',
  'no_team',
  'no_text',
  'posting_to_general_channel_denied',
  'team_disabled',
]);

const slack: Service = {
  // Slack advises 4,000 characters at most, and allows one message a second.
  maxBytes: 4000,
  gapMs: 1100,
  write(message, { url }) {
    const text = textOf(message, (link) => `<${link}>`).replaceAll('&', '&amp;');
    return { url, body: JSON.stringify({ text, unfurl_links: false, unfurl_media: false }) };
  },
  read(body) {
    const word = body.trim();
    if (word === 'ok') return {};
    return SLACK_ERRORS.has(word) ? { failure: { kind: 'refused', code: word } } : undefined;
  },
};

type Kinds = Record<number, DeliveryFailure['kind']>;
const FEISHU_ERRORS: Kinds = { 11232: 'rate', 19021: 'signature', 19022: 'sender', 19024: 'keyword' };
const feishuAnswer = z.object({ code: z.int().optional(), StatusCode: z.int().optional() });

const feishu: Service = {
  // A bot takes 20 KB, 5 times a second and 100 times a minute.
  maxBytes: 20_000,
  gapMs: 1000,
  write(message, { url, secret }, now) {
    const timestamp = secondsOf(now);
    // Feishu's key is the timestamp with the secret, and what it signs is empty.
    const signed = secret ? { timestamp, sign: hmac(`${timestamp}\n${secret}`, '') } : {};
    return { url, body: JSON.stringify({ ...signed, msg_type: 'text', content: { text: textOf(message) } }) };
  },
  read(body) {
    const answer = parseJson(body, feishuAnswer);
    return outcomeOf(answer?.code ?? answer?.StatusCode, FEISHU_ERRORS, 60_000);
  },
};

const DINGTALK_ERRORS: Kinds = { 130101: 'rate', 410100: 'rate', 310000: 'security' };
const dingtalkAnswer = z.object({
  errcode: z.union([
    z.int(),
    z
      .string()
      .regex(/^-?\d{1,9}$/)
      .transform(Number),
  ]),
});

const dingtalk: Service = {
  // A robot takes 20,000 bytes. Over 20 messages in a minute, it is shut out for ten minutes.
  maxBytes: 20_000,
  gapMs: 3500,
  write(message, { url, secret }, now) {
    const address = new URL(url);
    if (secret) {
      address.searchParams.set('timestamp', String(now.getTime()));
      address.searchParams.set('sign', hmac(secret, `${now.getTime()}\n${secret}`));
    }
    const body = { msgtype: 'text', text: { content: textOf(message) }, at: { isAtAll: false } };
    return { url: address.href, body: JSON.stringify(body) };
  },
  read: (body) => outcomeOf(parseJson(body, dingtalkAnswer)?.errcode, DINGTALK_ERRORS, 600_000),
};

export const SERVICES: Record<WebhookFormat, Service> = { json, slack, feishu, dingtalk };

/** As many of the first alerts as one message holds, and at least one. */
export function thoseThatFit(message: Message, to: Destination): Alert[] {
  const { write, maxBytes } = SERVICES[to.format];
  const firstOver = message.alerts.findIndex((_, at) => {
    const { body } = write({ ...message, alerts: message.alerts.slice(0, at + 1) }, to, new Date());
    return Buffer.byteLength(body) > maxBytes;
  });
  return firstOver < 0 ? message.alerts : message.alerts.slice(0, Math.max(1, firstOver));
}

/** It always holds "dsh", for a bot that accepts only messages with a keyword. */
function textOf({ alerts }: Message, link = (url: string): string => url): string {
  if (alerts.length === 0) return t('dsh Team dashboard: this is a test. Alerts will arrive here.');
  const heading = t('dsh Team dashboard: {count, plural, one {# alert} other {# alerts}}', {
    count: alerts.length,
  });
  const entries = alerts.map(({ team, message, url }) => `${team} · ${message}\n${link(url)}`);
  return [heading, ...entries].join('\n\n');
}

function outcomeOf(code: number | undefined, kinds: Kinds, pauseMs: number): Outcome | undefined {
  if (code === undefined) return undefined;
  if (code === 0) return {};
  const kind = kinds[code] ?? 'refused';
  return { failure: { kind, code: String(code) }, pauseMs: kind === 'rate' ? pauseMs : undefined };
}

function secondsOf(time: Date): string {
  return String(Math.floor(time.getTime() / 1000));
}

function hmac(key: string, text: string): string {
  return createHmac('sha256', key).update(text).digest('base64');
}
