import clsx from 'clsx';
import { CircleAlert, CircleCheck, Info, TriangleAlert } from 'lucide-react';
import type { ReactNode } from 'react';

const TONES = {
  info: { Icon: Info, box: 'bg-sunken', icon: 'text-muted' },
  good: { Icon: CircleCheck, box: 'bg-good-soft', icon: 'text-good' },
  warn: { Icon: TriangleAlert, box: 'bg-warn-soft', icon: 'text-warn' },
  bad: { Icon: CircleAlert, box: 'bg-bad-soft', icon: 'text-bad' },
};

interface NoticeProps {
  tone?: keyof typeof TONES;
  /** Set for something that has just happened, so that a screen reader says it. */
  role?: 'status' | 'alert';
  action?: ReactNode;
  children: ReactNode;
}

export function Notice({ tone = 'info', role, action, children }: NoticeProps): ReactNode {
  const { Icon, box, icon } = TONES[tone];
  return (
    <div role={role} className={clsx('flex items-start gap-2 rounded-lg px-3 py-2', box)}>
      <Icon aria-hidden className={clsx('mt-0.5 size-3.5 shrink-0', icon)} />
      <div className="min-w-0 flex-1 wrap-anywhere">{children}</div>
      {action && <div className="-my-1 self-center">{action}</div>}
    </div>
  );
}
