'use client';

import { usePathname } from 'next/navigation';
import type { ReactNode } from 'react';
import { teamIdIn } from '@/components/state/team-path';
import { UrlState } from '@/components/state/url-state';
import { NotFoundPage } from './error-pages';
import { TeamPage } from './team-page';

export function TeamRoute(): ReactNode {
  const teamId = teamIdIn(usePathname());
  if (teamId === undefined) return <NotFoundPage />;
  return (
    <UrlState>
      <TeamPage key={teamId} teamId={teamId} />
    </UrlState>
  );
}
