'use client';

import { usePathname } from 'next/navigation';
import type { ReactNode } from 'react';
import { teamIdIn } from '@/components/state/team-path';
import { NotFoundPage } from './error-pages';
import { TeamPage } from './team-page';

export function TeamRoute(): ReactNode {
  const teamId = teamIdIn(usePathname());
  return teamId === undefined ? <NotFoundPage /> : <TeamPage key={teamId} teamId={teamId} />;
}
