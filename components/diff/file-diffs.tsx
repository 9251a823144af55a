/** The diffs of one file, with each comment under its lines. This is the part that brings in the diff library. */
import type { ReactNode } from 'react';
import { getChangeKey, type ChangeData } from 'react-diff-view';
import { groupBy, mapValues } from 'remeda';
import { errorCodeOf, explainActionError } from '@/components/api/trpc';
import { useDrafts, usePreference, type Draft } from '@/components/state/review-drafts';
import { WithCode } from '@/components/ui/code';
import { Pending } from '@/components/ui/pending';
import { describeDiff } from '@/lib/audit/describe';
import type { ReviewFile } from '@/lib/audit/review-files';
import { t } from '@/lib/i18n/translate';
import { creditsOf, DiffTable } from './diff-table';
import { isNumbered, linesAt, linesUnder, onSide, placeOf, sideOf } from './hunks';
import { focusDraft, ThreadCard, type Thread } from './threads';
import { useFileDiffs, type LoadedDiff } from './use-file-diffs';

export interface FileDiffsProps {
  file: Pick<ReviewFile, 'path' | 'worktree'>;
  parts: LoadedDiff['of'][];
  captionOf: (part: LoadedDiff['of']) => ReactNode;
  threads: Thread[];
  /** The changes are those after this time, so the lines that were reviewed are on the old side. */
  since?: number;
  /** The task that a comment goes to, given those behind the line. Without one, the line takes no comment. */
  taskFor?: (taskIds: string[]) => string | undefined;
  canSplit: boolean;
}

interface Anchor {
  thread: Thread;
  loaded?: LoadedDiff;
  lines: ChangeData[];
}

export function FileDiffs({
  file,
  parts,
  captionOf,
  threads,
  since,
  taskFor,
  canSplit,
}: FileDiffsProps): ReactNode {
  const diffs = useFileDiffs(parts, since);
  const [[isSplit], [, setDrafts]] = [usePreference('split-diffs'), useDrafts()];
  const anchors = threads.map((thread) => anchorOf(thread, diffs, since !== undefined));
  const isLoaded = diffs.every(({ diff, error }) => diff ?? error);
  const card = ({ thread, loaded }: Anchor): ReactNode => (
    <ThreadCard
      key={thread.id}
      thread={thread}
      isAdrift={!loaded}
      remark={
        since !== undefined && isUntouched(thread, diffs)
          ? t('These lines are as they were at the review.')
          : undefined
      }
    />
  );

  function pick(loaded: LoadedDiff, change: ChangeData, extend: boolean): void {
    const { diff, hunks, of } = loaded;
    const hunk = hunks.find(({ changes }) => changes.includes(change));
    const taskId = diff && hunk && taskFor?.(creditsOf(diff, hunk) ?? of.taskIds);
    if (!diff || !hunk || taskId === undefined) return;
    const open = extend
      ? anchors.findLast((one) => one.loaded === loaded && 'taskId' in one.thread && one.thread.isEditing)
      : undefined;
    const side = open?.thread.comment.side ?? (open ? 'new' : sideOf(change));
    const lines = onSide(hunk.changes, side);
    const ends = [change, ...(open?.lines ?? [])].map((one) => lines.indexOf(one));
    if (ends.includes(-1)) return;
    const place = placeOf(lines.slice(Math.min(...ends), Math.max(...ends) + 1), side, isNumbered(diff));
    const comment = {
      path: file.path,
      worktree: file.worktree,
      text: open?.thread.comment.text ?? '',
      ...place,
    };
    const draft: Draft = {
      id: open?.thread.id ?? crypto.getRandomValues(new Uint32Array(2)).join('-'),
      taskId,
      comment,
      isEditing: true,
    };
    focusDraft(draft.id);
    setDrafts((all) => [
      ...all.filter(({ id, comment: { text } }) => id !== draft.id && text.trim() !== ''),
      draft,
    ]);
  }

  return (
    <>
      {isLoaded && anchors.filter(({ loaded }) => !loaded).map(card)}
      {diffs.map((loaded) => {
        const { key, of, diff, hunks, error, expand } = loaded;
        const own = anchors.filter((anchor) => anchor.loaded === loaded);
        const byLine = groupBy(own, ({ lines }) =>
          getChangeKey(endOfChange(loaded, lines, since !== undefined)),
        );
        const takesComments = (diff?.credits ?? [of.taskIds]).some((ids) => taskFor?.(ids) !== undefined);
        return (
          <figure
            key={key}
            aria-label={t('Diff of {path}', { path: file.path })}
            data-loaded={isLoaded || undefined}
            className="border-t text-xs"
          >
            <figcaption className="px-2.5 py-1 text-muted">
              {captionOf(of)}
              {diff && describeDiff(diff).join(' ')}
            </figcaption>
            {(!diff || Boolean(error)) && (
              <div className="px-2.5 pb-1 text-muted">
                {errorCodeOf(error) ? (
                  <WithCode text={explainActionError(error)} />
                ) : (
                  <Pending failed={Boolean(error)} />
                )}
              </div>
            )}
            {diff && hunks.length > 0 && (
              <DiffTable
                path={file.path}
                diff={diff}
                hunks={hunks}
                isSplit={isSplit && canSplit}
                widgets={mapValues(byLine, (here) => here.map(card))}
                selected={own.flatMap(({ thread, lines }) =>
                  'taskId' in thread && thread.isEditing ? lines.map(getChangeKey) : [],
                )}
                onPick={takesComments ? (change, extend) => pick(loaded, change, extend) : undefined}
                onExpand={expand}
              />
            )}
          </figure>
        );
      })}
    </>
  );
}

