/** `npm run record`: plays the demo's stories at full speed, and keeps the logs and dsh's own answers. */
import { cp, mkdir, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { FINISHED_STORY } from '@/demo/finished-story';
import { LIVE_STORY } from '@/demo/live-story';
import { playStory } from '@/demo/play-story';
import { RECORDED_ANSWERS, RECORDING } from '@/demo/recording';
import { Dsh } from '@/rig/dsh';
import { step } from '../steps.mjs';

export async function main(): Promise<void> {
  // A fixed, neutral path, because it ends up in the logs.
  const scratch = join(tmpdir(), 'dsh-team-recording');
  await rm(scratch, { recursive: true, force: true });
  await mkdir(scratch);
  const dsh = await Dsh.create(join(scratch, 'home'));
  await dsh.start();

  const answers: Record<string, unknown> = {};
  for (const story of [FINISHED_STORY, LIVE_STORY]) {
    await step(`Playing "${story.title}"`, async () => {
      const { lead, atRest } = await playStory(dsh, story, { parentFolder: scratch, pauseMs: 100 });
      await atRest();
      answers[lead.id] = { tasks: await lead.listTasks(), members: await lead.listMembers() };
    });
  }
  await dsh.stop();

  await rm(RECORDING, { recursive: true, force: true });
  await cp(join(dsh.home, 'sessions'), RECORDING, {
    recursive: true,
    filter: (path) => !path.endsWith('.lock'),
  });
  await writeFile(RECORDED_ANSWERS, `${JSON.stringify(answers, null, 2)}\n`);
  await rm(scratch, { recursive: true });
  process.exit(0);
}
