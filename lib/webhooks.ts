/** What the page, the server and `doctor` all need to know of a webhook. */
import { t } from './i18n/translate';

export const WEBHOOK_FORMATS = ['json', 'slack', 'feishu', 'dingtalk'] as const;
export type WebhookFormat = (typeof WEBHOOK_FORMATS)[number];
export const MAX_WEBHOOKS = 10;

export const FAILURE_KINDS = [
  'unreachable',
  'timeout',
  'redirect',
  'gone',
  'rate',
  'signature',
  'keyword',
  'sender',
  'security',
  'refused',
  'unexpected',
] as const;

export interface DeliveryFailure {
  kind: (typeof FAILURE_KINDS)[number];
  /** A status or an error code. It is never a server's own text, which may repeat the address. */
  code?: string;
}

const FORMAT_NAMES = { json: 'JSON', slack: 'Slack', feishu: 'Feishu', dingtalk: 'DingTalk' } as const;

export function describeFormat(format: WebhookFormat): string {
  return format === 'json' || format === 'slack' ? FORMAT_NAMES[format] : t(FORMAT_NAMES[format]);
}

const FAILURE_WORDS = {
  unreachable: 'It cannot be reached. Check the address and the network.',
  timeout: 'It did not answer in time.',
  redirect: 'It redirects, and alerts do not follow. Give the final address.',
  gone: 'It says that it is gone, so alerts to it have stopped until a test gets through.',
  rate: 'It has had too many messages, and asks for a pause.',
  signature: 'It refused the signature. Check the secret and this machine’s clock.',
  keyword: 'It wants a keyword. Add “dsh” to the bot’s keywords.',
  sender: 'It does not allow this machine’s IP address.',
  security:
    'The bot’s security settings refused it. Check the secret, the keyword “dsh” and the allowed IPs.',
  refused: 'It refused the message.',
  unexpected: 'Its answer is not one that this service gives. Check the address and the format.',
} as const satisfies Record<DeliveryFailure['kind'], string>;

export function describeFailure({ kind, code }: DeliveryFailure): string {
  const cause = t(FAILURE_WORDS[kind]);
  return code === undefined ? cause : t('{cause} [{code}]', { cause, code });
}

const LOOPBACK = /^(localhost|127(\.\d+){3}|\[::1\])$/;

/** No answer here repeats the address. */
export function problemWithAddress(address: string): string | undefined {
  const url = URL.canParse(address) ? new URL(address) : undefined;
  if (url?.protocol !== 'https:' && !(url?.protocol === 'http:' && LOOPBACK.test(url.hostname)))
    return t('Enter an address that starts with https://, or with http:// for this machine.');
  return url.username || url.password ? t('The address cannot hold a user name or a password.') : undefined;
}

export const SECRET_PREFIX = 'whsec_';

/** Whether it is written as Standard Webhooks writes a key: in Base64, perhaps after the prefix. */
export function isEncodedSecret(secret: string): boolean {
  return /^(whsec_)?(?=.)([A-Za-z\d+/]{4})*([A-Za-z\d+/]{2}==|[A-Za-z\d+/]{3}=)?$/.test(secret);
}

export function problemWithSecret(format: WebhookFormat, secret = ''): string | undefined {
  return format === 'json' && secret.startsWith(SECRET_PREFIX) && !isEncodedSecret(secret)
    ? t('What follows whsec_ must be Base64.')
    : undefined;
}
