/** `npm run demo`: a real dsh that runs a scripted Team, and the dashboard beside it. */
import { mkdtempSync, realpathSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { Command } from 'commander';
import { FINISHED_STORY } from '@/demo/finished-story';
import { LIVE_STORY } from '@/demo/live-story';
import { playNeighbour } from '@/demo/neighbour';
import { playStory } from '@/demo/play-story';
import { RECORDING } from '@/demo/recording';
import { createOpenerCode, runCli, startDashboard, type Dashboard } from '@/rig/dashboard';
import { Dsh } from '@/rig/dsh';
import { installDsh, RELEASES } from '@/rig/install-dsh';
import { hasSandbox, NO_SANDBOX_NOTICE } from '@/rig/sandbox';
import { messageOf } from '@/lib/errors';
import { EXIT_UNUSABLE_INPUT } from '@/server/cli/exit-codes';
import { withServeOptions, type ServeOptions } from '@/server/cli/serve-options';
import { showDashboard } from '@/server/cli/show-dashboard';
import { step } from '../steps.mjs';
import { ensureBuilt } from './build';

const STEP_PAUSE_MS = 7000;

export async function main(args: string[]): Promise<void> {
  const command = withServeOptions(new Command('npm run demo --'));
  const options = command
    .exitOverride(({ exitCode }) => process.exit(exitCode && EXIT_UNUSABLE_INPUT))
    .parse(args, { from: 'user' })
    .opts<ServeOptions>();
  await playDemo(options.open, (home, paths) =>
    startDashboard(home, [...paths, ...args], { cwd: process.env.INIT_CWD }),
  );
}

export async function playDemo(
  open: boolean,
  serve: (home: string, paths: string[]) => Promise<Dashboard>,
): Promise<void> {
  await ensureBuilt();

  const scratch = realpathSync(mkdtempSync(join(tmpdir(), 'dsh-team-demo-')));
  process.on('exit', () => rmSync(scratch, { recursive: true, force: true, maxRetries: 5 }));
  const home = join(scratch, 'home');

  try {
    await installDsh(RELEASES.current);
  } catch (error) {
    console.error(
      `${messageOf(error)}\nThe demo opens a recorded Team instead. It cannot change, and you cannot reassign in it.`,
    );
    return present(await serve(home, [resolve(RECORDING)]), open, []);
  }

  if (!hasSandbox()) console.error(NO_SANDBOX_NOTICE);
  const dsh = await Dsh.create(home);
  dsh.replyToPeople =
    'The model in this demo is scripted, so it cannot answer you. The Teams are in the sidebar.';
  await runCli(home, ['connect']);
  const [dashboard] = await step('Starting dsh and the dashboard', () =>
    Promise.all([serve(home, []), dsh.start()]),
  );
  dsh.onExit(() => console.error('dsh has exited. The dashboard goes on showing its logs.'));
  await step('Setting up the Teams', async () => {
    const finished = await playStory(dsh, FINISHED_STORY, { parentFolder: scratch, pauseMs: 0 });
    const live = await playStory(dsh, LIVE_STORY, { parentFolder: scratch, pauseMs: STEP_PAUSE_MS });
    await Promise.all([finished.boardFilled, live.boardFilled]);
    playNeighbour(dsh, join(scratch, LIVE_STORY.folder), live.lead).catch(console.error);
  });
  await present(dashboard, open, [
    `dsh Web: ${dsh.webUrl}`,
    '',
    `Open "${LIVE_STORY.title}". It plays for about three minutes, and then stays up.`,
    'When task-8 stalls it comes up under "Needs attention". Reply to its owner or hand it over, and the work goes on.',
  ]);
}

async function present(dashboard: Dashboard, open: boolean, notes: string[]): Promise<void> {
  const { lead, reviewer } = dashboard.links;
  console.log(
    [
      '',
      `Lead: ${lead}`,
      `Reviewer: ${reviewer}`,
      ...notes,
      'Ctrl-C stops the demo and deletes its files.',
    ].join('\n'),
  );
  if (open) await showDashboard(dashboard.origin, () => createOpenerCode(dashboard));
}
