/** The size of the package, and how long an installed copy takes to install and to come up. */
import { cp, rm } from 'node:fs/promises';
import { join } from 'node:path';
import { run } from '@/scripts/steps.mjs';
import { RECORDING } from '@/demo/recording';
import { installTarball, pack, serveInstalled } from '../support/package';
import { makeScratchFolder } from '../support/rig';
import { percentile, type Result } from './result';

const STARTS = 7;
const UP_WITHIN_MS = 2000;
const INSTALLED_WITHIN_MS = 60_000;
const MAX_TARBALL_BYTES = 10e6;

const megabytes = (bytes: number): string => `${(bytes / 1e6).toFixed(1)} MB`;
const seconds = (ms: number): string => `${(ms / 1000).toFixed(2)} s`;

export async function measure(): Promise<Result[]> {
  const folder = await makeScratchFolder();
  try {
    const home = join(folder, 'home');
    await cp(RECORDING, join(home, 'sessions'), { recursive: true });
    const tarball = await pack(folder);
    const began = performance.now();
    const command = await installTarball('npm', tarball, join(folder, 'user'));
    const installMs = performance.now() - began;

    const starts: number[] = [];
    const prints: number[] = [];
    for (let round = 0; round < STARTS; round += 1) {
      starts.push(await timeStart(command, home));
      const asked = performance.now();
      await run(command, ['status'], { env: { DSH_HOME: home } });
      prints.push(performance.now() - asked);
    }
    return [
      {
        work: 'The package',
        target: `under ${megabytes(MAX_TARBALL_BYTES)}`,
        measured: `${megabytes(tarball.size)}; ${megabytes(tarball.unpackedSize)} in ${tarball.files.length} files installed`,
        met: tarball.size < MAX_TARBALL_BYTES,
      },
      {
        work: 'Install it with npm, offline',
        target: 'under a minute',
        measured: seconds(installMs),
        met: installMs < INSTALLED_WITHIN_MS,
      },
      startResult('From the command to the page and its Teams', starts),
      startResult('`status` on two Teams', prints),
    ];
  } finally {
    await rm(folder, { recursive: true, force: true });
  }
}

function startResult(work: string, samples: number[]): Result {
  const slowest = Math.max(...samples);
  return {
    work,
    target: 'under 2 s',
    measured: `${seconds(percentile(samples, 50))} median, ${seconds(slowest)} slowest`,
    met: slowest < UP_WITHIN_MS,
  };
}

/** Printing the links is not enough: the page and the full list of Teams must have been served. */
async function timeStart(command: string, home: string): Promise<number> {
  const began = performance.now();
  const { leadLink, stop } = await serveInstalled(command, home);
  const { origin, searchParams } = new URL(leadLink);
  const get = async (path: string): Promise<string> => {
    const response = await fetch(origin + path, {
      headers: { authorization: `Bearer ${searchParams.get('token')}` },
    });
    if (!response.ok) throw new Error(`${path} answered ${response.status}`);
    return response.text();
  };
  try {
    await get('/');
    while (!(await get('/api/trpc/teams.list')).includes('"scanning":false'));
    return performance.now() - began;
  } finally {
    await stop();
  }
}
