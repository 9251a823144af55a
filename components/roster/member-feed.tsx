import { useInfiniteQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { RETRY_ON_ERROR } from '@/components/api/stale-queries';
import { useTRPC } from '@/components/api/trpc';
import { Button } from '@/components/ui/button';
import { Pending } from '@/components/ui/pending';
import { Section } from '@/components/ui/section';
import { t } from '@/lib/i18n/translate';
import type { Member, Team } from '@/lib/team/model';
import { FeedRow } from './feed-row';

export function MemberFeed({ team, member }: { team: Team; member: Member }): ReactNode {
  const feed = useInfiniteQuery(
    useTRPC().member.feed.infiniteQueryOptions(
      { teamId: team.id, memberId: member.id },
      { ...RETRY_ON_ERROR, gcTime: 0, getNextPageParam: ({ nextCursor }) => nextCursor },
    ),
  );
  const entries = feed.data?.pages.flatMap((page) => page.entries);
  return (
    <Section title={t('Activity')}>
      {!entries && <Pending failed={feed.isError} />}
      {entries?.length === 0 && <p className="text-muted">{t('Nothing is logged.')}</p>}
      <ol className="space-y-2.5">
        {entries?.map((entry) => (
          <FeedRow key={entry.key} entry={entry} team={team} />
        ))}
      </ol>
      {feed.hasNextPage && (
        <Button className="mt-3" onClick={() => void feed.fetchNextPage()}>
          {t('Show earlier')}
        </Button>
      )}
    </Section>
  );
}
