import { Fragment, type ReactNode } from 'react';

/** Folders this short are no wider than a letter and an ellipsis. */
const SHORT_FOLDERS = 4;

/** A path on one line. If it is too long, its folders give way before its last name does. */
export function ShortPath({ path }: { path: string }): ReactNode {
  const lastSlash = Math.max(path.lastIndexOf('/'), 0);
  return (
    <span title={path} className="flex min-w-0">
      {lastSlash > 0 && (
        // An ellipsis that is itself cut off would read as `./` or `../`.
        <span className={lastSlash > SHORT_FOLDERS ? 'min-w-[1.75em] shrink-[9999] truncate' : 'shrink-0'}>
          {path.slice(0, lastSlash)}
        </span>
      )}
      <span className="truncate">{path.slice(lastSlash)}</span>
    </span>
  );
}

/** A whole path, which wraps after its slashes. */
export function WrappedPath({ path }: { path: string }): ReactNode {
  return path.split(/(?<=\/)/).map((segment, index) => (
    <Fragment key={index}>
      {segment}
      <wbr />
    </Fragment>
  ));
}
