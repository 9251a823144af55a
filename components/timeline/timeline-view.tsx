import clsx from 'clsx';
import { History } from 'lucide-react';
import { useMemo, useState, type ReactNode } from 'react';
import { useTimeline } from '@/components/state/use-audit';
import { Board } from '@/components/board/board';
import { GraphView } from '@/components/graph/lazy-graph-view';
import { useTeamScreen } from '@/components/state/team-context';
import { useUrlActions, useUrlParams } from '@/components/state/url-state';
import { Button } from '@/components/ui/button';
import { EmptyState } from '@/components/ui/empty-state';
import { Pending } from '@/components/ui/pending';
import { describeAction, describeActor } from '@/lib/audit/describe';
import type { Revision } from '@/lib/audit/model';
import { axisOf } from '@/lib/audit/timeline';
import { formatMoment } from '@/lib/i18n/format';
import { t } from '@/lib/i18n/translate';
import { Lanes } from './lanes';
import { Legend } from './marks';
import { InReplay, useReplayTime } from './replay';
import { Scrubber } from './scrubber';

export function TimelineView(): ReactNode {
  const { members } = useTeamScreen().team;
  const { data: timeline, isError } = useTimeline();
  const time = useReplayTime();
  const axis = useMemo(() => timeline && axisOf(timeline), [timeline]);
  if (!timeline || !axis) return <Pending failed={isError} />;
  if (timeline.revisions.length === 0)
    return (
      <EmptyState title={t('Nothing has happened yet')}>
        {t('The timeline starts with the first task.')}
      </EmptyState>
    );
  return (
    <>
      <section
        aria-label={t('Timeline')}
        className="rounded-xl border bg-surface px-3 pt-1 pb-2 [--names:5rem] half:pr-4 half:[--names:8rem] wide:[--names:11rem]"
      >
        <div className="relative">
          {/* A large roster must leave room for the board that is being replayed. A scrollbar would shift the axis. */}
          <div className="-mr-2.5 max-h-80 overflow-y-auto pr-2.5 [scrollbar-width:none]">
            <Lanes timeline={timeline} axis={axis} members={members} />
          </div>
          <Scrubber axis={axis} revisions={timeline.revisions} time={time} />
        </div>
        <Legend />
      </section>
      <section
        aria-label={t('Replay')}
        className={clsx(
          '-mx-1.75 space-y-2 rounded-xl border p-1.5',
          time === undefined ? 'border-transparent' : 'border-dashed border-warn',
        )}
      >
        <ReplayBar
          time={time}
          last={timeline.revisions.findLast((revision) => revision.time <= (time ?? Infinity))}
        />
        <InReplay>
          <Replayed />
        </InReplay>
      </section>
    </>
  );
}

function ReplayBar({ time, last }: { time?: number; last?: Revision }): ReactNode {
  const { setParams } = useUrlActions();
  const { members } = useTeamScreen().team;
  const showsGraph = useUrlParams('replay').replay === 'graph';
  return (
    <div
      className={clsx(
        'flex flex-wrap items-center gap-x-2 gap-y-1 rounded-lg px-2.5 py-1.5',
        time === undefined ? 'bg-sunken' : 'bg-warn-soft',
      )}
    >
      <History
        aria-hidden
        className={clsx('size-4 shrink-0', time === undefined ? 'text-muted' : 'text-warn')}
      />
      <p role="status" className="min-w-0 flex-1 basis-52">
        <span className="block font-medium">
          {time === undefined
            ? t('Now. Drag the slider to replay the past.')
            : t('The past, read-only: {time}', { time: formatMoment(time) })}
        </span>
        <span className="block truncate text-xs text-muted">
          {last
            ? t('Last change: {task} · {action} · {who}', {
                task: last.taskId,
                action: describeAction(last.action),
                who: describeActor(last.actor, members),
              })
            : t('No task had been created yet.')}
        </span>
      </p>
      {time !== undefined && <CopyLink key={time} time={time} />}
      {time !== undefined && <Button onClick={() => setParams({ at: null })}>{t('Back to now')}</Button>}
      <Button onClick={() => setParams({ replay: showsGraph ? 'board' : 'graph' })}>
        {showsGraph ? t('Show the board') : t('Show the graph')}
      </Button>
    </div>
  );
}

/** The address holds no token, so whoever opens it needs a link of their own. */
function CopyLink({ time }: { time: number }): ReactNode {
  const [copied, setCopied] = useState(false);
  function copy(): void {
    // The address follows the slider a moment later.
    const link = new URL(location.href);
    link.searchParams.set('at', String(time));
    // The clipboard exists only on localhost and over HTTPS.
    const written = window.isSecureContext
      ? navigator.clipboard.writeText(link.href)
      : Promise.reject(new Error());
    written.then(
      () => setCopied(true),
      () => prompt(t('Copy link'), link.href),
    );
  }
  return (
    <Button onClick={copy}>
      <span aria-live="polite">{copied ? t('Copied') : t('Copy link')}</span>
    </Button>
  );
}

function Replayed(): ReactNode {
  const { tasks } = useTeamScreen().team;
  return useUrlParams('replay').replay === 'graph' ? <GraphView shown={tasks} /> : <Board shown={tasks} />;
}
