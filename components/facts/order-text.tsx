import clsx from 'clsx';
import { CalendarClock } from 'lucide-react';
import type { ReactNode } from 'react';
import { t } from '@/lib/i18n/translate';
import type { StandingOrder } from '@/lib/team/model';

export function OrderText({ order: { trouble }, name }: { order: StandingOrder; name: string }): ReactNode {
  return (
    <span className={clsx('inline-flex items-start gap-1 wrap-anywhere', trouble ? 'text-warn' : 'text-ink')}>
      <CalendarClock aria-hidden className="mt-0.5 size-3 shrink-0" />
      {t(trouble ? 'The order for {name} was not carried out' : 'Goes to {name} when ready', { name })}
    </span>
  );
}
