/** Changed files as a review lists them: each once, with all that is known of it, in the order of a tree. */
import { groupBy, sumBy } from 'remeda';
import type { FileEvidence } from './file-evidence';

export interface ReviewFile extends FileEvidence {
  key: string;
  path: string;
  worktree?: string;
  /** Null unless all of its changes were recorded with their content. */
  added: number | null;
  removed: number | null;
  /** Changes whenever the file does. */
  stamp: string;
}

export interface FileFolder {
  /** Folders that hold nothing but one another are joined. */
  name: string;
  folders: FileFolder[];
  files: ReviewFile[];
}

const LOCKFILE =
  /(?:^|\/)(?:package-lock\.json|npm-shrinkwrap\.json|pnpm-lock\.yaml|packages\.lock\.json|go\.sum|Package\.resolved|[^/]+\.(?:lockb?|lockfile|lock\.hcl))$/;
const GENERATED =
  /(?:^|\/)(?:__generated__|generated|__snapshots__|node_modules|vendor|dist)\/|(?:\.min\.(?:js|css)|\.(?:js|css)\.map|\.snap|[._](?:gen|generated)\.\w+|\.pb\.(?:go|cc|h)|_pb2(?:_grpc)?\.pyi?|\.(?:g|freezed)\.dart|\.designer\.cs)$/i;
const LONG_DIFF_LINES = 1000;

/** Why its diff starts closed. */
export function foldedBecause({ path, added, removed }: ReviewFile): 'generated' | 'long' | undefined {
  if (LOCKFILE.test(path) || GENERATED.test(path)) return 'generated';
  return (added ?? 0) + (removed ?? 0) > LONG_DIFF_LINES ? 'long' : undefined;
}

/** `others` are listed even if nothing has changed in them. */
export function reviewFilesOf(
  evidence: FileEvidence,
  others: readonly { path: string }[] = [],
): ReviewFile[] {
  const files = new Map<string, FileEvidence & Pick<ReviewFile, 'path' | 'worktree'>>();
  function fileAt({ path, worktree }: Pick<ReviewFile, 'path' | 'worktree'>): FileEvidence {
    const key = JSON.stringify([path, worktree]);
    const file = files.get(key) ?? { path, worktree, changes: [], writes: [], shellWrites: [] };
    files.set(key, file);
    return file;
  }
  for (const change of evidence.changes) fileAt(change).changes.push(change);
  for (const write of evidence.writes) fileAt(write).writes.push(write);
  for (const write of evidence.shellWrites) fileAt(write).shellWrites.push(write);
  const listed = new Set(
    [...files.values()].flatMap(({ path, changes }) => [path, ...changes.map(({ from }) => from)]),
  );
  for (const { path } of others) if (!listed.has(path)) fileAt({ path });

  const counted = [...files].map(([key, file]): ReviewFile => {
    const { changes } = file;
    const logged = [...file.writes, ...file.shellWrites];
    const isCounted =
      logged.length === 0 && changes.length > 0 && changes.every(({ added }) => added !== null);
    return {
      ...file,
      key,
      added: isCounted ? sumBy(changes, ({ added }) => added ?? 0) : null,
      removed: isCounted ? sumBy(changes, ({ removed }) => removed ?? 0) : null,
      stamp: [...changes.map(({ id }) => id), logged.length].join(),
    };
  });
  const inOrder = (folder: FileFolder): ReviewFile[] => [...folder.folders.flatMap(inOrder), ...folder.files];
  return inOrder(treeOf(counted));
}

export function treeOf(files: ReviewFile[], name = '', depth = 0): FileFolder {
  const namesOf = ({ path }: ReviewFile): string[] => path.split('/');
  const byName = (a: string, b: string): number => (a < b ? -1 : 1);
  const deeper = groupBy(files, (file) =>
    namesOf(file).length > depth + 1 ? `${namesOf(file)[depth]}/` : undefined,
  );
  const folders = Object.entries(deeper)
    .sort(([a], [b]) => byName(a, b))
    .map(([inner, inside]) => treeOf(inside, inner, depth + 1));
  const own = files.filter((file) => namesOf(file).length === depth + 1).sort((a, b) => byName(a.key, b.key));
  const [only] = folders;
  return only && depth > 0 && folders.length + own.length === 1
    ? { ...only, name: name + only.name }
    : { name, folders, files: own };
}

export function isOutOfScope({ changes, writes, shellWrites }: FileEvidence): boolean {
  return [...changes, ...writes, ...shellWrites].some((one) => 'inScope' in one && one.inScope === false);
}
