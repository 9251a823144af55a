/** Verdicts and waivers in words, shared by the pages, the reports and the CLI. */
import type { Imported } from '@/lib/drop';
import { formatList } from '@/lib/i18n/format';
import { t } from '@/lib/i18n/translate';
import type { Closure, Decision, JudgedVerdict, Waiver } from './verdicts';

export function describeDecision(decision: Decision): string {
  return decision === 'accepted' ? t('Accepted') : t('Changes requested');
}

/** One that no longer holds never reads as if it did. */
export function describeVerdict({ decision, state }: Pick<JudgedVerdict, 'decision' | 'state'>): string {
  const isAcceptance = decision === 'accepted';
  switch (state) {
    case 'current':
      return describeDecision(decision);
    case 'unchecked':
      return t('Reviewed');
    case 'outdated':
      return t('Changed since its review');
    case 'overtaken':
      return t('Acceptance overtaken');
    case 'superseded':
      return isAcceptance ? t('Acceptance replaced') : t('Request replaced');
    case 'withdrawn':
      return isAcceptance ? t('Acceptance withdrawn') : t('Request withdrawn');
    case 'dismissed':
      return isAcceptance ? t('Acceptance dismissed') : t('Request dismissed');
  }
}

/** Why it no longer holds, where its state alone does not say. */
export function describeEnd({ state, decision, changedPaths, closure }: JudgedVerdict): string | undefined {
  if (changedPaths) return t('Changed after it was accepted: {paths}', { paths: changedPaths });
  if (state === 'outdated')
    return decision === 'accepted'
      ? t('It was accepted at an earlier revision.')
      : t('Changes were requested, and the task has been reopened since.');
  return closure?.kind === 'dismissed' ? describeClosure(closure) : undefined;
}

export function describeClosure({ kind, reason }: Closure): string {
  return kind === 'dismissed' ? t('Dismissed by the Lead: {reason}', { reason }) : t('Withdrawn');
}

export function describeWaiver({ reviewer, reason }: Waiver): string {
  return t('Waived by {reviewer}: {reason}', { reviewer, reason });
}

export function describeImport({ counts }: Imported): string {
  if (!counts) return t('Only the Lead can take in the verdicts of a bundle.');
  const { verdicts, comments, waivers, withdrawals } = counts;
  const parts = [
    verdicts > 0 && t('{count, plural, one {# verdict} other {# verdicts}}', { count: verdicts }),
    comments > 0 && t('{count, plural, one {# comment} other {# comments}}', { count: comments }),
    waivers > 0 && t('{count, plural, one {# waiver} other {# waivers}}', { count: waivers }),
    withdrawals > 0 && t('{count, plural, one {# withdrawal} other {# withdrawals}}', { count: withdrawals }),
  ].filter((part) => part !== false);
  return parts.length > 0
    ? t('Imported {things}.', { things: formatList(parts) })
    : t('The bundle holds no verdict or waiver that is not here already.');
}
