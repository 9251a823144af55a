/** One changed file. Its diffs are fetched and drawn only once it is open and near the screen. */
import clsx from 'clsx';
import { memo, useEffect, useRef, type ReactNode } from 'react';
import { useInView } from 'react-intersection-observer';
import { isDeepEqual } from 'remeda';
import { useSession } from '@/components/api/use-session';
import type { FileDiffsProps } from '@/components/diff/file-diffs';
import { ThreadCard } from '@/components/diff/threads';
import { LineCounts } from '@/components/facts/line-counts';
import { lazily } from '@/components/ui/lazily';
import { WrappedPath } from '@/components/ui/path';
import { Chevron } from '@/components/ui/section';
import { describeScope } from '@/lib/audit/describe';
import {
  describeChangeScope,
  describeKind,
  describeMakers,
  describeOmission,
} from '@/lib/audit/describe-changes';
import type { AuditMember, FileChange, ShellWrite, TaskChange } from '@/lib/audit/model';
import { foldedBecause, isOutOfScope, type ReviewFile } from '@/lib/audit/review-files';
import { t } from '@/lib/i18n/translate';
import { nameOf } from '@/lib/team/members';
import { Byline } from './byline';

export const FileDiffs = lazily(async () => (await import('@/components/diff/file-diffs')).FileDiffs);

interface FileCardProps extends Pick<FileDiffsProps, 'threads' | 'since' | 'taskFor' | 'canSplit'> {
  file: ReviewFile;
  taskId?: string;
  members: AuditMember[];
  isOpen: boolean;
  onOpen: (path: string, open: boolean) => void;
  /** Another object each time that it is to come on screen. */
  revealed?: object;
  /** Missing where files are not marked. */
  isViewed?: boolean;
  onViewed: (file: ReviewFile, viewed: boolean) => void;
}

const LINE_HEIGHT = 20;
const MOST_RESERVED_LINES = 60;

export const FileCard = memo(
  function FileCard({
    file,
    taskId,
    members,
    isOpen,
    onOpen,
    revealed,
    isViewed,
    onViewed,
    ...diffProps
  }: FileCardProps): ReactNode {
    const { path, changes, writes, shellWrites } = file;
    const { threads } = diffProps;
    const hasDiffs = useSession()?.diffs === true;
    const parts = hasDiffs ? [...changes.filter(hasLines), ...writes].sort((a, b) => a.time - b.time) : [];
    const bare = [...changes, ...writes, ...shellWrites].filter((part) => !parts.includes(part));
    const { ref, inView } = useInView({ rootMargin: '800px', triggerOnce: true, skip: !isOpen });
    const header = useRef<HTMLDivElement>(null);
    useEffect(() => {
      if (!revealed) return;
      header.current?.parentElement?.scrollIntoView();
      header.current?.querySelector('button')?.focus({ preventScroll: true });
    }, [revealed]);

    const captionOf = (part: Part): ReactNode => (
      <Caption
        part={part}
        isGuess={shellWrites.includes(part as ShellWrite)}
        taskId={taskId}
        members={members}
      />
    );
    const name = (
      <span className="min-w-0 font-mono text-xs leading-4.5 font-medium wrap-anywhere">
        <WrappedPath path={path} />
      </span>
    );
    const folded = foldedBecause(file);
    const reserved = LINE_HEIGHT * Math.min(MOST_RESERVED_LINES, (file.added ?? 0) + (file.removed ?? 0) + 4);
    return (
      <li ref={ref} data-write={path} className="scroll-mt-14 overflow-clip rounded-lg border bg-canvas">
        <div
          ref={header}
          className="sticky top-(--under-header,0) z-[1] flex min-h-8 flex-wrap items-center gap-x-2 bg-sunken px-2 py-0.5"
        >
          {parts.length > 0 ? (
            <button
              type="button"
              aria-expanded={isOpen}
              onClick={() => onOpen(path, !isOpen)}
              className="flex min-h-6 min-w-0 flex-1 basis-40 items-center gap-1 rounded text-left"
            >
              <Chevron open={isOpen} /> {name}
            </button>
          ) : (
            <p className="flex min-w-0 flex-1 basis-40 pl-4.5">{name}</p>
          )}
          {folded && (
            <span className="text-xs text-muted">{folded === 'long' ? t('Long diff') : t('Generated')}</span>
          )}
          <Scope file={file} />
          <LineCounts added={file.added} removed={file.removed} />
          {isViewed !== undefined && (
            <label className="flex min-h-6 cursor-pointer items-center gap-1 text-xs text-muted">
              <input
                type="checkbox"
                checked={isViewed}
                onChange={({ target }) => onViewed(file, target.checked)}
                className="accent-accent-solid"
              />
              {t('Viewed')}
            </label>
          )}
        </div>
        {(isOpen || parts.length === 0) &&
          bare.map((part, at) => (
            <p key={at} className="border-t px-2.5 py-1 text-xs text-muted">
              {captionOf(part)}
              {'kind' in part && describeOmission(part)}
            </p>
          ))}
        {parts.length + bare.length === 0 && (
          <p className="border-t px-2.5 py-1 text-xs text-warn">
            {t('No change to this file is seen here.')}
          </p>
        )}
        {parts.length === 0 &&
          threads.map((thread) => <ThreadCard key={thread.id} thread={thread} isAdrift />)}
        {parts.length > 0 && isOpen && (
          <div
            className="min-h-(--reserved) has-[[data-loaded]]:min-h-0"
            style={{ '--reserved': `${reserved}px` } as object}
          >
            {inView && <FileDiffs file={file} parts={parts} captionOf={captionOf} {...diffProps} />}
          </div>
        )}
      </li>
    );
  },
  (before, now) => before.revealed === now.revealed && isDeepEqual(before, now),
);

type Part = TaskChange | FileChange | ShellWrite;

const hasLines = ({ omitted, added, removed }: FileChange): boolean => !omitted && Boolean(added || removed);

function Scope({ file }: { file: ReviewFile }): ReactNode {
  const judged = [...file.changes, ...file.writes, ...file.shellWrites].filter((part) => 'inScope' in part);
  const isOutside = isOutOfScope(file);
  const part = judged.find(({ inScope }) => inScope === false) ?? judged[0];
  return (
    part && (
      <span
        className={clsx(
          'rounded-full text-xs leading-4.5',
          isOutside ? 'bg-warn-soft px-2 font-medium text-warn' : 'text-muted',
        )}
      >
        {'tool' in part ? describeScope(part) : describeChangeScope(part)}
      </span>
    )
  );
}

function Caption({
  part,
  isGuess,
  taskId,
  members,
}: Pick<FileCardProps, 'taskId' | 'members'> & { part: Part; isGuess: boolean }): ReactNode {
  const { taskIds, worktree, time } = part;
  const others = taskIds.filter((id) => id !== taskId);
  const what =
    'kind' in part
      ? [describeKind(part), 'actorIds' in part && describeMakers(part, members)]
      : [
          isGuess
            ? part.removed
              ? t('A command seems to remove it')
              : t('A command seems to write it')
            : t('Written, as only the logs show'),
          nameOf(members, part.actorId),
        ];
  const where = [
    others.length > 0 &&
      (others.length < taskIds.length
        ? t('shared with {tasks}', { tasks: others })
        : t('under {tasks}', { tasks: others })),
    worktree !== undefined &&
      t('in the worktree {path}', { path: worktree.split(/[\\/]/).at(-1) ?? worktree }),
  ];
  return (
    <Byline
      time={time}
      sources={'source' in part ? [part.source] : []}
      members={members}
      facts={[...what, ...where]}
    />
  );
}
