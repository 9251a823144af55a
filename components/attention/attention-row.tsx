import { useMutation } from '@tanstack/react-query';
import clsx from 'clsx';
import {
  AlarmClock,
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
import { DropdownMenu } from 'radix-ui';
import type { ReactNode } from 'react';
import { openDialog } from '@/components/state/dialogs';
import { explainActionError, useTRPC } from '@/components/api/trpc';
import { useTeamScreen } from '@/components/state/team-context';
import { useUrlActions } from '@/components/state/url-state';
import { Button } from '@/components/ui/button';
import { Menu, MENU_ITEM } from '@/components/ui/menu';
import { Ago } from '@/components/ui/time';
import { t } from '@/lib/i18n/translate';
import { assignmentNotice } from '@/lib/team/actions';
import { rankCandidates } from '@/lib/team/candidates';
import { describeFix } from '@/lib/team/describe';
import type { AttentionItem, AttentionKind, Fix } from '@/lib/team/model';

const ICONS: Record<AttentionKind, [LucideIcon, string]> = {
  'lead-waiting': [MessageCircleQuestion, 'text-accent'],
  'lead-failed': [CircleAlert, 'text-bad'],
  'owner-failed': [CircleAlert, 'text-bad'],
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

const SNOOZES = [
  ['For 15 minutes', 15],
  ['For an hour', 60],
  ['For a day', 24 * 60],
] as const;

export function AttentionRow({
  item,
  snoozed = false,
}: {
  item: AttentionItem;
  snoozed?: boolean;
}): ReactNode {
  const { select } = useUrlActions();
  const { team, isLead } = useTeamScreen();
  const snooze = useMutation(useTRPC().attention.snooze.mutationOptions());
  const snoozeFor = (minutes: number): void => snooze.mutate({ teamId: team.id, key: item.key, minutes });
  const {
    message,
    evidence,
    since,
    holdsUp,
    taskIds: [taskId],
  } = item;
  const [Icon, colour] = ICONS[item.kind];
  return (
    <li className="flex flex-wrap items-center gap-x-2 gap-y-1 py-2 pr-1 pl-3 half:flex-nowrap">
      <Icon
        aria-hidden
        className={clsx('mt-0.5 size-3.5 shrink-0 self-start', snoozed ? 'text-muted' : colour)}
      />
      <div className={clsx('min-w-0 flex-1', team.link.state !== 'copy' && 'max-half:basis-5/6')}>
        <p className="flex flex-wrap items-baseline gap-x-2 wrap-anywhere">
          <button
            type="button"
            onClick={() => select(taskId ? { task: taskId } : { member: team.id })}
            title={message}
            className={clsx('text-left font-medium hover:underline', snoozed && 'text-muted')}
          >
            <span className="line-clamp-2">{message}</span>
          </button>
          <span className="text-xs text-muted">
            <Ago time={since} />
            {holdsUp > 0 && ` · ${t('holds up {count}', { count: holdsUp })}`}
          </span>
        </p>
        <p title={evidence} className="line-clamp-2 text-xs wrap-anywhere text-muted">
          {evidence}
        </p>
        {snooze.error && (
          <p role="alert" className="text-xs text-bad">
            {explainActionError(snooze.error)}
          </p>
        )}
      </div>
      {isLead && (
        <div className="ml-auto flex gap-0.5">
          {snoozed ? (
            <Button variant="quiet" onClick={() => snoozeFor(0)}>
              {t('End the snooze')}
            </Button>
          ) : (
            <>
              <FixButton fix={item.fix} />
              <Menu
                trigger={
                  <Button variant="quiet" aria-label={t('Snooze')} title={t('Snooze')}>
                    <AlarmClock aria-hidden className="size-3.5" />
                  </Button>
                }
              >
                {SNOOZES.map(([label, minutes]) => (
                  <DropdownMenu.Item key={label} onSelect={() => snoozeFor(minutes)} className={MENU_ITEM}>
                    {t(label)}
                  </DropdownMenu.Item>
                ))}
              </Menu>
            </>
          )}
        </div>
      )}
    </li>
  );
}

function FixButton({ fix }: { fix: Fix }): ReactNode {
  const { select, review } = useUrlActions();
  const { team } = useTeamScreen();
  const { webUrl, state } = team.link;
  if (fix.kind === 'answer') {
    return (
      webUrl && (
        <a
          href={webUrl}
          target="dsh-web"
          rel="noreferrer"
          className="inline-flex h-7 items-center rounded-md border px-2.5 font-medium whitespace-nowrap hover:bg-hover"
        >
          {describeFix(fix)}
        </a>
      )
    );
  }
  if (fix.kind === 'review') return <Button onClick={() => review(fix.taskId)}>{describeFix(fix)}</Button>;
  const task = team.tasks.find(({ id }) => id === fix.taskId);
  if (!task || state === 'copy') return null;

  const apply = (): void => {
    if (fix.kind === 'tell')
      openDialog({ kind: 'message', memberId: fix.memberId, text: assignmentNotice(task.id) });
    else if (fix.kind === 'interrupt') openDialog({ kind: 'interrupt', memberId: fix.memberId });
    else if (fix.kind === 'reassign')
      openDialog({ kind: 'reassign', task, ownerId: fix.ownerId ?? rankCandidates(team, task)[0]?.id });
    else if (fix.kind === 'send-back') openDialog({ kind: 'send-back', task });
    else select({ task: task.id });
  };
  return (
    <Button onClick={apply}>
      {fix.kind === 'reassign' && task.ownerId ? t('Reassign {task}', { task: task.id }) : describeFix(fix)}
    </Button>
  );
}
