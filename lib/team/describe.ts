/** States in words, shared by the pages and the CLI. */
import { t } from '@/lib/i18n/translate';
import type { ModelChoice, Receipt, Tokens } from './events';
import { failureOf } from './members';
import type { Fix, Link, LinkState, Member } from './model';

export interface Activity {
  label: string;
  tone: 'working' | 'resting' | 'failed' | 'unknown';
}

/** Without the bridge, the log says only how the last turn stood. An open turn does not prove a running agent. */
const LAST_TURN_WORDS = new Map([
  ['open', 'Last seen mid-turn'],
  ['completed', 'Turn ended'],
  ['aborted', 'Turn interrupted'],
  ['interrupted', 'Turn cut short'],
]);

export function describeActivity(member: Member): Activity {
  if (failureOf(member) !== undefined) return { label: 'Failed', tone: 'failed' };
  switch (member.status) {
    case 'running':
      return member.waiting
        ? { label: 'Waiting for you', tone: 'resting' }
        : { label: member.tool ?? 'Working', tone: 'working' };
    case 'provisioning':
      return { label: 'Starting', tone: 'resting' };
    case 'idle':
    case 'inactive':
      return { label: 'Idle', tone: 'resting' };
    default: {
      const outcome = member.lastTurn?.outcome;
      const label =
        outcome === undefined ? 'Status unknown' : (LAST_TURN_WORDS.get(outcome) ?? `Turn ended: ${outcome}`);
      return { label, tone: 'unknown' };
    }
  }
}

const LINK_WORDS: Record<LinkState, { label: string; meaning: string }> = {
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
};

export function describeLink(link: Link): { label: string; meaning: string } {
  return LINK_WORDS[link.state];
}

export function describeFix(fix: Fix): string {
  if (fix.kind === 'answer') return 'Open dsh Web';
  if (fix.kind === 'send-back') return t('Send {task} back', { task: fix.taskId });
  return fix.kind === 'tell' ? 'Tell the owner' : `${fix.kind === 'open' ? 'Open' : 'Assign'} ${fix.taskId}`;
}

const UNITS = [
  ['year', 365 * 86_400],
  ['month', 30 * 86_400],
  ['day', 86_400],
  ['hour', 3600],
  ['minute', 60],
] as const;
const relative = new Intl.RelativeTimeFormat('en', { style: 'narrow' });

export function describeAge(time: number, now: number): string {
  const seconds = (now - time) / 1000;
  const [unit, length] = UNITS.find(([, size]) => seconds >= size) ?? [];
  return unit && length ? relative.format(-Math.floor(seconds / length), unit) : 'just now';
}

export function describeModel({ model, reasoningEffort }: ModelChoice): string {
  return [model, reasoningEffort && `${reasoningEffort} effort`].filter(Boolean).join(', ');
}

const compact = new Intl.NumberFormat('en', { notation: 'compact' });

export function describeTokens({ input, cached, output }: Tokens): string {
  return `${compact.format(input + cached + output)} tok`;
}

export const RECEIPT_WORDS: Record<Receipt, string> = {
  queued: 'Queued',
  'in-inbox': 'In the inbox',
  'taken-up': 'Taken up',
  discarded: 'Discarded',
};
