/** Why a member has stopped or is getting nowhere, in words. */
import { joinSentences } from '@/lib/i18n/format';
import { t } from '@/lib/i18n/translate';
import type { Member } from './model';

const ERROR_WORDS: Record<string, () => string> = {
  RATE_LIMIT: () => t('It hit its provider’s rate limit.'),
  QUOTA: () => t('Its provider’s account has no credit left.'),
  AUTH: () => t('Its provider refused its key.'),
  CONTEXT_WINDOW_EXCEEDED: () => t('Its context is full.'),
  SERVER: () => t('Its provider has a fault.'),
  TIMEOUT: () => t('Its provider did not answer in time.'),
  TRANSPORT: () => t('Its provider cannot be reached.'),
};

export function describeFailure(error: string, code = ''): string {
  return joinSentences(Object.hasOwn(ERROR_WORDS, code) && ERROR_WORDS[code]?.(), error);
}

/** What ended its last turn, unless it chose to end it. */
export function describeCutOff({ lastTurn }: Member): string | undefined {
  switch (lastTurn?.outcome) {
    case 'max-tokens':
      return t('Its reply hit the output limit.');
    // dsh closes a turn that was cut off only when it loads the agent again.
    case 'open':
    case 'interrupted':
      return t('Its turn was cut off by a stop or a restart of dsh.');
    case 'aborted':
      return t('Its turn was interrupted, and dsh does not release a task by itself.');
    default:
      return undefined;
  }
}

export function describeRepeats({
  tool,
  subject,
  code,
  exitCode,
  count,
}: NonNullable<Member['repeating']>): string {
  const call = subject === undefined ? tool : `${tool} ${subject}`;
  const ending = code ?? (exitCode ? t('Exit code {code}', { code: String(exitCode) }) : undefined);
  return ending === undefined
    ? t('It has failed {count} times with no progress: {call}', { count, call })
    : t('It has failed {count} times with no progress ({ending}): {call}', { count, ending, call });
}
