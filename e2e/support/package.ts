/** The package, made and installed as its users do it. */
import { spawn } from 'node:child_process';
import { mkdir, writeFile } from 'node:fs/promises';
import { join, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { killOnExit, run } from '@/scripts/steps.mjs';
import { stopProcess, waitForOutput } from '@/rig/child-process';

export interface Tarball {
  path: string;
  size: number;
  unpackedSize: number;
  files: { path: string }[];
}

export type Client = 'npm' | 'pnpm';

/** `npm test` passes its own settings down, and a user's shell has none of them. */
const AS_IN_A_SHELL = Object.fromEntries(
  Object.keys(process.env)
    .filter((name) => /^npm_(?:command|lifecycle_|package_|config_(?:local_|global_)?prefix)/.test(name))
    .map((name) => [name, undefined]),
);

/** Packs the last build. The install from git is what tests `prepare`. */
export async function pack(folder: string): Promise<Tarball> {
  const printed = await run('npm', ['pack', '--json', '--ignore-scripts', '--pack-destination', folder]);
  const [{ filename, ...facts }] = JSON.parse(printed) as [Omit<Tarball, 'path'> & { filename: string }];
  return { ...facts, path: join(folder, filename) };
}

/** Commits the working tree to a repository of its own, and returns its URL. */
export async function publishToGit(folder: string): Promise<string> {
  const repository = join(folder, 'dashboard.git');
  const author = ['-c', 'user.name=Test', '-c', 'user.email=test@example.com', '-c', 'commit.gpgsign=false'];
  const inRepository = ['--git-dir', repository, '--work-tree', resolve('.'), ...author];
  await run('git', ['init', '--bare', repository]);
  await run('git', [...inRepository, 'add', '--all']);
  await run('git', [...inRepository, 'commit', '--no-verify', '--message', 'The working tree']);
  return `git+${pathToFileURL(repository).href}`;
}

/** With an empty cache and no network, so that any download fails the install. */
export function installTarball(client: Client, tarball: Tarball, folder: string): Promise<string> {
  const cache = `${folder}-cache`;
  const cacheFlags = client === 'npm' ? ['--cache', cache] : ['--store-dir', cache, '--cache-dir', cache];
  return install(client, [tarball.path, '--offline', ...cacheFlags], folder);
}

/** Installs into an empty folder, and returns the path of the command. */
export async function install(client: Client, args: string[], folder: string): Promise<string> {
  await mkdir(folder, { recursive: true });
  // Without a manifest, a client would install into any project that it finds above the folder.
  await writeFile(join(folder, 'package.json'), '{}\n');
  const options = { cwd: folder, env: AS_IN_A_SHELL };
  if (client === 'npm') await run('npm', ['install', '--no-audit', '--no-fund', ...args], options);
  else await run(process.execPath, [resolve('node_modules/pnpm/bin/pnpm.cjs'), 'add', ...args], options);
  return join(folder, 'node_modules', '.bin', 'dsh-team-dashboard');
}

/** Serves with an installed command, from a folder that has nothing to do with the project. */
export async function serveInstalled(
  command: string,
  home: string,
  args: string[] = [],
): Promise<{ leadLink: string; stop: () => Promise<void> }> {
  const env = { ...process.env, ...AS_IN_A_SHELL, DSH_HOME: home };
  const child = spawn(command, ['--port', '0', ...args], { cwd: home, env });
  killOnExit(child);
  const [, leadLink = ''] = await waitForOutput(child, /^Lead: (\S+)\n/m);
  return { leadLink, stop: () => stopProcess(child, 'SIGINT') };
}
