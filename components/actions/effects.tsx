import type { ReactNode } from 'react';
import { Notice } from '@/components/ui/notice';
import type { Effect } from '@/lib/team/previews';

export function Effects({ effects }: { effects: Effect[] }): ReactNode {
  if (effects.length === 0) return null;
  return (
    <Notice tone={effects.some(({ risky }) => risky) ? 'warn' : 'info'}>
      {effects.map(({ text }) => (
        <p key={text}>{text}</p>
      ))}
    </Notice>
  );
}
