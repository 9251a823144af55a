import { useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { RETRY_ON_ERROR } from '@/components/api/stale-queries';
import { useTRPC, type Outputs } from '@/components/api/trpc';
import { useSession } from '@/components/api/use-session';
import { EmptyState } from '@/components/ui/empty-state';
import { enumerate } from '@/lib/i18n/format';
import { t } from '@/lib/i18n/translate';
import { FirstSteps } from './first-steps';

/** The Lead's set-up guide stays until a home has a Team of its own, whatever copies are open. */
export function NoTeams({ list }: { list: Outputs['teams']['list'] }): ReactNode {
  const role = useSession()?.role;
  const isLead = role === 'lead';
  const hasTeams = list.teams.length > 0;
  const hasOwnTeam = list.teams.some(({ link }) => link.state !== 'copy');
  const hasHome = list.sources.some(({ isHome }) => isHome);
  const isGuided = isLead && hasHome && !hasOwnTeam;
  const { data: setup, isPending } = useQuery(
    useTRPC().setup.get.queryOptions(undefined, { enabled: isGuided, ...RETRY_ON_ERROR }),
  );
  if (!role || (isGuided && isPending)) return null;

  if (isGuided && setup) {
    const homes = enumerate(list.sources.flatMap(({ path, isHome }) => (isHome ? path : [])));
    return <FirstSteps setup={setup} paths={homes} hasCopies={hasTeams} />;
  }
  if (hasTeams) return null;

  const paths = enumerate(list.sources.map(({ path }) => path));
  return (
    <EmptyState title={t('No Teams yet')}>
      <p>
        {list.sessionCount === 0
          ? t('There are no sessions in {paths}.', { paths })
          : t('No session has used Agent Teams in {paths}.', { paths })}
      </p>
      <p>{t('A session appears here with its first task or teammate.')}</p>
    </EmptyState>
  );
}
