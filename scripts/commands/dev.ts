/** `npm run dev`: the demo, with pages that reload as they are edited, and a server that restarts. */
import { spawn } from 'node:child_process';
import { watch } from 'node:fs';
import { Command } from 'commander';
import { mapValues } from 'remeda';
import { messageOf } from '@/lib/errors';
import { waitForOutput } from '@/rig/child-process';
import { startDashboard, type Dashboard } from '@/rig/dashboard';
import { coalesce } from '@/lib/coalesce';
import { killOnExit, run, step } from '../steps.mjs';
import { playDemo } from './demo';

const SERVER_FOLDERS = ['lib', 'server'];

export async function main(args: string[]): Promise<void> {
  const { port, open } = new Command('npm run dev --')
    .option('--port <number>', 'the port to listen on', '3081')
    .option('--no-open', 'do not open a browser')
    .parse(args, { from: 'user' })
    .opts<{ port: string; open: boolean }>();
  await playDemo(open, async (home, paths) => {
    const dashboard = await restartOnEdits((ownPort) => startDashboard(home, [...paths, '--port', ownPort]));
    const origin = await startNext(port, dashboard.origin);
    return {
      ...dashboard,
      origin,
      links: mapValues(dashboard.links, (link) => link.replace(dashboard.origin, origin)),
    };
  });
}

/** The port and the tokens stay the same, so open pages reconnect by themselves. */
async function restartOnEdits(start: (port: string) => Promise<Dashboard>): Promise<Dashboard> {
  let running = await start('0');
  const restart = coalesce(() =>
    step('Restarting the server', async () => {
      await run(process.execPath, ['scripts/bundle.mjs']);
      await running.stop();
      running = await start(new URL(running.origin).port);
    }).catch((error: unknown) => console.error(messageOf(error))),
  );
  for (const folder of SERVER_FOLDERS)
    watch(
      folder,
      { recursive: true },
      (_event, name) => /(?<!\.test)\.ts$/.test(name ?? '') && void restart(),
    );
  return running;
}

async function startNext(port: string, behind: string): Promise<string> {
  const args = ['node_modules/next/dist/bin/next', 'dev', '--hostname', '127.0.0.1', '--port', port];
  const next = spawn(process.execPath, args, {
    env: { ...process.env, DEV_DASHBOARD_ORIGIN: behind, NEXT_TELEMETRY_DISABLED: '1' },
  });
  killOnExit(next);
  const [origin] = await waitForOutput(next, /http:\/\/127\.0\.0\.1:\d+(?=[\s\S]*Ready)/);
  next.stderr.pipe(process.stderr, { end: false });
  return origin;
}
