import clsx from 'clsx';
import { Folder } from 'lucide-react';
import { useLayoutEffect, useState, type ReactNode } from 'react';
import { AttentionList } from '@/components/attention/attention-list';
import { Roster } from '@/components/roster/roster';
import { TeamMenu } from '@/components/roster/team-menu';
import { InReplay } from '@/components/timeline/replay';
import { ShortPath } from '@/components/ui/path';
import { Progress } from '@/components/ui/progress';
import { rich } from '@/components/ui/rich';
import { Ago, useTick } from '@/components/ui/time';
import { t } from '@/lib/i18n/translate';
import { countByColumn } from '@/lib/team/columns';
import { describeSpending } from '@/lib/team/describe';
import { isFinished } from '@/lib/team/summary';
import { BoardAnnouncer } from './board-announcer';
import { Overlays, usePreloadedParts } from './lazy-parts';
import { useTeamScreen } from '@/components/state/team-context';
import { TeamNotices } from './team-notices';
import { TeamViews } from './team-views';
import { useUrlActions, useUrlParams } from '@/components/state/url-state';
import { useShortcuts } from './use-shortcuts';

export function TeamLayout(): ReactNode {
  const { team, outage, isLead } = useTeamScreen();
  // These views are about the past, so the present gives way to them.
  const { view } = useUrlParams('view');
  const looksBack = view === 'audit' || view === 'timeline';
  const { setParams } = useUrlActions();
  // Only as the page opens, so that a board does not give way while someone is watching it.
  const [opensOnAudit] = useState(() => isFinished(team.tasks) && location.search === '');
  useLayoutEffect(() => void (opensOnAudit && setParams({ view: 'audit' })), [opensOnAudit, setParams]);
  usePreloadedParts();
  return (
    <main className="mx-auto max-w-[110rem] space-y-3 px-4 pt-3 pb-8">
      <div className="flex items-center gap-x-3 gap-y-1 max-half:flex-wrap">
        <p className="mr-auto flex min-w-0 max-half:basis-full items-center gap-1.5 text-xs text-muted">
          <Folder aria-hidden className="size-3.5 shrink-0" />
          <ShortPath path={team.cwd ?? t('No workspace')} />
          <span className="shrink-0 max-half:hidden">
            · {rich('active {ago}', { ago: <Ago time={team.updatedAt} /> })}
          </span>
        </p>
        <Spending />
        <Progress counts={countByColumn(team.tasks)} findings={team.findings} />
        {isLead && team.link.state !== 'copy' && <TeamMenu />}
      </div>
      <TeamNotices />
      <div
        className={clsx(
          'grid grid-cols-1 items-start gap-x-4 gap-y-3',
          view !== 'audit' && 'wide:grid-cols-[15rem_minmax(0,1fr)] wide:grid-rows-[auto_1fr]',
          outage && 'grayscale',
        )}
      >
        <AttentionList headlineOnly={looksBack} />
        <div
          className={clsx(
            'wide:sticky wide:top-14 wide:col-start-1 wide:row-span-2 wide:row-start-1 wide:max-h-[calc(100vh-4rem)] wide:overflow-y-auto',
            view === 'audit' ? 'hidden' : looksBack && 'max-wide:hidden',
          )}
        >
          <Roster />
        </div>
        <TeamViews />
      </div>
      <InReplay>
        <Shortcuts />
      </InReplay>
      <Overlays />
      <BoardAnnouncer />
    </main>
  );
}

function Spending(): ReactNode {
  const spending = describeSpending(useTeamScreen().team.members, useTick());
  return (
    <span
      title={t('Tokens in and out, cached input included')}
      className="mr-auto shrink-0 text-xs text-muted tabular-nums half:mr-0"
    >
      {spending}
    </span>
  );
}

function Shortcuts(): ReactNode {
  useShortcuts();
  return null;
}
