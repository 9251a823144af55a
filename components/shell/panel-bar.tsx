/** The app bar inside dsh Web, which has its own list of sessions and its own choice of language. */
import { ArrowLeft, SquareArrowOutUpRight } from 'lucide-react';
import Link from 'next/link';
import { usePathname } from 'next/navigation';
import type { MouseEvent, ReactNode } from 'react';
import { useSession } from '@/components/api/use-session';
import { teamIdIn, teamPath } from '@/components/state/team-path';
import { t } from '@/lib/i18n/translate';
import { QUIET_LINK } from './dsh-web-link';
import { HeaderMenu } from './header-menu';

interface PanelBarProps {
  title: string;
  /** The Team of the session that dsh Web shows. */
  teamId: string;
  children?: ReactNode;
}

export function PanelBar({ title, teamId, children }: PanelBarProps): ReactNode {
  const pathname = usePathname();
  const role = useSession()?.role;
  // The view and the selection change the address without rendering this.
  const takeViewAlong = ({ currentTarget }: MouseEvent<HTMLAnchorElement>): void => {
    currentTarget.href = location.href;
  };
  return (
    <header className="sticky top-0 z-10 flex h-12 items-center gap-1 border-b bg-canvas px-4">
      <title>{title}</title>
      {teamIdIn(pathname) !== teamId && (
        <Link
          href={teamPath(teamId)}
          prefetch={false}
          title={t('Back to this session’s Team')}
          className={QUIET_LINK}
        >
          <ArrowLeft aria-hidden className="size-3.5" />
        </Link>
      )}
      <h1 title={title} className="mr-auto truncate pr-2 font-semibold">
        {title}
      </h1>
      {children}
      <a
        href={pathname}
        target="_blank"
        onClick={takeViewAlong}
        title={t('Open in a new tab')}
        className={QUIET_LINK}
      >
        <SquareArrowOutUpRight aria-hidden className="size-3.5" />
      </a>
      {/* It says why nothing can be changed, and leads back to the Lead's role. */}
      {role === 'reviewer' && <HeaderMenu />}
    </header>
  );
}