function anchorOf(thread: Thread, diffs: LoadedDiff[], isSince: boolean): Anchor {
  const wasReviewed = isSince && 'verdict' in thread && thread.verdict.outdated;
  const { id, comment } = thread;
  // A line that was removed at the review can only be there again as a new one.
  const side = wasReviewed ? (comment.side ? 'new' : 'old') : (comment.side ?? 'new');
  for (const loaded of wasReviewed ? diffs : diffs.toReversed()) {
    const { diff, hunks } = loaded;
    const place = diff?.commentPlaces?.[id];
    if (!diff || place === null) continue;
    const lines = place ? linesAt(hunks, comment, place) : linesUnder(hunks, comment, side, isNumbered(diff));
    if (lines?.length) return { thread, loaded, lines };
  }
  return { thread, lines: [] };
}

/** A comment from the review stands under the whole of what took its lines' place. */
function endOfChange({ hunks }: LoadedDiff, lines: ChangeData[], isSince: boolean): ChangeData {
  const last = lines.at(-1) as ChangeData;
  const changes = hunks.find((hunk) => hunk.changes.includes(last))?.changes ?? [];
  let at = changes.indexOf(last);
  while (isSince && last.type === 'delete' && (changes[at + 1]?.type ?? 'normal') !== 'normal') at += 1;
  return changes[at] ?? last;
}

/** Only a recording can say that, since the logs miss what a command changes. */
function isUntouched(thread: Thread, diffs: LoadedDiff[]): boolean {
  const { quote, side } = thread.comment;
  if (!('verdict' in thread) || !thread.verdict.outdated || !quote || side || diffs.length === 0)
    return false;
  return diffs.every(({ diff, hunks }) => {
    if (!diff?.starts || diff.omittedLines) return false;
    const place = diff.commentPlaces?.[thread.id];
    if (place === undefined)
      return !diff.hunks
        .flat()
        .some((line) => line.startsWith('-') && quote.some((text) => line.startsWith(text, 1)));
    return (
      place?.side === 'old' && linesAt(hunks, thread.comment, place).every(({ type }) => type === 'normal')
    );
  });
}
