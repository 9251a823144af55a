import { ArrowUpRight, MessageSquare } from 'lucide-react';
import type { MouseEvent, ReactNode } from 'react';
import { dshFrame, tellDshWeb } from '@/components/ui/dsh-frame';
import { t } from '@/lib/i18n/translate';
import { onSameSite, sessionFragment } from '@/lib/panel';

interface DshWebLinkProps {
  /** dsh Web's address. Without it there is no link. */
  url?: string;
  /** Without it the link leads to dsh Web's front page. */
  sessionId?: string;
  /** For a teammate or a subagent. */
  parentId?: string;
  /** With words of its own it looks like a button. Without, it is small enough for a header. */
  children?: ReactNode;
}

export const QUIET_LINK =
  'inline-flex h-7 shrink-0 items-center gap-0.5 rounded-md px-1.5 text-xs font-medium whitespace-nowrap text-muted hover:bg-hover hover:text-ink';
const BUTTON_LINK =
  'inline-flex h-7 w-fit shrink-0 items-center gap-1 rounded-md border bg-surface px-2.5 font-medium whitespace-nowrap hover:bg-hover';

/** Opens a session in dsh Web: in a tab, or from the side panel in the page around it. It holds no login token. */
export function DshWebLink({ url, sessionId, parentId, children }: DshWebLinkProps): ReactNode {
  // Seen through a proxy, a loopback address would lead to the reader's own machine.
  if (!url || (!dshFrame && isLoopback(new URL(url)) && !isLoopback(location))) return null;
  const address = sessionId === undefined ? undefined : { sessionId, parentId };
  const origin = onSameSite(url, location);
  // A second dsh on the same home has a Web page of its own.
  const isAround = dshFrame !== undefined && (origin === dshFrame.dshOrigin || !isLoopback(new URL(url)));
  const openAround = (event: MouseEvent): void => {
    if (!isAround || !address || event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    tellDshWeb({ type: 'team-dashboard:open', ...address });
  };
  const Icon = isAround ? MessageSquare : ArrowUpRight;
  return (
    <a
      href={address ? `${origin}/${sessionFragment(address)}` : origin}
      target="dsh-web"
      rel="noreferrer"
      onClick={openAround}
      title={address ? t('Open this session in dsh Web') : t('Open dsh Web')}
      className={children ? BUTTON_LINK : QUIET_LINK}
    >
      {children ?? <span className={isAround ? 'sr-only' : 'max-half:sr-only'}>{t('dsh Web')}</span>}
      <Icon aria-hidden className="size-3.5" />
    </a>
  );
}

function isLoopback({ hostname }: { hostname: string }): boolean {
  return ['localhost', '127.0.0.1', '[::1]'].includes(hostname);
}
