/** States in words, shared by the pages and the CLI. */
import { sumBy } from 'remeda';
import { perLocale } from '@/lib/i18n/locale';
import { t } from '@/lib/i18n/translate';
import type { ModelChoice, Receipt, Tokens } from '@/lib/session/events';
import { minuteOf, RATE_MINUTES } from '@/lib/session/vitals';
import { failureOf, isLooping, isRetrying, isWaiting } from './members';
import type { Fix, Contact, Member } from './model';
import { MINUTE_MS } from './thresholds';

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
  'max-tokens': 'Hit the output limit',
} as const;

export function describeActivity(member: Member): Activity {
  if (failureOf(member) !== undefined) return { label: t('Failed'), tone: 'failed' };
  switch (member.status) {
    case 'running':
      return describeRunning(member);
    case 'provisioning':
      return { label: t('Starting'), tone: 'resting' };
    case 'idle':
    case 'inactive':
      return { label: t('Idle'), tone: 'resting' };
    default:
      return { label: describeTurnEnd(member.lastTurn?.outcome), tone: 'unknown' };
  }
}

function describeRunning(member: Member): Activity {
  const { tool, about, repeating } = member;
  if (isWaiting(member)) return { label: t('Waiting for you'), tone: 'resting' };
  if (isLooping(member))
    return { label: t('Looping, {count} failures', { count: repeating?.count ?? 0 }), tone: 'failed' };
  if (isRetrying(member)) return { label: t('Retrying its provider'), tone: 'failed' };
  return { label: tool === undefined ? t('Working') : describeCall(tool, about), tone: 'working' };
}

const SAYS_IT_ALL = /bash|pwsh|shell|command|terminal|^team_task_/i;

/** A command has the agent's own description, and a change to a task its action. Another tool is known by its name and its file. */
export function describeCall(tool: string, about?: string): string {
  return about === undefined ? tool : SAYS_IT_ALL.test(tool) ? about : `${tool} ${about}`;
}

export function describeTurnEnd(outcome: string | undefined): string {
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

const FIX_WORDS = {
  answer: 'Answer',
  reply: 'Reply',
  retry: 'Retry',
  continue: 'Continue',
  message: 'Message',
  interrupt: 'Interrupt',
  review: 'Review',
  tell: 'Tell the owner',
  'hand-over': 'Hand over',
  'add-member': 'Add a teammate',
  'cancel-order': 'Cancel the order',
} as const;

export function describeFix(fix: Fix): string {
  if (fix.kind === 'send-back') return t('Send {task} back', { task: fix.taskId });
  if (fix.kind === 'open') return t('Open {task}', { task: fix.taskId });
  if (fix.kind !== 'reassign') return t(FIX_WORDS[fix.kind]);
  return t(fix.ownerId === undefined ? 'Assign {task}' : 'Reassign {task}', { task: fix.taskId });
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

/** The Team's tokens, and how fast it has spent them over the last few minutes. */
export function describeSpending(members: readonly Member[], now: number): string | undefined {
  const total = sumBy(members, ({ tokens }) => (tokens ? tokens.input + tokens.cached + tokens.output : 0));
  if (total === 0) return undefined;
  const recent = members.flatMap(({ spending = [] }) =>
    spending.filter(({ minute }) => minute > minuteOf(now) - RATE_MINUTES),
  );
  const spent = t('{count} tok', { count: compact().format(total) });
  if (recent.length === 0) return spent;
  const minutes = Math.max(1, now / MINUTE_MS - Math.min(...recent.map(({ minute }) => minute)));
  const rate = Math.round(sumBy(recent, ({ tokens }) => tokens) / minutes);
  return t('{spent}, {rate} a minute', { spent, rate: compact().format(rate) });
}

export function contextShare({ context }: Member): number | undefined {
  return context && Math.min(100, Math.round((100 * context.used) / context.window));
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
