import { keepPreviousData, useQuery } from '@tanstack/react-query';
import { useMemo } from 'react';
import { RETRY_ON_ERROR } from '@/components/api/stale-queries';
import { useTRPC } from '@/components/api/trpc';
import { useLocale } from '@/components/ui/language';
import type { InboxItem, Team } from '@/lib/team/model';
import { askingItems } from '@/lib/team/summary';
import { useNotifications } from './notifications';

/**
 * What needs the Lead in every Team, with a desktop notification for each new item. The page's stream says when to
 * ask again. A page that shows a Team knows that Team's items sooner than the server does.
 */
export function useInbox(shown?: Team): InboxItem[] {
  const options = { ...RETRY_ON_ERROR, placeholderData: keepPreviousData };
  const { data } = useQuery(useTRPC().attention.inbox.queryOptions({ locale: useLocale() }, options));
  const items = useMemo(() => {
    const own = shown ? askingItems(shown).map((item) => ({ ...item, team: shown })) : [];
    return [...own, ...(data?.items.filter(({ team }) => team.id !== shown?.id) ?? [])];
  }, [data, shown]);
  useNotifications(items, data?.scanning === false);
  return items;
}
