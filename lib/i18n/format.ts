/** Lists, numbers and durations, in the language in force. */
import { currentLocale, perLocale } from './locale';

const NAMED_IN_A_LIST = 4;
const conjunction = perLocale((tag) => new Intl.ListFormat(tag === 'en' ? 'en-GB' : tag));

/** A long list names its first few, and counts the rest. */
export function formatList(items: readonly string[]): string {
  const extra = items.length - NAMED_IN_A_LIST;
  const more = currentLocale() === 'zh' ? `另外 ${extra} 项` : `${extra} more`;
  const parts = conjunction().formatToParts(extra > 1 ? [...items.slice(0, NAMED_IN_A_LIST), more] : items);
  // Chinese sets Latin names off with spaces, which its list format leaves out.
  return parts.map(({ type, value }) => (type === 'literal' && value === '和' ? ' 和 ' : value)).join('');
}

/** Every item, with no “and”. */
export function enumerate(items: readonly string[]): string {
  return items.join(currentLocale() === 'zh' ? '、' : ', ');
}

/** Leaves out those that do not apply. */
export function joinSentences(...sentences: (string | false | undefined)[]): string {
  return sentences.filter(Boolean).join(currentLocale() === 'zh' ? '' : ' ');
}

const number = perLocale((tag) => new Intl.NumberFormat(tag));

export function formatNumber(value: number): string {
  return number().format(value);
}

const UNIT_SECONDS = { day: 86_400, hour: 3600, minute: 60, second: 1 };
const units = perLocale((tag) =>
  Object.entries(UNIT_SECONDS).map(([unit, seconds]) => ({
    seconds,
    format: new Intl.NumberFormat(tag, {
      style: 'unit',
      unit,
      unitDisplay: tag === 'en' ? 'narrow' : 'short',
    }),
  })),
);

/** In its two largest units, such as `3h 20m`. */
export function formatDuration(milliseconds: number): string {
  const total = Math.max(0, milliseconds) / 1000;
  const largest = units().findIndex(({ seconds }) => total >= seconds);
  const [first, second] = units().slice(largest);
  if (!first) return '';
  if (!second) return first.format.format(total < 10 ? Math.round(total * 10) / 10 : Math.floor(total));
  const rest = Math.floor((total % first.seconds) / second.seconds);
  const head = first.format.format(Math.floor(total / first.seconds));
  return rest > 0 ? `${head} ${second.format.format(rest)}` : head;
}

const moment = perLocale((tag) => new Intl.DateTimeFormat(tag, { dateStyle: 'medium', timeStyle: 'medium' }));
const timeOfDay = perLocale((tag) => new Intl.DateTimeFormat(tag, { timeStyle: 'medium' }));

export function formatMoment(time: number): string {
  return moment().format(time);
}

export function formatTimeOfDay(time: number): string {
  return timeOfDay().format(time);
}
