/** One diff, drawn by react-diff-view. Its line numbers are the buttons that start a comment. */
import { UnfoldVertical } from 'lucide-react';
import {
  useCallback,
  useMemo,
  useState,
  type KeyboardEvent,
  type MouseEvent,
  type ReactElement,
  type ReactNode,
} from 'react';
import {
  Decoration,
  Diff,
  getChangeKey,
  Hunk,
  type ChangeData,
  type HunkData,
  type RenderGutter,
} from 'react-diff-view';
import { InView } from 'react-intersection-observer';
import type { FileDiff } from '@/lib/audit/diff';
import { formatList } from '@/lib/i18n/format';
import { t } from '@/lib/i18n/translate';
import { tokensOf } from './colours';
import { firstLinesOf, isNumbered, lineOf, paired, sideOf } from './hunks';

interface DiffTableProps {
  path: string;
  diff: FileDiff;
  /** The diff's own, with any context that has been opened. */
  hunks: HunkData[];
  isSplit: boolean;
  /** What stands under a line, by its key. */
  widgets: Record<string, ReactNode>;
  selected: string[];
  onPick?: (change: ChangeData, extend: boolean) => void;
  /** Opens the old file's lines from `start` up to, but not with, `end`. */
  onExpand?: (start: number, end: number) => void;
}

const EXPANDED_AT_ONCE = 20;
/** A long diff is drawn as it is scrolled to. */
const FIRST_LINES = 120;

export function DiffTable({
  path,
  diff,
  hunks,
  isSplit,
  widgets,
  selected,
  onPick,
  onExpand,
}: DiffTableProps): ReactNode {
  const [limit, setLimit] = useState(FIRST_LINES);
  const drawn = useMemo(() => firstLinesOf(hunks, limit), [hunks, limit]);
  const tokens = useMemo(() => tokensOf(drawn, path), [drawn, path]);
  const changes = useMemo(() => hunks.flatMap((hunk) => hunk.changes), [hunks]);
  const isOneSided = new Set(changes.map(({ type }) => type)).size === 1;
  const splits = isSplit && !isOneSided;
  const shown = useMemo(
    () => (splits ? drawn.map((hunk) => ({ ...hunk, changes: paired(hunk.changes).flat() })) : drawn),
    [drawn, splits],
  );
  const [numbered, canPick] = [isNumbered(diff), onPick !== undefined];
  const first = changes.find(({ type }) => type !== 'normal');

  const renderGutter = useCallback<RenderGutter>(
    ({ change, side, renderDefault }) => {
      const number = numbered && renderDefault();
      if (!canPick || side !== sideOf(change)) return number;
      const line = lineOf(change, side);
      const label = !numbered
        ? t('Comment on this line')
        : side === 'old'
          ? t('Comment on removed line {line}', { line: String(line) })
          : t('Comment on line {line}', { line: String(line) });
      return (
        <button
          type="button"
          aria-label={label}
          tabIndex={change === first ? 0 : -1}
          data-line={getChangeKey(change)}
        >
          {number}
        </button>
      );
    },
    [numbered, canPick, first],
  );
  function pick({ target, shiftKey }: MouseEvent | KeyboardEvent): void {
    const button = (target as HTMLElement).closest<HTMLElement>('[data-line]');
    const change = button && changes.find((one) => getChangeKey(one) === button.dataset.line);
    if (!change) return;
    // Safari does not focus a button that is clicked, and the comment's box hands the focus back to it.
    button.focus();
    onPick?.(change, shiftKey);
  }
  function move(event: KeyboardEvent<HTMLElement>): void {
    const buttons = [...event.currentTarget.querySelectorAll<HTMLElement>('[data-line]')];
    const at = buttons.indexOf(event.target as HTMLElement);
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (at < 0 || (!step && event.key !== 'Enter')) return;
    event.preventDefault();
    if (step) buttons[at + step]?.focus();
    else pick(event);
  }

  const [last, isWhole] = [hunks.at(-1), changes.length <= limit];
  const digits = String(
    last ? Math.max(last.oldStart + last.oldLines, last.newStart + last.newLines) : 0,
  ).length;
  return (
    <div
      onClick={pick}
      onKeyDown={move}
      style={{ '--gutter': numbered ? `${Math.max(digits, 2) + 2}ch` : '3ch' } as object}
    >
      <Diff
        diffType="modify"
        viewType={splits ? 'split' : 'unified'}
        hunks={shown}
        tokens={tokens}
        widgets={widgets}
        selectedChanges={selected}
        renderGutter={renderGutter}
        optimizeSelection
      >
        {(all) =>
          [...all, ...(isWhole ? [undefined] : [])].flatMap((hunk, at) =>
            rowsBefore(diff, all[at - 1], hunk, onExpand),
          )
        }
      </Diff>
      {!isWhole && (
        <InView
          key={limit}
          rootMargin="600px"
          onChange={(isNear) => isNear && setLimit(2 * limit)}
          style={{ height: `${1.25 * (changes.length - limit)}rem` }}
        />
      )}
    </div>
  );
}

