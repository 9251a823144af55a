/** What the recorder adds to a member's calls. Rounds with it and without it take turns in one dsh. */
import assert from 'node:assert/strict';
import { existsSync, rmSync } from 'node:fs';
import { readdir } from 'node:fs/promises';
import { setTimeout } from 'node:timers/promises';
import { range } from 'remeda';
import { bytesIn, recorderSettingsFile, recordingFolder, WORK_FOLDER } from '@/plugin/recording-folder';
import type { ScriptedAgent } from '@/rig/scripted-agent';
import { setRecorder } from '@/server/setup/recordings';
import { writeFiles } from '../support/logs';
import { bash, reportOf } from '../support/recording';
import { TestRig } from '../support/rig';
import { makeRepository, numbered } from '../support/workspaces';
import { inMs, median, settled } from './reading-tools';
import { percentile, type Result } from './result';

const ROUNDS = 40;
const TARGET_MS = 60;
/** A model takes longer than this to answer. */
const THINKING_MS = 100;
/** How much slower a read may be, and still count as not slowed. */
const NOISE_MS = 2;

interface Case {
  files: number;
  members: number;
  isRepository: boolean;
  filesInFolder?: number;
}

const CASES: Case[] = [
  { files: 5000, members: 1, isRepository: true },
  { files: 5000, members: 1, isRepository: false },
  { files: 5000, members: 1, isRepository: true, filesInFolder: 1 },
  { files: 5000, members: 8, isRepository: true },
  { files: 50_000, members: 1, isRepository: true },
];

export async function measure(): Promise<Result[]> {
  const rig = await TestRig.start('0.2.1');
  try {
    // The rig gives the recorder more time than users do.
    rmSync(recorderSettingsFile(rig.dsh.home));
    const results: Result[] = [];
    for (const each of CASES) results.push(...(await measureCase(rig, each)));
    return results;
  } finally {
    await rig.stop();
  }
}

async function measureCase(
  rig: TestRig,
  { files, members, isRepository, filesInFolder = 10 }: Case,
): Promise<Result[]> {
  const pathOf = (at: number): string =>
    `src/area-${Math.floor(at / filesInFolder) % 50}/part-${Math.floor(at / filesInFolder)}/file-${at}.js`;
  const { home, pid } = rig.dsh;
  const { lead, cwd } = await rig.startLead();
  const contents = Object.fromEntries(
    range(0, files).map((at) => [pathOf(at), numbered(200, `const file${at} =`)]),
  );
  (isRepository ? makeRepository : writeFiles)(cwd, contents);
  // Git reads a file again at each look if it is as new as the index, which no real project's are.
  await setTimeout(1100);
  await setRecorder(home, true);
  const formedAt = performance.now();
  await lead.service('createTask', { subject: 'Work', description: 'Work.' });
  const store = recordingFolder(home, lead.id);
  await firstLookIn(store);
  const firstMs = performance.now() - formedAt;
  const agents: ScriptedAgent[] = [];
  for (const at of range(0, members)) agents.push(await lead.spawn(`member-${at}`, 'Works', 'Work.'));
  await settled(pid);

  const edit = await timeWithAndWithout(home, agents, (agent, at) =>
    bash(agent, `echo more >> ${pathOf(at)}`),
  );
  const setting = `${files.toLocaleString('en')} files${filesInFolder === 1 ? ', each in a folder of its own' : ''}${isRepository ? '' : ' in no repository'}${members > 1 ? `, ${members} members at once` : ''}`;
  const { changes } = await reportOf(rig, lead.id);
  assert.ok(changes.filter(({ actorIds }) => actorIds.length === 1).length >= ROUNDS * members);
  const hasTarget = files === 5000 && members === 1;
  const added = median(edit.on) - median(edit.off);
  const [all, work] = [await bytesIn(store), await bytesIn(`${store}/${WORK_FOLDER}`)];
  const kilobytes = (bytes: number): string => `${Math.round(bytes / 1024).toLocaleString('en')} KB`;
  const results: Result[] = [
    {
      work: `Added to a shell command that edits a file: ${setting}`,
      target: hasTarget ? `median at most ${TARGET_MS} ms` : 'under 1 s',
      measured: `median ${inMs(added)}, p95 ${inMs(percentile(edit.on, 95) - percentile(edit.off, 95))}; first look ${(firstMs / 1000).toFixed(1)} s; ${kilobytes(all - work)} of evidence for ${changes.length} files, and ${kilobytes(work)} to compare with`,
      met: hasTarget ? added <= TARGET_MS : Math.max(...edit.on) - median(edit.off) < 1000,
    },
  ];
  if (!hasTarget || !isRepository || filesInFolder === 1) return results;
  const read = await timeWithAndWithout(home, agents, (agent, at) =>
    agent.tool('read', { file_path: pathOf(at) }),
  );
  const [on, off] = [median(read.on), median(read.off)];
  const measured = `median ${inMs(on)}, and ${inMs(off)} with recording off`;
  return [
    ...results,
    {
      work: `Added to a call that only reads: ${setting}`,
      target: 'nothing',
      measured,
      met: on <= off + NOISE_MS,
    },
  ];
}

async function firstLookIn(store: string): Promise<void> {
  const isDone = async (): Promise<boolean> => {
    const folders = await readdir(`${store}/${WORK_FOLDER}`).catch(() => []);
    return folders.some((name) => existsSync(`${store}/${WORK_FOLDER}/${name}/state.json`));
  };
  while (!(await isDone())) await setTimeout(20);
}

/** Five calls with recording off, then five with it on. The first of each five is not timed, since it catches up. */
async function timeWithAndWithout(
  home: string,
  agents: ScriptedAgent[],
  call: (agent: ScriptedAgent, at: number) => Promise<unknown>,
): Promise<Record<'on' | 'off', number[]>> {
  const times = { on: [] as number[], off: [] as number[] };
  for (const turn of range(0, 2 * ROUNDS)) {
    const mode = Math.floor(turn / 5) % 2 ? 'on' : 'off';
    if (turn % 5 === 0) await setRecorder(home, mode === 'on');
    await setTimeout(THINKING_MS);
    await Promise.all(
      agents.map(async (agent, member) => {
        const started = performance.now();
        await call(agent, turn * agents.length + member);
        if (turn % 5 > 0) times[mode].push(performance.now() - started);
      }),
    );
  }
  return times;
}
