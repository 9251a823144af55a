/** Opens logs that a reviewer was sent: dropped anywhere on the page, or picked. */
import { useMutation, useQueryClient } from '@tanstack/react-query';
import clsx from 'clsx';
import { fromEvent } from 'file-selector';
import { FileUp } from 'lucide-react';
import Link from 'next/link';
import { useEffect, useRef, useState, type ReactNode } from 'react';
import { useTRPC } from '@/components/api/trpc';
import { useSession } from '@/components/api/use-session';
import { Button } from '@/components/ui/button';
import { Notice } from '@/components/ui/notice';
import { rich } from '@/components/ui/rich';
import { Warnings } from '@/components/ui/warnings';
import type { DropResult } from '@/lib/drop';
import { t } from '@/lib/i18n/translate';
import { teamPath } from '@/components/state/team-path';
import { uploadFiles, type ChosenFile } from './upload-files';

/** A link to one Team opens nothing else, not even the reviewer's own files. */
export function OpenFiles(): ReactNode {
  const session = useSession();
  return session && !session.teamIds && <FileOpener />;
}

function FileOpener(): ReactNode {
  const trpc = useTRPC();
  const queryClient = useQueryClient();
  const picker = useRef<HTMLInputElement>(null);
  const {
    mutate: open,
    data: result,
    error,
    isPending,
  } = useMutation({
    mutationFn: async (files: Promise<ChosenFile[]>) => uploadFiles(await files),
    onSettled: () => queryClient.invalidateQueries(trpc.teams.list.queryFilter()),
  });
  const dragging = usePageDrop(open);
  const outcome = useRef<HTMLDivElement>(null);
  useEffect(() => {
    if (result ?? error) outcome.current?.scrollIntoView({ block: 'nearest' });
  }, [result, error]);

  return (
    <section aria-label={t('Open logs')} className="space-y-2">
      <div
        className={clsx(
          'flex flex-wrap items-center justify-end gap-x-3 gap-y-2 rounded-xl border border-dashed px-4 py-3 text-muted',
          dragging ? 'border-accent bg-accent-soft' : 'border-line-strong',
        )}
      >
        <FileUp aria-hidden className="size-4 shrink-0" />
        <p className="flex-1 basis-56">
          {isPending
            ? t('Opening…')
            : t(
                'Drop an exported ZIP, a session log or a folder of them on this page. They stay open until the dashboard stops.',
              )}
        </p>
        <Button className="text-ink" disabled={isPending} onClick={() => picker.current?.click()}>
          {t('Choose files')}
        </Button>
        <input
          ref={picker}
          type="file"
          multiple
          hidden
          onChange={({ target }) => {
            open(Promise.resolve([...(target.files ?? [])]));
            target.value = '';
          }}
        />
      </div>
      <div role="status" className="space-y-2" ref={outcome}>
        {error && (
          <Notice tone="bad">{t('The files could not be read: {error}', { error: error.message })}</Notice>
        )}
        {result && <Opened result={result} />}
      </div>
    </section>
  );
}

function Opened({ result: { sessionCount, teamIds, warnings } }: { result: DropResult }): ReactNode {
  const [firstId] = teamIds;
  return (
    <>
      <Warnings warnings={warnings} />
      {firstId !== undefined && (
        <Notice tone="good">
          {teamIds.length > 1
            ? t('Opened {count} Teams. They are in the list above.', { count: teamIds.length })
            : rich('Opened one Team. <link>Go to its board</link>', {
                link: (words) => (
                  <Link href={teamPath(firstId)} className="text-accent underline">
                    {words}
                  </Link>
                ),
              })}
        </Notice>
      )}
      {firstId === undefined && sessionCount > 0 && (
        <Notice>{t('Those logs were read, but none of them is the log of a Team’s Lead.')}</Notice>
      )}
      {sessionCount === 0 && warnings.length === 0 && (
        <Notice tone="warn">{t('That holds no dsh session log or exported ZIP.')}</Notice>
      )}
    </>
  );
}

/** Returns whether files are being dragged over the page. */
function usePageDrop(onDrop: (files: Promise<ChosenFile[]>) => void): boolean {
  const [dragging, setDragging] = useState(false);
  useEffect(() => {
    const unmounted = new AbortController();
    const listen = (type: 'dragover' | 'dragleave' | 'drop'): void => {
      const handle = (event: DragEvent): void => {
        if (!event.dataTransfer?.types.includes('Files')) return;
        event.preventDefault();
        setDragging(type === 'dragover');
        if (type === 'drop') onDrop(fromEvent(event) as Promise<ChosenFile[]>);
      };
      window.addEventListener(type, handle, { signal: unmounted.signal });
    };
    (['dragover', 'dragleave', 'drop'] as const).forEach(listen);
    return () => unmounted.abort();
  }, [onDrop]);
  return dragging;
}
