/** Runs the built CLI, as a user would. */
import { spawn, type ChildProcess } from 'node:child_process';
import { resolve } from 'node:path';
import type { Role } from '@/lib/roles';
import { killOnExit, run } from '@/scripts/steps.mjs';
import { stopProcess, waitForOutput } from './child-process';

export const CLI = resolve('dist/cli.js');

export interface Dashboard {
  process: ChildProcess;
  origin: string;
  links: Record<Role, string>;
  tokens: Record<Role, string>;
  stop: (signal?: NodeJS.Signals) => Promise<void>;
}

export interface LaunchOptions {
  cwd?: string;
  /** The command that runs the CLI's script. */
  node?: [string, ...string[]];
  env?: Record<string, string | undefined>;
  ipc?: boolean;
}

export function runCli(home: string, args: string[]): Promise<string> {
  return run(process.execPath, [CLI, ...args], { env: { DSH_HOME: home } });
}

export async function startDashboard(
  home: string,
  args: string[],
  { cwd, node: [command, ...flags] = [process.execPath], env, ipc }: LaunchOptions = {},
): Promise<Dashboard> {
  const child = spawn(command, [...flags, CLI, ...args, '--no-open'], {
    cwd,
    env: { ...process.env, ...env, DSH_HOME: home },
    stdio: ['pipe', 'pipe', 'pipe', ipc ? 'ipc' : 'ignore'],
  });
  killOnExit(child);
  const [, lead = '', reviewer = ''] = await waitForOutput(child, /^Lead: (\S+)\nReviewer: (\S+)\n/m);
  child.stderr?.pipe(process.stderr, { end: false });
  const tokenOf = (link: string): string => new URL(link).searchParams.get('token') ?? '';
  return {
    process: child,
    origin: new URL(lead).origin,
    links: { lead, reviewer },
    tokens: { lead: tokenOf(lead), reviewer: tokenOf(reviewer) },
    stop: (signal = 'SIGINT') => stopProcess(child, signal),
  };
}

export async function createOpenerCode({ origin, tokens }: Dashboard): Promise<string> {
  const response = await fetch(`${origin}/api/trpc/session.createOpenerCode`, {
    method: 'POST',
    headers: { authorization: `Bearer ${tokens.lead}`, 'content-type': 'application/json' },
    body: '{}',
  });
  return ((await response.json()) as { result: { data: { code: string } } }).result.data.code;
}
