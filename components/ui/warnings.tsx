import type { ReactNode } from 'react';
import { say, t } from '@/lib/i18n/translate';
import type { Warning } from '@/lib/team/model';
import { Notice } from './notice';

const SHOWN_AT_ONCE = 2;

export function Warnings({ warnings }: { warnings: Warning[] }): ReactNode {
  const notices = warnings.map((warning, index) => (
    <Notice key={index} tone="warn">
      {say(warning)}
    </Notice>
  ));
  if (notices.length <= SHOWN_AT_ONCE) return notices;
  return (
    <details className="space-y-2">
      <summary className="cursor-pointer rounded-lg bg-warn-soft px-3 py-2">
        {t('{count} warnings about the logs', { count: notices.length })}
      </summary>
      <div className="space-y-2">{notices}</div>
    </details>
  );
}
