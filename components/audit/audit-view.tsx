/** The reviewer's queue, and beside it the evidence on the task in hand. */
import clsx from 'clsx';
import { Download, Link2, ListChecks } from 'lucide-react';
import { useEffect, useRef, useState, type ReactNode } from 'react';
import { isDialogOpen, openDialog } from '@/components/state/dialogs';
import type { Outputs } from '@/components/api/trpc';
import { useTeamScreen } from '@/components/state/team-context';
import { useUrlActions, useUrlParams } from '@/components/state/url-state';
import { Button } from '@/components/ui/button';
import { EmptyState } from '@/components/ui/empty-state';
import { Pending } from '@/components/ui/pending';
import { useKeys } from '@/components/ui/use-keys';
import { describeCounts } from '@/lib/audit/describe';
import { countBySeverity } from '@/lib/audit/queue';
import { standingVerdict, type Decision } from '@/lib/team/verdicts';
import { say, t } from '@/lib/i18n/translate';
import { entriesOf, type QueueEntry } from './queue-entries';
import { ReviewPane } from './review-pane';
import { ReviewQueue } from './review-queue';
import { useAudit } from '@/components/state/use-audit';

const REVIEW_KEYS = ['j', 'k', 'ArrowDown', 'ArrowUp', 'a', 'c', 'd'];

export function AuditView(): ReactNode {
  const { team } = useTeamScreen();
  const { data: audit, isError } = useAudit();
  const { review: asked } = useUrlParams('review');
  if (!audit) return <Pending failed={isError} />;
  const entries = entriesOf(team, audit);
  const selected = entries.find(({ key }) => key === asked) ?? entries.find(needsVerdict) ?? entries[0];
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
  return task?.status === 'completed' && !standingVerdict(task);
}

function Toolbar({ audit: { findings, gaps } }: { audit: Outputs['audit']['get'] }): ReactNode {
  const { team, isLead } = useTeamScreen();
  const completed = team.tasks.filter(({ status }) => status === 'completed');
  const reviewed = completed.filter(standingVerdict).length;
  return (
    <div className="space-y-1">
      <div className="flex flex-wrap items-center gap-1.5">
        <p role="status" className="mr-auto">
          <span className="font-medium">
            {t('{reviewed} of {total} reviewed', { reviewed, total: completed.length })}
          </span>
          <span className="text-muted"> · {describeCounts(countBySeverity(findings))}</span>
        </p>
        <div className={clsx('flex gap-1.5', isLead && 'max-half:-ml-2.5')}>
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
      <details className="text-xs text-muted">
        <summary className="w-fit cursor-pointer rounded py-1">
          {t('What this audit cannot see')} ({gaps.length})
        </summary>
        <ul className="list-disc space-y-0.5 pb-1 pl-7 wrap-anywhere">
          {gaps.map((gap, index) => (
            <li key={index}>{say(gap)}</li>
          ))}
        </ul>
      </details>
    </div>
  );
}

function Review({ entries, selected }: { entries: QueueEntry[]; selected: QueueEntry }): ReactNode {
  const { setParams } = useUrlActions();
  const [expanded, setExpanded] = useState(false);
  const place = entries.indexOf(selected);
  const top = useRef<HTMLDivElement>(null);
  // Once a task is on screen it stays there, even if a new finding or another tab's verdict would pick another.
  useEffect(() => setParams({ review: selected.key }), [setParams, selected.key]);

  /** The attention list and the roster give way, so that the evidence starts at the top of the screen. */
  function goTo(entry?: QueueEntry): void {
    if (!entry) return;
    setParams({ review: entry.key });
    top.current?.scrollIntoView();
  }
  function decide(decision: Decision): void {
    const task = selected.onBoard;
    const next = [...entries.slice(place + 1), ...entries.slice(0, place)].find(needsVerdict);
    if (task?.status === 'completed')
      openDialog({ kind: 'verdict', task, decision, onDone: () => goTo(next) });
  }
  useKeys(REVIEW_KEYS, (event) => {
    const target = event.target as HTMLElement;
    if (isDialogOpen() || target.closest('input, textarea, select, [role="dialog"], [role="menu"]')) return;
    const key = event.key.toLowerCase();
    // Elsewhere the arrows scroll the page.
    if (key.startsWith('arrow') && !target.closest('nav')) return;
    event.preventDefault();
    if (key === 'd') setExpanded(!expanded);
    else if (key === 'a' || key === 'c') decide(key === 'a' ? 'accepted' : 'changes-requested');
    else goTo(entries[place + (key === 'j' || key === 'arrowdown' ? 1 : -1)]);
  });

  return (
    <div
      ref={top}
      className="grid min-h-[calc(100vh-5.5rem)] scroll-mt-14 grid-cols-1 content-start items-start gap-2 half:grid-cols-[13rem_minmax(0,1fr)] wide:grid-cols-[18rem_minmax(0,1fr)] wide:gap-3"
    >
      <ReviewQueue entries={entries} selected={selected} onSelect={goTo} />
      <div className="min-w-0 space-y-1.5">
        <ReviewPane key={selected.key} entry={selected} expanded={expanded} onDecide={decide} />
        <p className="text-xs text-muted max-half:hidden">
          {t('J and K move · A accepts · C requests changes · D shows every diff')}
        </p>
      </div>
    </div>
  );
}
