/** Which language the CLI speaks. What is meant for a script stays English. */
import type { Command } from 'commander';
import { chooseLocale } from '@/lib/i18n/choose-locale';
import { inLocale, setLocale, type Locale } from '@/lib/i18n/locale';
import { addChinese, say, type Worded } from '@/lib/i18n/translate';
import { CLI } from '@/lib/i18n/zh/cli';
import { printable } from '@/server/printable';

/** The other commands store what they word, or serve it. */
const TRANSLATED_COMMANDS = ['connect', 'disconnect', 'doctor'];

let readersLocale: Locale = 'en';

/** In POSIX's order. Windows, and a Mac outside a terminal, set none of the three. */
export function userLocale(
  { LC_ALL, LC_MESSAGES, LANG }: Record<string, string | undefined>,
  system = (): string => new Intl.DateTimeFormat().resolvedOptions().locale,
): Locale {
  return chooseLocale('', [LC_ALL || LC_MESSAGES || LANG || system()]);
}

export function chooseLanguageFor(command: Command): void {
  const { json, format } = command.opts<{ json?: boolean; format?: string }>();
  if (json || format === 'json') return;
  addChinese(CLI);
  readersLocale = userLocale(process.env);
  if (TRANSLATED_COMMANDS.includes(command.name())) setLocale(readersLocale);
}

/** Why a ZIP or a log cannot be read, for the person at the terminal, whatever the command. */
export function sayToUser(words: Worded): string {
  return inLocale(readersLocale, () => say(words));
}

export function warnUser(warning: Worded): void {
  console.error(`warning: ${printable(sayToUser(warning))}`);
}
