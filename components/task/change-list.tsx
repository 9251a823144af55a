import type { ReactNode } from 'react';
import type { TaskChange } from '@/lib/team/task-changes';

export function ChangeList({ changes }: { changes: TaskChange[] }): ReactNode {
  if (changes.length === 0) return <p>Saved again, with the same fields</p>;
  return (
    <ul className="wrap-anywhere">
      {changes.map(({ field, from, to }) => (
        <li key={field}>
          {to === undefined ? (
            `${field} edited`
          ) : (
            <>
              {field}: {from} → <span className="font-medium">{to}</span>
            </>
          )}
        </li>
      ))}
    </ul>
  );
}
