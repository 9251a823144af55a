/** What the recorder reads of the user's repository. Nothing here writes to it. */
import { existsSync } from 'node:fs';
import { readdir, readFile, stat } from 'node:fs/promises';
import { homedir } from 'node:os';
import { dirname, join, resolve } from 'node:path';
import { Gap } from './gap';
import { gitIn, isInside, namesIn, type Git } from './git';

export interface Repository {
  top: string;
  gitDir: string;
  /** What its worktrees share. */
  commonDir: string;
  /** The files with ignore rules, besides each `.gitignore`. */
  excludeFiles: string[];
}

export async function findRepository(folder: string, workspace: string): Promise<Repository | undefined> {
  const git = gitIn(folder, workspace);
  const linesOf = (args: string[]): Promise<string[]> =>
    git(args).then(
      (output) => output.toString().split('\n').filter(Boolean),
      (error: unknown) => (error instanceof Gap ? Promise.reject(error) : []),
    );
  const [top, gitDir, common] = await linesOf([
    'rev-parse',
    '--show-toplevel',
    '--git-dir',
    '--git-common-dir',
  ]);
  if (top === undefined || gitDir === undefined || common === undefined || !isInside(folder, top))
    return undefined;
  const commonDir = resolve(folder, common);
  const usual = join(process.env.XDG_CONFIG_HOME ?? join(homedir(), '.config'), 'git', 'ignore');
  const [ownRules = usual] = await linesOf(['config', '--path', '--get', 'core.excludesFile']);
  const excludeFiles = [resolve(top, ownRules), join(commonDir, 'info', 'exclude')];
  return { top: resolve(top), gitDir: resolve(folder, gitDir), commonDir, excludeFiles };
}

/** The root of each of the repository's other worktrees. */
export async function worktreesOf({ commonDir, top }: Repository): Promise<string[]> {
  const folder = join(commonDir, 'worktrees');
  const roots: string[] = [];
  for (const name of await readdir(folder).catch(() => [])) {
    const link = resolve(folder, name, (await textOf(join(folder, name, 'gitdir'))).trim());
    if (link.endsWith('.git') && existsSync(link)) roots.push(dirname(link));
  }
  return roots.filter((root) => root !== top);
}

/** An agent can put a pipe in the place of any file, and to open that would take one of dsh's threads for good. */
export async function textOf(path: string): Promise<string> {
  const stats = await stat(path).catch(() => undefined);
  return stats?.isFile() ? readFile(path, 'utf8') : '';
}

export interface TreeChange {
  /** Each is missing where there is no such file. */
  beforeId?: string;
  afterId?: string;
}

/** By path, for the folder that `git` runs in. Commits that cannot be read give nothing. */
export async function treeChanges(git: Git, range: string[]): Promise<Map<string, TreeChange>> {
  const fields = await git(['diff-tree', '-r', '-z', '--relative', ...range]).then(namesIn, () => []);
  const changes = new Map<string, TreeChange>();
  for (let at = 0; at + 1 < fields.length; at += 2) {
    const [beforeId, afterId] = (fields[at] ?? '')
      .split(' ')
      .slice(2, 4)
      .map((id) => (/^0+$/.test(id) ? undefined : id));
    changes.set(fields[at + 1] ?? '', { beforeId, afterId });
  }
  return changes;
}

export async function idsInRepository(git: Git, ids: string[]): Promise<Set<string>> {
  const answer = await git(['cat-file', '--batch-check'], { input: ids.map((id) => `${id}\n`).join('') });
  return new Set(answer.toString().match(/^\w+(?= blob )/gm));
}

export async function contentsInRepository(git: Git, ids: string[]): Promise<Buffer[]> {
  const answer = await git(['cat-file', '--batch'], { input: ids.map((id) => `${id}\n`).join('') });
  const contents: Buffer[] = [];
  for (let at = 0, end; (end = answer.indexOf('\n', at)) >= 0;) {
    const size = answer.toString('latin1', at, end).split(' ')[2];
    at = end + 1;
    if (size === undefined) continue;
    contents.push(answer.subarray(at, at + Number(size)));
    at += Number(size) + 1;
  }
  return contents;
}
