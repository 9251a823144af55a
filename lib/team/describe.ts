/** States in words, shared by the pages and the CLI. */
import { perLocale } from '@/lib/i18n/locale';
import { t } from '@/lib/i18n/translate';
import type { ModelChoice, Receipt, Tokens } from '@/lib/session/events';
import { failureOf } from './members';
import type { Fix, Contact, Member } from './model';

export interface Activity {
  label: string;
  tone: 'working' | 'resting' | 'failed' | 'unknown';
}

/** Without the bridge, the log says only how the last turn stood. An open turn does not prove a running agent. */
const LAST_TURN_WORDS = {
  open: 'Last seen mid-turn',
  completed: 'Turn ended',
  aborted: 'Turn interrupted',
  interrupted: 'Turn cut short',
} as const;

export function describeActivity(member: Member): Activity {
  if (failureOf(member) !== undefined) return { label: t('Failed'), tone: 'failed' };
  switch (member.status) {
    case 'running':
      return member.waiting
        ? { label: t('Waiting for you'), tone: 'resting' }
        : { label: member.tool ?? t('Working'), tone: 'working' };
    case 'provisioning':
      return { label: t('Starting'), tone: 'resting' };
    case 'idle':
    case 'inactive':
      return { label: t('Idle'), tone: 'resting' };
    default:
      return { label: describeLastTurn(member.lastTurn?.outcome), tone: 'unknown' };
  }
}

function describeLastTurn(outcome: string | undefined): string {
  if (outcome === undefined) return t('Status unknown');
  return Object.hasOwn(LAST_TURN_WORDS, outcome)
    ? t(LAST_TURN_WORDS[outcome as keyof typeof LAST_TURN_WORDS])
    : t('Turn ended: {outcome}', { outcome });
}

const CONTACT_WORDS = {
  live: { label: 'Live', meaning: 'Connected to the dsh that runs this Team.' },
  'lead-not-loaded': { label: 'Logs only', meaning: 'dsh is running, but this Team’s Lead is not loaded.' },
  'no-bridge': { label: 'Logs only', meaning: 'Following the logs. No running dsh is connected.' },
  'bridge-incompatible': {
    label: 'Logs only',
    meaning: 'Following the logs. The bridge is of another version.',
  },
  'no-team-service': { label: 'Read-only', meaning: 'Connected to dsh, where Agent Teams is switched off.' },
  'unknown-team-service': {
    label: 'Read-only',
    meaning: 'Connected to a dsh whose Team service is not known.',
  },
  copy: { label: 'Recorded', meaning: 'Opened from a copy of the logs.' },
} as const;

export function describeContact(contact: Contact): { label: string; meaning: string } {
  const { label, meaning } = CONTACT_WORDS[contact.state];
  return { label: t(label), meaning: t(meaning) };
}

export function describeFix(fix: Fix): string {
  if (fix.kind === 'answer') return t('Open dsh Web');
  if (fix.kind === 'interrupt') return t('Interrupt');
  if (fix.kind === 'review') return t('Review');
  if (fix.kind === 'send-back') return t('Send {task} back', { task: fix.taskId });
  return fix.kind === 'tell'
    ? t('Tell the owner')
    : t(fix.kind === 'open' ? 'Open {task}' : 'Assign {task}', { task: fix.taskId });
}

const UNITS = [
  ['year', 365 * 86_400],
  ['month', 30 * 86_400],
  ['day', 86_400],
  ['hour', 3600],
  ['minute', 60],
] as const;
const relative = perLocale((tag) => new Intl.RelativeTimeFormat(tag, { style: 'narrow' }));

export function describeAge(time: number, now: number): string {
  const seconds = (now - time) / 1000;
  const [unit, length] = UNITS.find(([, size]) => seconds >= size) ?? [];
  return unit && length ? relative().format(-Math.floor(seconds / length), unit) : t('just now');
}

export function describeModel({ model, reasoningEffort }: ModelChoice): string {
  if (!reasoningEffort) return model ?? '';
  return model
    ? t('{model}, {effort} effort', { model, effort: reasoningEffort })
    : t('{effort} effort', { effort: reasoningEffort });
}

const compact = perLocale((tag) => new Intl.NumberFormat(tag, { notation: 'compact' }));

export function describeTokens({ input, cached, output }: Tokens): string {
  return t('{count} tok', { count: compact().format(input + cached + output) });
}

const RECEIPT_WORDS = {
  queued: 'Queued',
  'in-inbox': 'In the inbox',
  'taken-up': 'Taken up',
  discarded: 'Discarded',
} as const;

export function describeReceipt(receipt: Receipt): string {
  return t(RECEIPT_WORDS[receipt]);
}

/** The server's title for a session that has none. */
export const UNTITLED = 'Untitled session';

export function describeTitle(title: string): string {
  return title === UNTITLED ? t(UNTITLED) : title;
}
