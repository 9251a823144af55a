/** Fetches a real dsh. Its makers publish it as one executable inside a PyPI wheel. */
import { createHash } from 'node:crypto';
import { createWriteStream, existsSync, openAsBlob, readdirSync, rmSync } from 'node:fs';
import { appendFile, chmod, mkdir, mkdtemp, readdir, readFile, rename } from 'node:fs/promises';
import { delimiter, dirname, join, resolve } from 'node:path';
import { Writable } from 'node:stream';
import { BlobReader, ZipReader } from '@zip.js/zip.js';
import envPaths from 'env-paths';
import which from 'which';
import { messageOf } from '@/lib/errors';
import { run, step, StepError } from '@/scripts/steps.mjs';

export interface Release {
  version: string;
  /** The SHA-256 of each platform's wheel. */
  hashes: string[];
  /** The npm package that brings Agent Teams, for a release that does not have it built in. */
  teamPackage?: string;
}

export const TEAM_BUNDLE = '@deepseek-ai/dsh-experimental-agent-team-profile';

export const RELEASES = {
  current: {
    version: '0.2.1rc2',
    hashes: [
      '0a0a4eb85a22cd9339972e6a5ced77a27ec791353a5b220e3e10b8cdbbdeca39',
      '71ed869e3e9a0e3ea398521730889d2d7e154767834165f1553755818e3f2a78',
      '96a173abd14141d5328a78791b69729cbfe22fa3e9daf1dc2600d0daa4d6bb28',
      '80614eee24916ce97d692baf8aed3ba146ed00fc2155d266cb0ede98d9354139',
      'd38c18f5117859feedaaa791a0eea37b8644bc187118e7e6f3afa231a5381cb7',
    ],
  },
  mailbox: {
    version: '0.1.5rc1',
    teamPackage: `${TEAM_BUNDLE}@0.1.5-alpha.2`,
    hashes: [
      'ad877237382baff4628969a9ebdbfe38486d971b7987c032d0e29775759b5229',
      '32b7bb7887ea89f12462274d1b21acfafb00d38d94e11a5d7122492f185e4f85',
      '65f20c541a499f08c36ac3bfdafce350ca8c7cc23488c1faf4d9b9524b547156',
      'c94e6b7f6339a79fea47cba2d841976d87faabab1fb35e7bb9609d8cde9238d5',
      'd031a5ab4919c572fd7e48c7ef19ec8b1896e93d93c44b0937bb958c528f8acf',
    ],
  },
} satisfies Record<string, Release>;

/** Lists the versions that could not be fetched, so that the tests that need them are skipped. */
export const UNAVAILABLE_VARIABLE = 'DSH_UNAVAILABLE';

const RUNTIME_IN_WHEEL = 'deepseek_harness_runtime/runtime/';
/** Not under /tmp: dsh's sandbox mounts a fresh one, and could then not find its own executable. */
const CACHE = envPaths('dsh-team-dashboard', { suffix: '' }).cache;

export interface InstalledDsh {
  executable: string;
  /** A profile that has the Team package installed, for a release that needs one. */
  profileTemplate?: string;
}

export async function installDsh(release: Release): Promise<InstalledDsh> {
  const folder = join(CACHE, `dsh-${release.version}`);
  try {
    if (!existsSync(folder))
      await step(`Fetching dsh ${release.version} (about 95 MB, once)`, () => download(release, folder));
  } catch (error) {
    throw new StepError(`dsh ${release.version} could not be fetched. ${messageOf(error)}`);
  }
  const profileTemplate = release.teamPackage && join(folder, 'home', 'profiles', 'web');
  return { executable: executableIn(folder), profileTemplate };
}

async function download(release: Release, folder: string): Promise<void> {
  await mkdir(CACHE, { recursive: true });
  // The folder appears whole or not at all, however the download ends.
  const staging = await mkdtemp(join(CACHE, 'download-'));
  process.once('exit', () => rmSync(staging, { recursive: true, force: true }));
  const [pip, ...pipArgs] = await findPip();
  const requirement = `deepseek-harness-runtime-bin==${release.version}`;
  await run(pip, [
    ...pipArgs,
    'download',
    '--quiet',
    '--no-deps',
    '--only-binary',
    ':all:',
    '--retries',
    '2',
    '--dest',
    staging,
    requirement,
  ]);

  const wheel = join(staging, ...(await readdir(staging)));
  const hash = createHash('sha256')
    .update(await readFile(wheel))
    .digest('hex');
  if (!release.hashes.includes(hash))
    throw new Error(`The wheel's SHA-256, ${hash}, is not one of the published ones.`);
  const unpacked = join(staging, 'unpacked');
  await unpackRuntime(wheel, unpacked);
  if (release.teamPackage) await addTeamPackage(unpacked, release.teamPackage);
  await rename(unpacked, folder);
}

async function findPip(): Promise<[string, ...string[]]> {
  for (const name of ['pip3', 'pip', 'python3', 'py']) {
    const path = await which(name, { nothrow: true });
    if (path) return name.startsWith('pip') ? [path] : [path, '-m', 'pip'];
  }
  throw new Error(
    'It comes from PyPI, and pip is not installed. On Debian or Ubuntu, run: sudo apt-get install python3-pip',
  );
}

async function unpackRuntime(wheel: string, folder: string): Promise<void> {
  for (const entry of await new ZipReader(new BlobReader(await openAsBlob(wheel))).getEntries()) {
    if (entry.directory || !entry.filename.startsWith(RUNTIME_IN_WHEEL)) continue;
    const file = join(folder, entry.filename.slice(RUNTIME_IN_WHEEL.length));
    await mkdir(dirname(file), { recursive: true });
    await entry.getData(Writable.toWeb(createWriteStream(file)), { useWebWorkers: false });
    await chmod(file, 0o755);
  }
}

async function addTeamPackage(folder: string, teamPackage: string): Promise<void> {
  const home = join(folder, 'home');
  const env = {
    DSH_HOME: home,
    DSH_TELEMETRY_DISABLED: '1',
    PATH: resolve('node_modules/.bin') + delimiter + process.env.PATH,
  };
  await run(executableIn(folder), ['--profile', 'web', '--dump-config'], { env });
  // dsh has its own copy of this dependency, so it is not fetched.
  await appendFile(
    join(home, 'profiles/web/pnpm-workspace.yaml'),
    "\noverrides:\n  '@deepseek-ai/dsh-brand': '-'\n",
  );
  await run(executableIn(folder), ['plugin', '--profile', 'web', 'add', teamPackage], { env });
}

function executableIn(folder: string): string {
  const name = readdirSync(folder).find((file) =>
    /^deepseek-harness-sdk-runtime-\w+-(?:x64|arm64)(?:\.exe)?$/.test(file),
  );
  if (!name)
    throw new StepError(`${folder} holds no dsh executable. Delete that folder, and run this again.`);
  return join(folder, name);
}
