import { Fragment, type ReactNode } from 'react';

/** A path on one line. If it is too long, its folders give way before its last name does. */
export function ShortPath({ path }: { path: string }): ReactNode {
  const lastSlash = Math.max(path.lastIndexOf('/'), 0);
  return (
    <span title={path} className="flex min-w-0">
      {lastSlash > 0 && (
        <span className="min-w-[1em] shrink-[9999] truncate">{path.slice(0, lastSlash)}</span>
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
