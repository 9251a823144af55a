import clsx from 'clsx';
import { ChevronRight } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { useSession } from '@/components/api/use-session';
import { WrappedPath } from '@/components/ui/path';
import { describeScope } from '@/lib/audit/describe';
import type { Write } from '@/lib/audit/model';
import { t } from '@/lib/i18n/translate';

interface FileRowProps {
  file: Pick<Write, 'path' | 'inScope' | 'taskIds' | 'time'>;
  counts?: ReactNode;
  byline: ReactNode;
  /** Missing for a file that has none. */
  diff?: ReactNode;
  startsOpen?: boolean;
  /** When the task got its latest verdict. */
  reviewedAt?: number;
  /** In place of the usual words about its scope. */
  scope?: string;
}

/** One file in a list of changes or writes, which opens to its diff. */
export function FileRow({
  file,
  counts,
  byline,
  diff,
  startsOpen = false,
  reviewedAt = Infinity,
  scope,
}: FileRowProps): ReactNode {
  const [open, setOpen] = useState(startsOpen);
  const hasDiff = useSession()?.diffs === true && diff !== undefined;
  const headline = (
    <>
      <span className="min-w-0 flex-1 font-mono text-xs leading-4.5 wrap-anywhere">
        <WrappedPath path={file.path} />
      </span>{' '}
      {file.time > reviewedAt && (
        <span className="shrink-0 rounded-full bg-accent-soft px-2 text-xs leading-4.5 font-medium">
          {t('Since the review')}{' '}
        </span>
      )}
      <span
        className={clsx(
          'shrink-0 rounded-full text-xs leading-4.5',
          file.inScope === false ? 'bg-warn-soft px-2 font-medium text-warn' : 'text-muted',
        )}
      >
        {scope ?? describeScope(file)}
      </span>
      {counts && <span className="ml-1 flex min-w-12 justify-end">{counts}</span>}
    </>
  );
  return (
    <li data-write={file.path}>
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
        <p className="flex items-start gap-1 pl-4.5">{headline}</p>
      )}
      <div className="pl-4.5">{byline}</div>
      {hasDiff && open && diff}
    </li>
  );
}

/** The small print that says under which other tasks, and in which worktree, a file was changed. */
export function placeFacts(
  { taskIds, worktree }: Pick<Write, 'taskIds' | 'worktree'>,
  taskId?: string,
): (string | false)[] {
  const others = taskIds.filter((id) => id !== taskId);
  return [
    others.length > 0 &&
      (others.length < taskIds.length
        ? t('shared with {tasks}', { tasks: others })
        : t('under {tasks}', { tasks: others })),
    worktree !== undefined &&
      t('in the worktree {path}', { path: worktree.split(/[\\/]/).at(-1) ?? worktree }),
  ];
}
