import type { ReactNode } from 'react';

export function AttentionCount({ children }: { children: ReactNode }): ReactNode {
  return (
    <span className="shrink-0 rounded-full bg-warn-soft px-2 py-0.5 text-xs font-semibold text-warn tabular-nums">
      {children}
    </span>
  );
}
