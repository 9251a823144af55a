import type { ReactNode } from 'react';
import { formatNumber } from '@/lib/i18n/format';
import { t } from '@/lib/i18n/translate';

export function LineCounts({ added, removed }: { added: number | null; removed: number | null }): ReactNode {
  if (added === null || removed === null) return null;
  return (
    <span
      role="img"
      aria-label={t('Lines added: {added}. Lines removed: {removed}.', { added, removed })}
      className="shrink-0 text-xs leading-4.5 whitespace-nowrap tabular-nums"
    >
      <span className="text-good">+{formatNumber(added)}</span>{' '}
      <span className="text-bad">−{formatNumber(removed)}</span>
    </span>
  );
}
