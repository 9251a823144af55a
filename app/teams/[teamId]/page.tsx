import type { ReactNode } from 'react';
import { TeamPage } from '@/components/pages/team-page';

export default async function Page({ params }: { params: Promise<{ teamId: string }> }): Promise<ReactNode> {
  const teamId = decodeURIComponent((await params).teamId);
  return <TeamPage key={teamId} teamId={teamId} />;
}
