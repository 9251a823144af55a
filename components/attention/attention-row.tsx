import clsx from 'clsx';
import {
  CalendarX,
  CircleCheck,
  RefreshCw,
  Repeat,
  UserX,
  CircleAlert,
  CirclePause,
  FileDiff,
  Hourglass,
  Inbox,
  MessageCircleQuestion,
  MessageSquareWarning,
  RotateCcw,
  TriangleAlert,
  type LucideIcon,
} from 'lucide-react';
import type { ReactNode } from 'react';
import { obstacleToDialog } from '@/components/state/dialog-obstacles';
import { outageObstacle, type Standing } from '@/components/state/team-context';
import { Button } from '@/components/ui/button';
import { WithCode } from '@/components/ui/code';
import { Ago } from '@/components/ui/time';
import { t } from '@/lib/i18n/translate';
import { describeFix } from '@/lib/team/describe';
import type { AttentionItem, AttentionKind } from '@/lib/team/model';
import { dialogKindOf, placeOfFix, placeOfItem, type Place, type Remedy } from './fixes';
import { Snooze } from './snooze';

const ICONS: Record<AttentionKind, [LucideIcon, string]> = {
  'lead-waiting': [MessageCircleQuestion, 'text-accent'],
  'lead-failed': [CircleAlert, 'text-bad'],
  'owner-failed': [CircleAlert, 'text-bad'],
  'question-open': [MessageCircleQuestion, 'text-accent'],
  'owner-gone': [UserX, 'text-bad'],
  'owner-looping': [Repeat, 'text-bad'],
  'owner-retrying': [RefreshCw, 'text-warn'],
  'team-stuck': [CirclePause, 'text-bad'],
  'order-failed': [CalendarX, 'text-warn'],
  finished: [CircleCheck, 'text-good'],
  'owner-stopped': [CirclePause, 'text-warn'],
  'never-started': [CirclePause, 'text-warn'],
  'changes-requested': [MessageSquareWarning, 'text-warn'],
  'audit-error': [CircleAlert, 'text-bad'],
  'blocker-reopened': [RotateCcw, 'text-warn'],
  'scope-crossed': [FileDiff, 'text-bad'],
  overlap: [TriangleAlert, 'text-warn'],
  'owner-quiet': [Hourglass, 'text-muted'],
  'ready-unclaimed': [Inbox, 'text-muted'],
};

interface RowProps {
  item: AttentionItem;
  standing: Standing;
  /** Shown before the age, where the list holds several Teams. */
  teamTitle?: string;
  snoozed?: boolean;
  onOpen: (place: Place) => void;
  onFix: (fix: Remedy) => void;
}

export function AttentionRow({
  item,
  standing,
  teamTitle,
  snoozed = false,
  onOpen,
  onFix,
}: RowProps): ReactNode {
  const { message, evidence, since, holdsUp, fix, otherFix } = item;
  const { team, isLead, outage } = standing;
  const [Icon, colour] = ICONS[item.kind];
  const needsLoading =
    teamTitle !== undefined &&
    team.link.state === 'lead-not-loaded' &&
    team.link.canResume &&
    dialogKindOf(fix) !== undefined;
  const remedies: Remedy[] = needsLoading ? [{ kind: 'resume' }, fix] : otherFix ? [fix, otherFix] : [fix];
  const offered = remedies.flatMap((remedy) => {
    const kind = dialogKindOf(remedy);
    if (kind === undefined)
      return {
        remedy,
        run: () => onOpen(placeOfFix(remedy)),
        obstacle: teamTitle && outage && outageObstacle(),
      };
    return isLead && team.link.state !== 'copy'
      ? { remedy, run: () => onFix(remedy), obstacle: obstacleToDialog(standing, kind) }
      : [];
  });
  // A Team's own page says this once, at its top.
  const why = teamTitle !== undefined && !outage && !needsLoading ? offered[0]?.obstacle : undefined;

  return (
    <li className="flex flex-wrap items-center gap-x-2 gap-y-1 py-1.5 pr-1 pl-3 half:flex-nowrap">
      <Icon
        aria-hidden
        className={clsx('mt-0.5 size-3.5 shrink-0 self-start', snoozed ? 'text-muted' : colour)}
      />
      <div className="min-w-0 flex-1 max-half:basis-5/6">
        <p className="flex flex-wrap items-baseline gap-x-2 wrap-anywhere">
          <button
            type="button"
            disabled={teamTitle !== undefined && outage !== undefined}
            onClick={() => onOpen(placeOfItem(item))}
            title={message}
            className={clsx('text-left font-medium enabled:hover:underline', snoozed && 'text-muted')}
          >
            <span className="line-clamp-2">{message}</span>
          </button>
          <span className="flex min-w-0 gap-1 text-xs whitespace-nowrap text-muted">
            {teamTitle && <span className="truncate text-ink">{teamTitle} ·</span>}
            <Ago time={since} />
            {holdsUp > 0 && ` · ${t('holds up {count}', { count: holdsUp })}`}
          </span>
        </p>
        <p title={evidence} className="line-clamp-2 text-xs wrap-anywhere text-muted">
          {evidence}
        </p>
        {why && (
          <p className="text-xs text-warn">
            <WithCode text={why} />
          </p>
        )}
      </div>
      <div className="ml-auto flex items-center gap-1">
        {!snoozed &&
          offered.map(({ remedy, run, obstacle }, at) => (
            <Button
              key={remedy.kind}
              variant={at === 0 ? 'plain' : 'quiet'}
              disabled={Boolean(obstacle)}
              title={obstacle}
              onClick={run}
            >
              {remedy.kind === 'resume' ? t('Load the Lead…') : describeFix(remedy)}
            </Button>
          ))}
        {/* An error from before an outage says nothing once that is over. */}
        {isLead && <Snooze key={outage?.since} itemKey={item.key} standing={standing} snoozed={snoozed} />}
      </div>
    </li>
  );
}
