/** Opens logs that a reviewer was sent: dropped anywhere on the page, or picked. */
import { useMutation } from '@tanstack/react-query';
import clsx from 'clsx';
import { fromEvent } from 'file-selector';
import { FileUp, X } from 'lucide-react';
import { useEffect, useRef, useState, type ReactNode } from 'react';
import { useSession } from '@/components/api/use-session';
import { Button } from '@/components/ui/button';
import { Notice } from '@/components/ui/notice';
import { t } from '@/lib/i18n/translate';
import { DropOutcome } from './drop-outcome';
import { uploadFiles, type ChosenFile } from './upload-files';

/** A link to one Team opens nothing else, not even the reviewer's own files. */
export function OpenFiles(): ReactNode {
  const session = useSession();
  return session && !session.teamIds && <FileOpener />;
}

function FileOpener(): ReactNode {
  const picker = useRef<HTMLInputElement>(null);
  const {
    mutate: open,
    data: result,
    error,
    isPending,
    reset,
  } = useMutation({
    mutationFn: async (files: Promise<ChosenFile[]>) => uploadFiles(await files),
  });
  const dragging = usePageDrop(open);
  const chooseFiles = useRef<HTMLButtonElement>(null);
  function choose(what: 'files' | 'folder'): void {
    picker.current?.toggleAttribute('webkitdirectory', what === 'folder');
    picker.current?.click();
  }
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
                'Drop a review bundle, an exported ZIP, a session log or a folder of them on this page. They stay open until the dashboard stops.',
              )}
        </p>
        <div className="flex gap-2 text-ink">
          <Button ref={chooseFiles} disabled={isPending} onClick={() => choose('files')}>
            {t('Choose files')}
          </Button>
          <Button disabled={isPending} onClick={() => choose('folder')}>
            {t('Choose a folder')}
          </Button>
        </div>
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
      <div ref={outcome} className="flex items-start gap-1">
        <div role="status" className="min-w-0 flex-1 space-y-2">
          {error && (
            <Notice tone="bad">{t('The files could not be read: {error}', { error: error.message })}</Notice>
          )}
          {result && <DropOutcome result={result} />}
        </div>
        {(result ?? error) && (
          <Button
            variant="quiet"
            className="mt-1"
            aria-label={t('Dismiss')}
            title={t('Dismiss')}
            onClick={() => {
              reset();
              chooseFiles.current?.focus();
            }}
          >
            <X aria-hidden className="size-3.5" />
          </Button>
        )}
      </div>
    </section>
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
