/** A list of changed files, with its tree and its marks. */
import clsx from 'clsx';
import { useCallback, useEffect, useMemo, useState, type ReactNode } from 'react';
import { groupBy, omit, sumBy } from 'remeda';
import { useSession } from '@/components/api/use-session';
import type { FileDiffsProps } from '@/components/diff/file-diffs';
import { FileTree } from '@/components/diff/file-tree';
import { choiceFor, useOpenDiffs } from '@/components/diff/open-diffs';
import type { Thread } from '@/components/diff/threads';
import { LineCounts } from '@/components/facts/line-counts';
import { usePreference, useViewed } from '@/components/state/review-drafts';
import { TextButton } from '@/components/ui/button';
import { Section } from '@/components/ui/section';
import { Toggles } from '@/components/ui/toggles';
import { useCapped } from '@/components/ui/use-capped';
import type { FileEvidence } from '@/lib/audit/file-evidence';
import type { AuditMember } from '@/lib/audit/model';
import { foldedBecause, reviewFilesOf, type ReviewFile } from '@/lib/audit/review-files';
import { t } from '@/lib/i18n/translate';
import { FileCard, FileDiffs } from './file-card';

interface ChangedFilesProps extends Pick<FileDiffsProps, 'since' | 'taskFor'> {
  title: string;
  aside?: ReactNode;
  evidence: FileEvidence;
  members: AuditMember[];
  taskId?: string;
  threads?: Thread[];
  /** What its "viewed" marks are kept under. Without it, the list is a plain one, whose files start closed. */
  markedAs?: string;
  /** Above the files. */
  children?: ReactNode;
}

const FIRST_FILES = 500;
const TREE_FROM = 3;
const NO_THREADS: Thread[] = [];

export function ChangedFiles({
  title,
  aside,
  evidence,
  threads = NO_THREADS,
  markedAs,
  children,
  ...cardProps
}: ChangedFilesProps): ReactNode {
  const all = useMemo(
    () =>
      reviewFilesOf(
        evidence,
        threads.map(({ comment }) => comment),
      ),
    [evidence, threads],
  );
  const [files, more] = useCapped(all, FIRST_FILES);
  const openDiffs = useOpenDiffs();
  const { setOpen, reveal, revealed } = openDiffs;
  const [[viewed, setViewed], [isSplit, setSplit]] = [useViewed(), usePreference('split-diffs')];
  const [showsTree, setShowsTree] = useState(false);
  const hasDiffs = useSession()?.diffs;
  useEffect(() => FileDiffs.preload(), []);

  const isReview = markedAs !== undefined;
  const hasTree = isReview && files.length >= TREE_FROM;
  const isViewed = ({ key, stamp }: ReviewFile): boolean => viewed[markedAs + key] === stamp;
  const onViewed = useCallback(
    ({ key, path, stamp }: ReviewFile, isSet: boolean) => {
      setViewed((marks) => (isSet ? { ...marks, [markedAs + key]: stamp } : omit(marks, [markedAs + key])));
      setOpen(path, !isSet);
    },
    [markedAs, setViewed, setOpen],
  );
  const byPath = groupBy(threads, ({ comment }) => `/${comment.path}`);
  const threadsOf = ({ path, worktree, changes }: ReviewFile): Thread[] =>
    [...new Set([path, ...changes.flatMap(({ from }) => from ?? [])])]
      .flatMap((name) => byPath[`/${name}`] ?? [])
      .filter(({ comment }) => (comment.worktree ?? worktree) === worktree);
  const isCounted = all.some(({ added }) => added !== null);

  const summary = all.length > 0 && (
    <>
      <span className="tabular-nums">{all.length}</span>
      {isCounted && (
        <LineCounts
          added={sumBy(all, ({ added }) => added ?? 0)}
          removed={sumBy(all, ({ removed }) => removed ?? 0)}
        />
      )}
    </>
  );
  const tools = isReview && all.length > 0 && (
    <div className="ml-auto flex items-center gap-3">
      <span className="tabular-nums">
        {t('{viewed} of {total} viewed', { viewed: all.filter(isViewed).length, total: all.length })}
      </span>
      {hasTree && (
        <TextButton
          aria-expanded={showsTree}
          onClick={() => setShowsTree(!showsTree)}
          className="wide:hidden"
        >
          {t('File tree')}
        </TextButton>
      )}
      {hasDiffs && (
        <Toggles
          label={t('Layout of diffs')}
          options={[t('Unified'), t('Split')]}
          value={isSplit}
          onChange={setSplit}
        />
      )}
    </div>
  );
  return (
    <Section
      title={title}
      aside={
        <>
          {summary}
          {aside}
          {tools}
        </>
      }
    >
      {children}
      <div
        className={clsx(
          'grid grid-cols-1 items-start gap-2',
          hasTree && 'wide:grid-cols-[14rem_minmax(0,1fr)]',
        )}
      >
        {hasTree && (
          <FileTree
            files={files}
            isViewed={isViewed}
            hasComments={(file) => threadsOf(file).length > 0}
            onChoose={reveal}
            className={clsx(
              'max-h-64 wide:sticky wide:top-14 wide:max-h-[calc(100vh-4.5rem)]',
              !showsTree && 'max-wide:hidden',
            )}
          />
        )}
        <ul className="space-y-2 empty:hidden">
          {files.map((file) => {
            const own = threadsOf(file);
            const startsOpen = isReview && !isViewed(file) && (own.length > 0 || !foldedBecause(file));
            return (
              <FileCard
                key={file.key}
                {...cardProps}
                file={file}
                threads={own}
                canSplit={isReview}
                isOpen={choiceFor(openDiffs, file.path) ?? startsOpen}
                onOpen={setOpen}
                revealed={revealed?.path === file.path ? revealed : undefined}
                isViewed={isReview ? isViewed(file) : undefined}
                onViewed={onViewed}
              />
            );
          })}
        </ul>
      </div>
      {more}
    </Section>
  );
}
