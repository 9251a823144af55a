/**
 * Runs git outside dsh's sandbox. Git runs programs that a repository's settings name, and an agent can write those.
 * So whatever looks at files runs in a git folder of our own, with no settings but ours.
 */
import { spawn } from 'node:child_process';
import { mkdir, writeFile } from 'node:fs/promises';
import { delimiter, dirname, isAbsolute, join, parse, relative } from 'node:path';
import { Gap } from './gap';

/** A pipe in place of a `.gitignore` would hold git up for good. */
const GIVE_UP_MS = 30_000;
const MAX_OUTPUT_BYTES = 128 * 1024 * 1024;
const NO_CONVERSION = '* -text -eol -filter -ident -working-tree-encoding\n';

export type Environment = Record<string, string | undefined>;
export type Git = (args: string[], more?: { input?: string; env?: Environment }) => Promise<Buffer>;

export function isInside(path: string, folder: string): boolean {
  const way = relative(folder, path);
  return !/^\.\.(?:[\\/]|$)/.test(way) && !isAbsolute(way);
}

export function namesIn(output: Buffer): string[] {
  return output.toString().split('\0').slice(0, -1);
}

/** With the user's own settings. It is only for `rev-parse` and `config`, which run nothing. */
export function gitIn(folder: string, workspace: string, settings: Environment = {}): Git {
  // An agent can put a program named git anywhere in the workspace.
  const isTrusted = (entry: string): boolean =>
    isAbsolute(entry) && !isInside(entry, workspace) && !isInside(entry, folder);
  function environment(more?: Environment): NodeJS.ProcessEnv {
    const inherited = Object.entries(process.env).filter(([name]) => !/^(?:GIT_|PATH$)/i.test(name));
    // An empty PATH would stand for the current folder.
    const PATH = (process.env.PATH ?? '').split(delimiter).filter(isTrusted).join(delimiter) || undefined;
    const own: Environment = { PATH, LC_ALL: 'C', GIT_OPTIONAL_LOCKS: '0', ...settings, ...more };
    return { ...Object.fromEntries(inherited), ...own } as NodeJS.ProcessEnv;
  }

  return (args, { input = '', env } = {}) =>
    new Promise((resolve, reject) => {
      // Windows looks for a program in the current folder first.
      const options = { cwd: parse(folder).root, env: environment(env) };
      const limits = { timeout: GIVE_UP_MS, killSignal: 'SIGKILL', windowsHide: true } as const;
      const child = spawn('git', ['-C', folder, ...args], { ...options, ...limits });
      const output: Buffer[] = [];
      let [bytes, complaint] = [0, ''];
      child.on('error', (error: NodeJS.ErrnoException) =>
        reject(error.code === 'ENOENT' ? new Gap('no-git') : error),
      );
      child.stdout.on('data', (chunk: Buffer) => {
        if ((bytes += chunk.length) <= MAX_OUTPUT_BYTES) return void output.push(chunk);
        reject(new Gap('too-large'));
        child.kill('SIGKILL');
      });
      child.stderr.on('data', (chunk: Buffer) => (complaint = (complaint + chunk.toString()).slice(-1000)));
      child.on('close', (code) =>
        code === 0 ? resolve(Buffer.concat(output)) : reject(new Error(`git ${args[0]}: ${complaint}`)),
      );
      child.stdin.on('error', () => undefined).end(input);
    });
}

interface OwnGitPlaces {
  gitDir: string;
  /** Where it runs, which is `workTree` or lies inside it. */
  folder: string;
  workTree: string;
  workspace: string;
  /** The repository's objects, which are only ever read. */
  objects?: string;
}

export async function ownGit({ gitDir, folder, workTree, workspace, objects }: OwnGitPlaces): Promise<Git> {
  const files = {
    HEAD: 'ref: refs/heads/none\n',
    config: `[core]\n\trepositoryformatversion = 0\n\tfilemode = ${process.platform !== 'win32'}\n`,
    'refs/.keep': '',
    'info/attributes': NO_CONVERSION,
    'objects/info/alternates': objects === undefined ? '' : `${objects}\n`,
  };
  for (const [name, text] of Object.entries(files)) {
    await mkdir(dirname(join(gitDir, name)), { recursive: true, mode: 0o700 });
    await writeFile(join(gitDir, name), text, { mode: 0o600 });
  }
  // The two homes stand in for GIT_CONFIG_GLOBAL, which git before 2.32 does not know.
  const noSettings = {
    GIT_CONFIG_NOSYSTEM: '1',
    GIT_ATTR_NOSYSTEM: '1',
    HOME: gitDir,
    XDG_CONFIG_HOME: gitDir,
  };
  return gitIn(folder, workspace, { ...noSettings, GIT_DIR: gitDir, GIT_WORK_TREE: workTree });
}
