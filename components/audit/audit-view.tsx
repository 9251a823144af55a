/** The reviewer's queue, and beside it the evidence on the task in hand. */
import { Download, Link2, ListChecks } from 'lucide-react';
import { useEffect, useRef, type ReactNode } from 'react';
import { openDialog } from '@/components/state/dialogs';
import type { Outputs } from '@/components/api/trpc';
import { useTeamScreen } from '@/components/state/team-context';
import { useUrlActions, useUrlParams } from '@/components/state/url-state';
import { Button } from '@/components/ui/button';
import { EmptyState } from '@/components/ui/empty-state';
import { Pending } from '@/components/ui/pending';
import { Hint } from '@/components/ui/hint';
import { describeCounts } from '@/lib/audit/describe';
import { isUnreadEvidence } from '@/lib/audit/gaps';
import { countBySeverity } from '@/lib/audit/queue';
import { stands } from '@/lib/team/verdicts';
import { say, t } from '@/lib/i18n/translate';
import { entriesOf, type QueueEntry } from './queue-entries';
import { ReviewPane } from './review-pane';
import { ReviewQueue } from './review-queue';
import { useAudit } from '@/components/state/use-audit';
import { useReviewKeys } from './use-review-keys';

const QUEUE_KEYS = ['j', 'k', 'ArrowDown', 'ArrowUp', 'ArrowRight', 'ArrowLeft'];

export function AuditView(): ReactNode {
  const { team } = useTeamScreen();
  const { data: audit, isError } = useAudit();
  const { review: asked } = useUrlParams('review');
  if (!audit) return <Pending failed={isError} />;
  const entries = entriesOf(team, audit);
  const selected =
    entries.find(({ key }) => key === asked) ?? entries.find(needsVerdict) ?? entries[1] ?? entries[0];
  return (
    <>
      <Toolbar audit={audit} />
      {selected ? (
        <Review entries={entries} selected={selected} />
      ) : (
        <EmptyState title={t('Nothing to review yet')}>
          {t('A task joins this queue when it is completed, or has a finding.')}
        </EmptyState>
      )}
    </>
  );
}

function needsVerdict({ onBoard: task }: QueueEntry): boolean {
  return task?.status === 'completed' && !stands(task.verdict);
}

function Toolbar({ audit: { findings, gaps } }: { audit: Outputs['audit']['get'] }): ReactNode {
  const { team, isLead } = useTeamScreen();
  const completed = team.tasks.filter(({ status }) => status === 'completed');
  const reviewed = completed.filter(({ verdict }) => stands(verdict)).length;
  return (
    <div className="flex flex-wrap items-center gap-1.5">
      <p role="status">
        <span className="font-medium">
          {t('{reviewed} of {total} reviewed', { reviewed, total: completed.length })}
        </span>
        <span className="text-muted"> · {describeCounts(countBySeverity(findings))}</span>
      </p>
      <Hint label={t('What this audit cannot see')} showsLabel={gaps.some(isUnreadEvidence)}>
        {gaps.map((gap, index) => (
          <p key={index}>{say(gap)}</p>
        ))}
      </Hint>
      <div className="ml-auto flex gap-1.5">
        {isLead && (
          <>
            <Button variant="quiet" onClick={() => openDialog({ kind: 'checks' })}>
              <ListChecks aria-hidden className="size-3.5" /> {t('Checks')}
            </Button>
            <Button variant="quiet" onClick={() => openDialog({ kind: 'share' })}>
              <Link2 aria-hidden className="size-3.5" /> {t('Share')}
            </Button>
          </>
        )}
        <Button onClick={() => openDialog({ kind: 'export' })}>
          <Download aria-hidden className="size-3.5" /> {t('Export')}
        </Button>
      </div>
    </div>
  );
}

function Review({ entries, selected }: { entries: QueueEntry[]; selected: QueueEntry }): ReactNode {
  const { setParams } = useUrlActions();
  const place = entries.indexOf(selected);
  const top = useRef<HTMLDivElement>(null);
  // Once a task is on screen it stays there, even if a new finding or another tab's verdict would pick another.
  useEffect(() => setParams({ review: selected.key }), [setParams, selected.key]);

  /** The attention list gives way, so that the evidence starts at the top of the screen. */
  function goTo(entry?: QueueEntry): void {
    if (!entry) return;
    setParams({ review: entry.key });
    top.current?.scrollIntoView();
  }
  const next = [...entries.slice(place + 1), ...entries.slice(0, place)].find(needsVerdict);
  useReviewKeys(QUEUE_KEYS, (key) =>
    goTo(entries[place + (['j', 'arrowdown', 'arrowright'].includes(key) ? 1 : -1)]),
  );

  return (
    <div
      ref={top}
      className="grid min-h-[calc(100vh-5.5rem)] scroll-mt-14 grid-cols-1 content-start items-start gap-2 wide:grid-cols-[16rem_minmax(0,1fr)] wide:gap-3"
    >
      <ReviewQueue entries={entries} selected={selected} onSelect={goTo} />
      <div className="min-w-0 space-y-1.5">
        <ReviewPane key={selected.key} entry={selected} onDecided={() => goTo(next)} />
        <p className="text-xs text-muted max-half:hidden">
          {t('J and K move · A accepts · C requests changes · D shows every diff')}
        </p>
      </div>
    </div>
  );
}
