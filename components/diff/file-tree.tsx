import clsx from 'clsx';
import { Check, MessageSquare, TriangleAlert } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { LineCounts } from '@/components/facts/line-counts';
import { Chevron } from '@/components/ui/section';
import { isOutOfScope, treeOf, type FileFolder, type ReviewFile } from '@/lib/audit/review-files';
import { t } from '@/lib/i18n/translate';

interface TreeProps {
  isViewed: (file: ReviewFile) => boolean;
  hasComments: (file: ReviewFile) => boolean;
  onChoose: (path: string) => void;
}

const ROW = 'flex h-6 w-full items-center gap-1 rounded px-1 text-left -outline-offset-2 hover:bg-hover';

/** It is one stop for Tab, and the arrow keys move within it. */
export function FileTree({
  files,
  className,
  ...props
}: TreeProps & { files: ReviewFile[]; className: string }): ReactNode {
  return (
    <nav
      aria-label={t('File tree')}
      className={clsx('overflow-y-auto text-xs', className)}
      onKeyDown={(event) => {
        const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
        if (!step) return;
        event.preventDefault();
        const rows = [...event.currentTarget.querySelectorAll('button')];
        rows[rows.indexOf(event.target as HTMLButtonElement) + step]?.focus();
      }}
    >
      <Entries folder={treeOf(files)} isRoot {...props} />
    </nav>
  );
}

function Entries({
  folder: { folders, files },
  isRoot,
  ...props
}: TreeProps & { folder: FileFolder; isRoot?: boolean }): ReactNode {
  return (
    <ul className={isRoot ? undefined : 'pl-2.5'}>
      {folders.map((folder, at) => (
        <Folder key={folder.name} folder={folder} isFirst={isRoot && at === 0} {...props} />
      ))}
      {files.map((file, at) => (
        <li key={file.key} className="[contain-intrinsic-size:auto_1.5rem] [content-visibility:auto]">
          <button
            type="button"
            title={file.path}
            tabIndex={isRoot && folders.length + at === 0 ? 0 : -1}
            onClick={() => props.onChoose(file.path)}
            className={ROW}
          >
            <span className="w-3.5 shrink-0">
              {props.isViewed(file) && (
                <Check role="img" aria-label={t('Viewed')} className="size-3.5 text-good" />
              )}
            </span>
            <span className={clsx('mr-auto truncate', props.isViewed(file) && 'text-muted')}>
              {file.path.split('/').at(-1)}
            </span>
            {props.hasComments(file) && (
              <MessageSquare role="img" aria-label={t('Comments')} className="size-3 shrink-0 text-muted" />
            )}
            {isOutOfScope(file) && (
              <TriangleAlert
                role="img"
                aria-label={t('Out of scope')}
                className="size-3 shrink-0 text-warn"
              />
            )}
            <LineCounts added={file.added} removed={file.removed} />
          </button>
        </li>
      ))}
    </ul>
  );
}

function Folder({
  folder,
  isFirst,
  ...props
}: TreeProps & { folder: FileFolder; isFirst?: boolean }): ReactNode {
  const [open, setOpen] = useState(true);
  return (
    <li>
      <button
        type="button"
        aria-expanded={open}
        title={folder.name}
        tabIndex={isFirst ? 0 : -1}
        onClick={() => setOpen(!open)}
        className={ROW}
      >
        <Chevron open={open} />
        <span className="truncate text-muted">{folder.name}</span>
      </button>
      {open && <Entries folder={folder} {...props} />}
    </li>
  );
}