/** A hunk under the bar that stands for what lies between it and the one before. With no hunk, the file's end. */
function rowsBefore(
  diff: FileDiff,
  previous: HunkData | undefined,
  hunk: HunkData | undefined,
  onExpand: DiffTableProps['onExpand'],
): ReactElement[] {
  const start = previous ? previous.oldStart + previous.oldLines : 1;
  const end = hunk ? hunk.oldStart : (diff.oldLineCount ?? 0) + 1;
  const hidden = diff.oldLineCount === undefined ? 0 : end - start;
  // With one task behind them all, the file's caption has said so.
  const isShared = new Set(diff.credits?.map(String)).size > 1 || diff.withoutTask !== undefined;
  const credits = hunk && isShared ? creditsOf(diff, hunk) : undefined;
  const count = Math.min(hidden, EXPANDED_AT_ONCE);
  const opener = (from: number, words: string): ReactNode => (
    <button
      type="button"
      onClick={() => onExpand?.(from, from + count)}
      className="flex min-h-6 items-center gap-1 text-accent hover:underline"
    >
      <UnfoldVertical aria-hidden className="size-3.5" /> {words}
    </button>
  );
  const bar = (hidden > 0 || credits || (hunk && previous)) && (
    <Decoration key={`before ${start}`}>
      <div className="flex min-h-2 flex-wrap items-center gap-x-3 bg-sunken px-2 font-sans">
        {hidden > count && previous && opener(start, t('{count} lines below', { count }))}
        {hidden > count && hunk && opener(end - count, t('{count} lines above', { count }))}
        {hidden > 0 &&
          hidden === count &&
          opener(start, t('{count, plural, one {# unchanged line} other {# unchanged lines}}', { count }))}
        {credits && (
          <span className="ml-auto py-1 font-medium">
            {[formatList(credits), hunk && hasLinesWithoutTask(diff, hunk) && t('No task held')]
              .filter(Boolean)
              .join(' · ')}
          </span>
        )}
      </div>
    </Decoration>
  );
  return [bar || [], hunk ? <Hunk key={hunk.oldStart} hunk={hunk} /> : []].flat();
}

/** Opened context can join several of the diff's hunks into one. */
function hunksWithin({ starts = [] }: FileDiff, { oldStart, oldLines }: HunkData): number[] {
  return starts.flatMap(({ old }, at) =>
    old >= oldStart && old < oldStart + Math.max(oldLines, 1) ? at : [],
  );
}

export function creditsOf(diff: FileDiff, hunk: HunkData): string[] | undefined {
  const within = diff.credits ? hunksWithin(diff, hunk) : [];
  return within.length > 0 ? [...new Set(within.flatMap((at) => diff.credits?.[at] ?? []))] : undefined;
}

function hasLinesWithoutTask(diff: FileDiff, hunk: HunkData): boolean {
  return hunksWithin(diff, hunk).some(
    (at) => diff.credits?.[at]?.length === 0 || diff.withoutTask?.includes(at),
  );
}
