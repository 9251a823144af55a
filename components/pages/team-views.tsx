/** The tabs, and the view that is chosen. One filter and one derivation feed them all. */
import { Command, Plus } from 'lucide-react';
import { Tabs } from 'radix-ui';
import type { ReactNode } from 'react';
import { openDialog } from '@/components/state/dialogs';
import { Board } from '@/components/board/board';
import { Neighbours } from '@/components/neighbours/neighbours';
import { ScopesView } from '@/components/scopes/scopes-view';
import { Button } from '@/components/ui/button';
import { EmptyState } from '@/components/ui/empty-state';
import { t } from '@/lib/i18n/translate';
import { filterTasks } from '@/lib/team/filters';
import type { Team } from '@/lib/team/model';
import { GraphView } from '@/components/graph/lazy-graph-view';
import { useFilters } from '@/components/state/use-filters';
import { FilterBar } from './filter-bar';
import { AuditView, TimelineView } from './lazy-parts';
import { useObstacle, useTeamScreen } from '@/components/state/team-context';
import { useUrlActions, useUrlParams, viewsFor, viewTitle, type View } from '@/components/state/url-state';

export function TeamViews(): ReactNode {
  const { showView } = useUrlActions();
  const { team, isLead } = useTeamScreen();
  const obstacle = useObstacle('board');
  const { view: asked, at } = useUrlParams('view', 'at');
  const replaying = at !== null;
  const views = viewsFor(isLead);
  const view = views.find((name) => name === asked) ?? 'board';
  const shown = filterTasks(team.tasks, team.members, useFilters());

  return (
    <Tabs.Root value={view} onValueChange={(name) => showView(name as View)} className="space-y-2">
      <div className="flex items-center gap-1 border-b">
        <Tabs.List
          aria-label={t('Views')}
          className="mr-auto -mb-px flex min-w-0 overflow-x-auto max-half:grow max-half:justify-between max-half:text-xs half:gap-3"
        >
          {views.map((name) => (
            <Tabs.Trigger
              key={name}
              value={name}
              className="shrink-0 border-b-2 border-transparent px-1 py-2 -outline-offset-2 font-medium text-muted hover:text-ink aria-selected:border-accent aria-selected:text-accent"
            >
              {viewTitle(name)}
            </Tabs.Trigger>
          ))}
        </Tabs.List>
        <Button
          variant="quiet"
          aria-label={t('Commands')}
          title={t('Commands and shortcuts (Ctrl+K)')}
          className="max-half:hidden"
          onClick={() => openDialog({ kind: 'palette' })}
        >
          <Command aria-hidden className="size-3.5" />
        </Button>
        {isLead && (
          <Button
            disabled={replaying || obstacle !== undefined}
            title={obstacle}
            onClick={() => openDialog({ kind: 'create' })}
          >
            <Plus aria-hidden className="size-3.5" />
            <span className="max-half:sr-only">{t('New task')}</span>
          </Button>
        )}
      </div>
      <Tabs.Content value={view} tabIndex={-1} className="space-y-2 outline-none">
        {view === 'neighbours' ? (
          <Neighbours />
        ) : view === 'timeline' ? (
          <TimelineView />
        ) : view === 'audit' ? (
          <AuditView />
        ) : team.tasks.length === 0 ? (
          <NoTasks team={team} />
        ) : (
          <>
            <FilterBar shownCount={shown.length} />
            {view === 'board' && <Board shown={shown} />}
            {view === 'graph' && <GraphView shown={shown} />}
            {view === 'scopes' && <ScopesView shown={shown} />}
          </>
        )}
      </Tabs.Content>
    </Tabs.Root>
  );
}

function NoTasks({ team }: { team: Team }): ReactNode {
  const unreadable = team.warnings.some(({ code }) => code !== 'MEMBER_LOG_MISSING');
  return unreadable ? (
    <EmptyState title={t('No task could be read')}>
      {t('The board may not be empty. The warning above says why.')}
    </EmptyState>
  ) : (
    <EmptyState title={t('No tasks on the board')}>
      {t('Tasks appear here as soon as a member creates them.')}
    </EmptyState>
  );
}
