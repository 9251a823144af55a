/** Runs the built CLI and dsh's own, without holding up the servers that a test has opened. */
import { execFile } from 'node:child_process';
import { readFile, writeFile } from 'node:fs/promises';
import { delimiter, join, resolve } from 'node:path';
import { run } from '@/scripts/steps.mjs';
import type { Check } from '@/server/setup/check';
import { CLI } from '@/rig/dashboard';
import type { Dsh } from '@/rig/dsh';
import { installDsh, TEAM_BUNDLE } from '@/rig/install-dsh';
import { releaseOf } from '@/rig/profile';

export interface Ended {
  status: number;
  stdout: string;
  stderr: string;
}

/** Makes the CLI take its output for a terminal. Playwright sets FORCE_COLOR, which a user's shell does not. */
export const IN_A_TERMINAL = {
  NODE_OPTIONS: '--import=data:text/javascript,process.stdout.isTTY=true',
  TERM: 'xterm',
  FORCE_COLOR: undefined,
};

export function cli(home: string, args: string[], env: Partial<NodeJS.ProcessEnv> = {}): Promise<Ended> {
  const options = {
    env: { ...process.env, FORCE_COLOR: undefined, NO_COLOR: undefined, DSH_HOME: home, ...env },
  };
  return new Promise((done) => {
    execFile(process.execPath, [CLI, ...args], options, (error, stdout, stderr) =>
      done({ status: error ? Number(error.code) : 0, stdout, stderr }),
    );
  });
}

/** `doctor`'s exit code, and each check as `status: message → fix` under its topic. */
export async function doctor(home: string, ...args: string[]): Promise<Record<string, string | number>> {
  const { status, stdout } = await cli(home, ['doctor', '--json', '--port', '0', ...args]);
  const report: Record<string, string> = {};
  for (const check of (JSON.parse(stdout) as { checks: Check[] }).checks) {
    const line = `${check.status}: ${check.message}${'fix' in check ? ` → ${check.fix}` : ''}`;
    report[check.topic] = [report[check.topic] ?? [], line].flat().join('\n');
  }
  return { exit: status, ...report };
}

/** `dsh plugin --profile web ...`, which needs pnpm on the PATH. */
export async function dshPlugin({ home, harness }: Dsh, ...args: string[]): Promise<string> {
  const { executable } = await installDsh(releaseOf(harness));
  const PATH = resolve('node_modules/.bin') + delimiter + process.env.PATH;
  return run(executable, ['plugin', '--profile', 'web', ...args], {
    env: { DSH_HOME: home, DSH_TELEMETRY_DISABLED: '1', PATH },
  });
}

/** Makes a profile what it is for a newcomer. */
export async function turnTeamsOff({ home }: Dsh): Promise<void> {
  const file = join(home, 'profiles', 'web', 'package.json');
  const manifest = JSON.parse(await readFile(file, 'utf8')) as {
    dependencies?: object;
    dsh: { profile: { bundles: string[] } };
  };
  manifest.dependencies = {};
  manifest.dsh.profile.bundles = manifest.dsh.profile.bundles.filter((name) => name !== TEAM_BUNDLE);
  await writeFile(file, JSON.stringify(manifest));
}
