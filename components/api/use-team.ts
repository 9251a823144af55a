import { useQueryClient } from '@tanstack/react-query';
import { useEffect, useMemo, useState } from 'react';
import { useLocale } from '@/components/ui/language';
import { useTick } from '@/components/ui/time';
import { currentLocale, type Locale } from '@/lib/i18n/locale';
import { deriveAttention } from '@/lib/team/derive';
import { followTeam, type TeamState } from './follow-team';
import { staleHandler } from './stale-queries';
import { useTRPC, useTRPCClient } from './trpc';

export function useTeam(teamId: string): TeamState {
  const [api, trpc, client] = [useTRPCClient(), useTRPC(), useQueryClient()];
  const [{ team, outage, derived }, setState] = useState<
    TeamState & { derived?: { at: number; locale: Locale } }
  >({});
  useEffect(() => {
    const unmounted = new AbortController();
    const onState = (next: TeamState): void => {
      const now = { at: Date.now(), locale: currentLocale() };
      setState((last) => ({ ...next, derived: next.team === last.team ? last.derived : now }));
    };
    void followTeam(api, teamId, { onState, onStale: staleHandler(client, trpc) }, unmounted.signal);
    return () => unmounted.abort();
  }, [api, trpc, client, teamId]);
  const tick = useTick();
  const locale = useLocale();
  return useMemo(() => {
    if (!team || !derived) return { outage };
    // Attention moves with the clock, but only while we would have heard of anything that happened.
    const moved = tick > derived.at && !outage;
    if (!moved && locale === derived.locale) return { outage, team };
    return { outage, team: deriveAttention(team, moved ? undefined : derived.at) };
  }, [team, outage, derived, tick, locale]);
}
