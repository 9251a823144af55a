import clsx from 'clsx';
import { ChevronRight, Kanban } from 'lucide-react';
import Link from 'next/link';
import type { ReactNode } from 'react';
import { dshFrame } from '@/components/ui/dsh-frame';
import { t } from '@/lib/i18n/translate';
import { HeaderMenu } from './header-menu';
import { LanguageSwitch } from './language-switch';
import { offlineLink } from './offline-link';
import { PanelBar } from './panel-bar';

interface AppBarProps {
  title?: string;
  /** Goes into the tab's title, where it can be seen from another tab. */
  attentionCount?: number;
  isOffline?: boolean;
  children?: ReactNode;
}

export function AppBar({ title, attentionCount, isOffline, children }: AppBarProps): ReactNode {
  if (dshFrame)
    return (
      <PanelBar title={title ?? t('Teams')} teamId={dshFrame.teamId}>
        {children}
      </PanelBar>
    );
  return (
    <header className="sticky top-0 z-10 flex h-12 items-center gap-1 border-b half:gap-1.5 bg-canvas px-4">
      <title>{`${attentionCount ? `(${attentionCount}) ` : ''}${title ?? t('Teams')} · ${t('dsh Team dashboard')}`}</title>
      <Kanban
        aria-hidden
        className={clsx('size-4 shrink-0 text-accent', title && 'max-half:hidden')}
        strokeWidth={2.75}
      />
      {title && (
        <>
          <Link
            href="/"
            prefetch={false}
            {...offlineLink(isOffline)}
            className="shrink-0 rounded text-muted hover:text-ink aria-disabled:cursor-default aria-disabled:opacity-45"
          >
            {t('Teams')}
          </Link>
          <ChevronRight aria-hidden className="size-3.5 shrink-0 text-muted" />
        </>
      )}
      <h1 title={title} className="mr-auto truncate pr-2 text-[0.875rem] font-semibold">
        {title ?? t('Teams')}
      </h1>
      {children}
      <LanguageSwitch />
      <HeaderMenu />
    </header>
  );
}
