'use client';

import clsx from 'clsx';
import { Folder } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Outage } from '@/components/api/outage';
import { useTeam } from '@/components/api/use-team';
import { Board } from '@/components/board/board';
import { MemberDrawer } from '@/components/roster/member-drawer';
import { Roster } from '@/components/roster/roster';
import { AppBar } from '@/components/shell/app-bar';
import { ConnectionStatus, OUTAGE_ADVICE } from '@/components/shell/connection';
import { TaskDrawer } from '@/components/task/task-drawer';
import { EmptyState } from '@/components/ui/empty-state';
import { Progress } from '@/components/ui/progress';
import { Ago } from '@/components/ui/time';
import { countByColumn } from '@/lib/team/columns';
import type { Team } from '@/lib/team/model';
import { TeamNotices } from './team-notices';
import { useSelection } from './use-selection';

export function TeamPage({ teamId }: { teamId: string }): ReactNode {
  const { team, outage } = useTeam(teamId);
  const missing = !team && outage?.cause === 'not-found';
  return (
    <>
      <AppBar title={team?.title ?? 'Team'}>
        {!missing && <ConnectionStatus link={team?.link} outage={outage} />}
      </AppBar>
      {team ? (
        <TeamView team={team} outage={outage} />
      ) : (
        <main>
          <EmptyState
            title={
              missing ? 'No such Team' : outage ? 'The Team cannot be loaded' : 'Reading the Team’s logs…'
            }
          >
            {outage && OUTAGE_ADVICE[outage.cause]}
          </EmptyState>
        </main>
      )}
    </>
  );
}

function TeamView({ team, outage }: { team: Team; outage?: Outage }): ReactNode {
  const { taskId, memberId } = useSelection();
  const member = team.members.find(({ id }) => id === memberId);
  return (
    <main className="mx-auto max-w-[110rem] space-y-3 px-4 pt-3 pb-8">
      <div className="flex flex-wrap items-center justify-between gap-x-4 gap-y-1.5 half:flex-nowrap">
        <p className="flex min-w-0 items-center gap-1.5 text-xs text-muted">
          <Folder aria-hidden className="size-3.5 shrink-0" />
          <span title={team.cwd ?? undefined} className="truncate">
            {team.cwd ?? 'No workspace'}
          </span>
          <span className="shrink-0">
            · active <Ago time={team.updatedAt} />
          </span>
        </p>
        <Progress counts={countByColumn(team.tasks)} />
      </div>
      <TeamNotices team={team} outage={outage} />
      <div
        className={clsx(
          'grid grid-cols-1 items-start gap-4 wide:grid-cols-[15rem_minmax(0,1fr)]',
          outage && 'grayscale',
        )}
      >
        <Roster team={team} />
        <Board team={team} />
      </div>
      {taskId !== null && <TaskDrawer team={team} taskId={taskId} outage={outage} />}
      {taskId === null && member && <MemberDrawer team={team} member={member} />}
    </main>
  );
}
