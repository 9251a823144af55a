import clsx from 'clsx';
import { ChevronRight } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { useSession } from '@/components/api/use-session';
import { LongList } from '@/components/ui/long-list';
import { WrappedPath } from '@/components/ui/path';
import { describeScope } from '@/lib/audit/describe';
import type { AuditMember, ShellWrite } from '@/lib/audit/model';
import { t } from '@/lib/i18n/translate';
import { nameOf } from '@/lib/team/members';
import { Byline } from './byline';
import { DiffView } from './diff-view';

interface WriteListProps {
  writes: ShellWrite[];
  taskId?: string;
  members: AuditMember[];
  /** Whether diffs start open. Missing for writes that have none. */
  expanded?: boolean;
  /** When the task got its latest verdict. */
  reviewedAt?: number;
}

export function WriteList({ writes, ...rest }: WriteListProps): ReactNode {
  return (
    <LongList className="space-y-1.5">
      {writes.map((write) => (
        <WriteRow
          key={`${write.source.log} ${write.source.seq} ${write.path} ${rest.expanded}`}
          write={write}
          {...rest}
        />
      ))}
    </LongList>
  );
}

function WriteRow({
  write,
  taskId,
  members,
  expanded,
  reviewedAt = Infinity,
}: Omit<WriteListProps, 'writes'> & { write: ShellWrite }): ReactNode {
  const { path, worktree, actorId, taskIds, inScope, time, source } = write;
  const [open, setOpen] = useState(expanded);
  const hasDiff = useSession()?.diffs === true && expanded !== undefined;
  const others = taskIds.filter((id) => id !== taskId);
  const facts = [
    write.removed && t('Removed'),
    nameOf(members, actorId),
    others.length > 0 &&
      (others.length < taskIds.length
        ? t('shared with {tasks}', { tasks: others })
        : t('under {tasks}', { tasks: others })),
    worktree !== undefined && t('in the worktree {path}', { path: worktree.split('/').at(-1) ?? worktree }),
  ];
  const headline = (
    <>
      <span className="min-w-0 flex-1 font-mono text-xs leading-4.5 wrap-anywhere">
        <WrappedPath path={path} />
      </span>{' '}
      {time > reviewedAt && (
        <span className="shrink-0 rounded-full bg-accent-soft px-2 text-xs leading-4.5 font-medium">
          {t('Since the review')}{' '}
        </span>
      )}
      <span
        className={clsx(
          'shrink-0 rounded-full text-xs leading-4.5',
          inScope === false ? 'bg-warn-soft px-2 font-medium text-warn' : 'text-muted',
        )}
      >
        {describeScope(write)}
      </span>
    </>
  );
  return (
    <li data-write={path}>
      {hasDiff ? (
        <button
          type="button"
          aria-expanded={open}
          onClick={() => setOpen(!open)}
          className="flex w-full items-start gap-1 rounded text-left hover:bg-hover"
        >
          <ChevronRight
            aria-hidden
            className={clsx('mt-0.5 size-3.5 shrink-0 text-muted', open && 'rotate-90')}
          />
          {headline}
        </button>
      ) : (
        <p className="flex items-start gap-1">{headline}</p>
      )}
      <div className={clsx(hasDiff && 'pl-4.5')}>
        <Byline time={time} sources={[source]} members={members} facts={facts} />
      </div>
      {hasDiff && open && <DiffView write={write} />}
    </li>
  );
}
