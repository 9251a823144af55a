/** Comments on lines: those that a verdict carries, and the drafts for the next one. */
import { useLayoutEffect, useRef, useState, type ReactNode } from 'react';
import { useDrafts, type Draft } from '@/components/state/review-drafts';
import { Button, TextButton } from '@/components/ui/button';
import { Clock } from '@/components/ui/time';
import { t } from '@/lib/i18n/translate';
import { MAX_NOTE_LENGTH, placeOfComment, type JudgedVerdict, type LineComment } from '@/lib/team/verdicts';

export type Thread =
  | { id: string; comment: LineComment; verdict: Pick<JudgedVerdict, 'reviewer' | 'time' | 'outdated'> }
  | Draft;

interface ThreadProps {
  thread: Thread;
  /** Its lines are not on screen above it. */
  isAdrift?: boolean;
  remark?: string;
}

export function ThreadCard({ thread, isAdrift, remark }: ThreadProps): ReactNode {
  const { comment } = thread;
  const place = placeOfComment({ ...comment, path: comment.path.split('/').at(-1) ?? '' });
  return (
    <div
      role="group"
      aria-label={t('Comment on {place}', { place: placeOfComment(comment) })}
      className="m-2 max-w-3xl space-y-1.5 rounded-lg border border-line-strong bg-surface px-3 py-2 font-sans text-sm"
    >
      <p className="flex flex-wrap items-center gap-x-1.5 text-xs wrap-anywhere text-muted">
        {'verdict' in thread ? (
          <>
            <span className="font-medium text-ink">{thread.verdict.reviewer}</span>{' '}
            <Clock time={thread.verdict.time} />
          </>
        ) : (
          <span className="rounded-full bg-warn-soft px-2 font-medium text-warn">{t('Draft')}</span>
        )}
        <span className="font-mono">{place}</span>
        {'taskId' in thread && thread.taskId}
      </p>
      {isAdrift && <Quote comment={comment} />}
      {'verdict' in thread ? (
        <p className="wrap-anywhere whitespace-pre-wrap">{comment.text}</p>
      ) : (
        <DraftBody draft={thread} />
      )}
      {remark && <p className="text-xs text-warn">{remark}</p>}
    </div>
  );
}

export function Quote({ comment: { quote } }: { comment: LineComment }): ReactNode {
  return (
    quote && (
      <pre className="rounded bg-sunken px-2 py-1 font-mono text-xs wrap-anywhere whitespace-pre-wrap">
        {quote.join('\n')}
      </pre>
    )
  );
}

let draftToFocus: string | undefined;

/** Its box takes the focus when it is next drawn. A draft that only scrolls into view must not. */
export function focusDraft(id?: string): void {
  draftToFocus = id;
}

/** Each key is stored as it is typed, so a reload loses nothing. */
function DraftBody({ draft: { id, comment, isEditing } }: { draft: Draft }): ReactNode {
  const [, setDrafts] = useDrafts();
  const [text, setText] = useState(comment.text);
  const [opener] = useState(() => document.activeElement as HTMLElement | null);
  const box = useRef<HTMLTextAreaElement>(null);
  useLayoutEffect(() => {
    if (draftToFocus !== id || !box.current) return;
    focusDraft(undefined);
    box.current.focus();
    box.current.setSelectionRange(box.current.value.length, box.current.value.length);
  });
  const store = (words: string, editing: boolean): void =>
    setDrafts((all) =>
      all.flatMap((one) =>
        one.id !== id
          ? one
          : editing || words.trim()
            ? { ...one, comment: { ...one.comment, text: words }, isEditing: editing }
            : [],
      ),
    );
  function finish(words: string): void {
    store(words, false);
    if (opener?.matches('[data-line]')) opener.focus();
  }
  const excess = text.length - MAX_NOTE_LENGTH;
  if (!isEditing)
    return (
      <>
        <p className="wrap-anywhere whitespace-pre-wrap">{comment.text}</p>
        <p className="flex gap-3">
          <TextButton onClick={() => (focusDraft(id), setText(comment.text), store(comment.text, true))}>
            {t('Edit')}
          </TextButton>
          <TextButton onClick={() => finish('')}>{t('Delete')}</TextButton>
        </p>
      </>
    );
  return (
    <>
      <textarea
        aria-label={t('Comment')}
        ref={box}
        rows={3}
        value={text}
        onChange={({ target: { value } }) => (setText(value), store(value, true))}
        onKeyDown={({ key, ctrlKey, metaKey }) => {
          if (excess <= 0 && (key === 'Escape' || (key === 'Enter' && (ctrlKey || metaKey)))) finish(text);
        }}
        className="block w-full rounded-md border border-line-strong bg-surface px-2.5 py-1.5"
      />
      <div className="flex flex-wrap items-center justify-end gap-2">
        <p className={`flex-1 basis-40 text-xs ${excess > 0 ? 'text-bad' : 'text-muted'}`}>
          {excess > 0
            ? t('That is {count, number} characters too long.', { count: excess })
            : t('It goes out with your verdict. Shift and another line number make a range.')}
        </p>
        <Button onClick={() => finish('')}>{t('Discard')}</Button>
        <Button variant="primary" disabled={text.trim() === '' || excess > 0} onClick={() => finish(text)}>
          {t('Add comment')}
        </Button>
      </div>
    </>
  );
}
