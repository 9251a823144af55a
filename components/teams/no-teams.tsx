import { useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { useTRPC, type Outputs } from '@/components/api/trpc';
import { useSession } from '@/components/api/use-session';
import { EmptyState } from '@/components/ui/empty-state';
import { enumerate } from '@/lib/i18n/format';
import { t } from '@/lib/i18n/translate';
import { FirstSteps } from './first-steps';

const REFRESH_MS = 1000;

export function NoTeams({ list }: { list: Outputs['teams']['list'] }): ReactNode {
  const role = useSession()?.role;
  const isLead = role === 'lead';
  const { data: setup, isPending } = useQuery(
    useTRPC().setup.get.queryOptions(undefined, { enabled: isLead, refetchInterval: REFRESH_MS }),
  );
  if (!role || (isLead && isPending)) return null;

  const paths = enumerate(list.sources.map(({ path }) => path));
  if (isLead && setup) return <FirstSteps setup={setup} paths={paths} />;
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
