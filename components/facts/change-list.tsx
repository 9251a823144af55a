import type { ReactNode } from 'react';
import { rich } from '@/components/ui/rich';
import { t } from '@/lib/i18n/translate';
import type { TaskChange } from '@/lib/team/task-changes';

export function ChangeList({ changes }: { changes: TaskChange[] }): ReactNode {
  if (changes.length === 0) return <p>{t('Saved again, with the same fields')}</p>;
  return (
    <ul className="wrap-anywhere">
      {changes.map(({ field, from, to }) => (
        <li key={field}>
          {to === undefined
            ? t('{field} edited', { field })
            : rich('{field}: {from} → {to}', { field, from, to: <span className="font-medium">{to}</span> })}
        </li>
      ))}
    </ul>
  );
}
