/** Scopes are relative to the workspace, so every path is put in those terms before it is judged. */
import { isAbsolute, join, normalize, relative, resolve } from 'pathe';
import { sortBy } from 'remeda';
import type { TaskRecord, Worktree } from '@/lib/session/events';
import { anchored } from '@/lib/shell/words';
import { covers } from '@/lib/paths';

export interface Place {
  path: string;
  worktree?: string;
}

/** dsh's default. A name may hold a slash, so this is used only if no log names the worktree. */
export const DEFAULT_WORKTREE = /^(.*)\/\.agents\/worktrees\/[^/]+(?=\/|$)/;
/** How Git Bash, Cygwin and WSL write a drive. */
const POSIX_DRIVE = /^\/(?:mnt\/|cygdrive\/)?([a-z])(?:\/|$)/i;
const TEMPORARY =
  /^(?:\/private)?\/(?:tmp|var\/(?:tmp|folders))(?:\/|$)|\/AppData\/Local\/Temp(?:\/|$)|^[a-z]:\/(?:windows\/)?te?mp\//i;

export class Workspace {
  private readonly isWindows: boolean;
  private worktrees: Worktree[] = [];

  constructor(readonly root: string | null) {
    this.isWindows = isWindowsPath(root ?? '');
  }

  addWorktrees(worktrees: readonly Worktree[]): void {
    const added = worktrees.map(({ path, repositoryRoot }) => ({
      path: this.resolve(path),
      repositoryRoot: this.resolve(repositoryRoot),
    }));
    // Deepest first, since a worktree can be made from inside another.
    this.worktrees = sortBy([...this.worktrees, ...added], [({ path }) => path.length, 'desc']);
  }

  /** The same for every spelling of one path. Windows ignores case. */
  keyOf(path: string): string {
    return this.isWindows ? path.toLowerCase() : path;
  }

  covers(folder: string, path: string): boolean {
    return folder === '' || covers(this.keyOf(folder), this.keyOf(path));
  }

  claims({ writeScopes }: TaskRecord, path: string): boolean {
    return writeScopes.some((scope) => this.covers(scope, path));
  }

  /** Whether a task declares the path, or something inside it. */
  meets(task: TaskRecord, path: string): boolean {
    return this.claims(task, path) || task.writeScopes.some((scope) => this.covers(path, scope));
  }

  resolve(start: string, ...paths: string[]): string {
    const checkout = this.worktrees.find(({ path }) => this.covers(path, start))?.path ?? this.root ?? start;
    const native = (path: string): string =>
      this.isWindows
        ? path.replace(POSIX_DRIVE, (_start, drive: string) => `${drive.toUpperCase()}:/`)
        : path;
    return resolve('/', ...[start, ...paths.map((path) => anchored(path, start, checkout))].map(native));
  }

  /** `movedRoot` is the root at the time, if a log has moved it. */
  locate(absolute: string, movedRoot?: string): Place {
    const given = movedRoot ?? this.root;
    if (given === null) return { path: absolute };
    const root = normalize(given).replace(/(?<=[^:/])\/$/, '');
    const [path, repositoryRoot] = DEFAULT_WORKTREE.exec(absolute) ?? [];
    const assumed = path === undefined || repositoryRoot === undefined ? [] : [{ path, repositoryRoot }];
    let inCheckout = absolute;
    let worktree: string | undefined;
    for (const copy of [...this.worktrees, ...assumed]) {
      // The workspace may itself be a worktree.
      if (!this.covers(copy.path, inCheckout) || this.covers(copy.path, root)) continue;
      inCheckout = join(copy.repositoryRoot, inCheckout.slice(copy.path.length));
      worktree ??= copy.path;
    }
    return {
      path: this.covers(root, inCheckout) ? inCheckout.slice(root.length + 1) : relative(root, inCheckout),
      worktree,
    };
  }

  /** Whether a path, as `locate` gives it, is outside the workspace and in the system's temporary folder. */
  isScratch(path: string): boolean {
    return !isInWorkspace(path) && TEMPORARY.test(resolve(this.root ?? '/', path));
  }
}

export function isWindowsPath(path: string): boolean {
  return /^(?:[a-z]:|\\\\)/i.test(path);
}

export function isInWorkspace(path: string): boolean {
  return !/^\.\.(?:\/|$)/.test(path) && !isAbsolute(path);
}
