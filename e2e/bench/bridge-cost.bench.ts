/**
 * What the bridge costs dsh. The effect is far smaller than the difference between two runs, or two processes. So
 * two dsh processes take each step of one script in turn, one with the bridge and one without, and swap each round.
 */
import { rm } from 'node:fs/promises';
import { resolve } from 'node:path';
import { meanBy, range, sumBy } from 'remeda';
import { createDshProbe, type DshProbe } from '@/rig/dsh-probe';
import type { ScriptedAgent } from '@/rig/scripted-agent';
import { setRecorder } from '@/server/setup/recordings';
import { openStream } from '../support/raw-stream';
import { makeScratchFolder, TestRig } from '../support/rig';
import type { Result } from './result';

const BRIDGE = resolve('dist/bridge/index.mjs');
const PAIRS_OF_ROUNDS = 10;
/** Student's t for a 95% interval from that many pairs. */
const T_95 = 2.262;
const TASKS_PER_ROUND = 10;
const TARGET_PERCENT = 2;
const SOURCE = range(0, 60)
  .map((line) => `export const value${line} = ${line};\n`)
  .join('');

interface Side {
  rig: TestRig;
  probe: DshProbe;
}

/** The logarithm of the bridged side's figure over the other's. */
interface Excess {
  cpu: number;
  elapsed: number;
}

/** A teammate takes a task from start to end. The model answers at once, which is the worst case for the share. */
function stepsOf(index: number, firstId: number): [tool: string, args: object][] {
  const task_id = `task-${firstId + index}`;
  const file_path = `src/part-${index}.js`;
  return [
    ['team_task_create', { subject: `Part ${index}`, description: 'Write it.', write_scopes: [file_path] }],
    ['team_task_update', { task_id, expected_revision: 1, action: 'claim' }],
    ['write', { file_path, content: SOURCE }],
    ['read', { file_path }],
    ['edit', { file_path, old_string: 'value7 = 7', new_string: 'value7 = 8' }],
    ['team_task_update', { task_id, expected_revision: 2, action: 'complete' }],
    ['send_message', { target: 'lead', message: `${task_id} is done.` }],
  ];
}

async function prepare(
  { rig, probe }: Side,
  bridged: boolean,
): Promise<{
  workers: ScriptedAgent[];
  firstId: number;
  cpuMs: () => Promise<number>;
  end: () => void;
}> {
  const inDsh = await probe.inDsh();
  await inDsh.loadPlugin(bridged ? BRIDGE : null);
  const { id, lead, ada, bob } = await rig.startTeam(bridged ? 'live' : 'no-bridge');
  const stream = await openStream(rig.dashboard, id);
  const firstId = (await lead.listTasks()).length + 1;
  return { workers: [ada, bob], firstId, cpuMs: inDsh.cpuMs, end: () => stream.destroy() };
}

async function round(bridged: Side, plain: Side): Promise<Excess> {
  const runs = await Promise.all(
    [bridged, plain].map(async (side) => ({
      ...(await prepare(side, side === bridged)),
      cpu: 0,
      elapsed: 0,
    })),
  );
  for (const run of runs) run.cpu = -(await run.cpuMs());
  let turn = 0;
  for (let task = 0; task < TASKS_PER_ROUND; task += 1) {
    for (const [tool, args] of stepsOf(task, runs[0]?.firstId ?? 0)) {
      for (const run of (turn += 1) % 2 ? runs : runs.toReversed()) {
        const started = performance.now();
        await run.workers[task % run.workers.length]?.tool(tool, args);
        run.elapsed += performance.now() - started;
      }
    }
  }
  for (const run of runs) {
    run.cpu += await run.cpuMs();
    run.end();
  }
  const excess = (figure: keyof Excess): number =>
    sumBy(runs, (run, index) => (index ? -1 : 1) * Math.log(run[figure]));
  return { cpu: excess('cpu'), elapsed: excess('elapsed') };
}

/** The mean in percent, and half the width of its 95% interval. */
function estimate(samples: number[]): { percent: number; margin: number; text: string } {
  const mean = meanBy(samples, (sample) => sample);
  const variance = sumBy(samples, (sample) => (sample - mean) ** 2) / (samples.length - 1);
  const percent = 100 * Math.expm1(mean);
  const margin = 100 * T_95 * Math.sqrt(variance / samples.length);
  return { percent, margin, text: `${percent < 0 ? '' : '+'}${percent.toFixed(1)}% ± ${margin.toFixed(1)}` };
}

async function startSide(folder: string): Promise<Side> {
  const probe = await createDshProbe(folder);
  const rig = await TestRig.start('0.2.1', { connect: false, rows: () => probe.rows });
  // The recorder has a benchmark of its own.
  await setRecorder(rig.dsh.home, false);
  return { probe, rig };
}

export async function measure(): Promise<Result[]> {
  const folder = await makeScratchFolder();
  const [one, other] = [await startSide(folder), await startSide(folder)];
  const pairs: Excess[] = [];
  try {
    // The first pair only warms both up.
    for (let pair = 0; pair <= PAIRS_OF_ROUNDS; pair += 1) {
      const rounds = [await round(one, other), await round(other, one)];
      const mean = (figure: keyof Excess): number => meanBy(rounds, (excess) => excess[figure]);
      if (pair > 0) pairs.push({ cpu: mean('cpu'), elapsed: mean('elapsed') });
    }
  } finally {
    for (const { rig, probe } of [one, other]) await rig.stop().finally(probe.close);
    await rm(folder, { recursive: true });
  }

  const cpu = estimate(pairs.map((pair) => pair.cpu));
  const elapsed = estimate(pairs.map((pair) => pair.elapsed));
  return [
    {
      work: 'The bridge’s cost to dsh on a scripted run, with recording off',
      target: `under ${TARGET_PERCENT}%`,
      measured: `CPU time ${cpu.text}; elapsed time ${elapsed.text} (95% intervals)`,
      met: cpu.percent < TARGET_PERCENT,
    },
  ];
}
