/** What needs the Lead across all Teams. */
import { useRouter } from 'next/navigation';
import { useState, type ReactNode } from 'react';
import type { Outage } from '@/components/api/outage';
import { useSession } from '@/components/api/use-session';
import { teamPath } from '@/components/state/team-path';
import { Button } from '@/components/ui/button';
import { t } from '@/lib/i18n/translate';
import { describeTitle } from '@/lib/team/describe';
import type { InboxItem } from '@/lib/team/model';
import { AttentionCount } from './attention-count';
import { AttentionRow } from './attention-row';
import type { Place, Remedy } from './fixes';

const SHOWN_ITEMS = 8;

interface InboxProps {
  items: InboxItem[];
  outage?: Outage;
  onFix: (teamId: string, fix: Remedy) => void;
}

export function Inbox({ items, outage, onFix }: InboxProps): ReactNode {
  const router = useRouter();
  const isLead = useSession()?.role === 'lead';
  const [expanded, setExpanded] = useState(false);
  if (items.length === 0) return null;
  const open = (teamId: string, place: Place): void =>
    router.push(`${teamPath(teamId)}?${new URLSearchParams({ ...place }).toString()}`);
  return (
    <section aria-label={t('Attention')} className="rounded-xl border border-line-strong bg-surface">
      <div className="flex h-9 items-center gap-1 pr-1 pl-3">
        <h2 aria-live="polite" className="mr-auto flex items-center gap-2 font-medium">
          {t('Needs attention')} <AttentionCount>{items.length}</AttentionCount>
        </h2>
        {items.length > SHOWN_ITEMS && (
          <Button variant="quiet" aria-expanded={expanded} onClick={() => setExpanded(!expanded)}>
            {expanded ? t('Show less') : t('{count} more', { count: items.length - SHOWN_ITEMS })}
          </Button>
        )}
      </div>
      <ol className="divide-y border-t">
        {(expanded ? items : items.slice(0, SHOWN_ITEMS)).map(({ team, ...item }) => (
          <AttentionRow
            key={`${team.id} ${item.key}`}
            item={item}
            standing={{ team, isLead, outage }}
            teamTitle={describeTitle(team.title)}
            onOpen={(place) => open(team.id, place)}
            onFix={(fix) => onFix(team.id, fix)}
          />
        ))}
      </ol>
    </section>
  );
}
