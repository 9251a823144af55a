import type { ReactNode } from 'react';

export function EmptyState({ title, children }: { title: string; children?: ReactNode }): ReactNode {
  return (
    <div className="mx-auto max-w-md px-4 py-16 text-center">
      <h2 className="text-base font-semibold">{title}</h2>
      <div className="mt-2 space-y-3 leading-5 wrap-anywhere text-muted">{children}</div>
    </div>
  );
}
