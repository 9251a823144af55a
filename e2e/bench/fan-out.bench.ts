/** Fifty subscribers follow a board while a real dsh changes it a hundred times a second. */
import { setTimeout as delay } from 'node:timers/promises';
import { range } from 'remeda';
import type { TeamUpdate } from '@/lib/team/delta';
import type { DshTask, ScriptedAgent } from '@/rig/scripted-agent';
import { openStream } from '../support/raw-stream';
import { TestRig } from '../support/rig';
import { percentile, type Result } from './result';

const SUBSCRIBERS = 50;
const CHANGES_PER_SECOND = 100;
/** A usual board, and a full one. dsh's own work for a change grows with the board. */
const BOARD_SIZES = [16, 256];
const WARM_UP_CHANGES = 200;
const CHANGES = 1500;
const DRAIN_MS = 10_000;
const TARGET_MS = 250;

export async function measure(): Promise<Result[]> {
  const rig = await TestRig.start('0.2.1');
  try {
    const results: Result[] = [];
    for (const size of BOARD_SIZES) results.push(await measureOn(rig, size));
    return results;
  } finally {
    await rig.stop();
  }
}

async function startBoard(rig: TestRig, size: number): Promise<{ id: string; lead: ScriptedAgent }> {
  const { id, lead } = await rig.startTeam();
  for (let count = (await lead.listTasks()).length; count < size; count += 1) {
    const description = 'What is to be done, and how it is checked. '.repeat(8);
    await lead.service('createTask', {
      subject: `Task ${count}`,
      description,
      writeScopes: [`src/${count}`],
    });
  }
  return { id, lead };
}

/** Notes in `dueAt` when each change was due, and gives dsh's p95 from then until it had stored the change. */
async function makeChanges(
  lead: ScriptedAgent,
  size: number,
  dueAt = new Map<string, number>(),
): Promise<number> {
  const started = performance.now();
  const inDsh: Promise<number>[] = [];
  for (let index = 0; index < WARM_UP_CHANGES + CHANGES; index += 1) {
    const due = started + (index * 1000) / CHANGES_PER_SECOND;
    if (due > performance.now()) await delay(due - performance.now());
    const subject = `Change ${index}`;
    if (index >= WARM_UP_CHANGES) dueAt.set(subject, due);
    const taskId = `task-${(index % size) + 1}`;
    const request = { taskId, expectedRevision: Math.floor(index / size) + 1, action: 'edit', subject };
    inDsh.push(lead.service<DshTask>('updateTask', request).then(() => performance.now() - due));
  }
  return percentile((await Promise.all(inDsh)).slice(WARM_UP_CHANGES), 95);
}

async function measureOn(rig: TestRig, size: number): Promise<Result> {
  const unwatched = await makeChanges((await startBoard(rig, size)).lead, size);
  const { id, lead } = await startBoard(rig, size);

  // A change is timed from when it was due, so a dsh or a dashboard that falls behind cannot hide it.
  const dueAt = new Map<string, number>();
  const latencies: number[] = [];
  function subscriber(): (update: TeamUpdate) => void {
    const seen = new Set<string>();
    return (update) => {
      for (const { set } of update.type === 'delta' ? (update.tasks?.patches ?? []) : []) {
        const { subject = '' } = set;
        const due = dueAt.get(subject);
        if (due !== undefined && !seen.has(subject)) latencies.push(performance.now() - due);
        seen.add(subject);
      }
    };
  }
  const streams = await Promise.all(
    range(0, SUBSCRIBERS).map(() => openStream(rig.dashboard, id, subscriber())),
  );

  const stored = await makeChanges(lead, size, dueAt);

  const expected = SUBSCRIBERS * CHANGES;
  for (const end = performance.now() + DRAIN_MS; latencies.length < expected && performance.now() < end;)
    await delay(20);
  for (const stream of streams) stream.destroy();

  const lost = expected - latencies.length;
  const [median, p95] = [percentile(latencies, 50), percentile(latencies, 95)];
  return {
    work: `${SUBSCRIBERS} subscribers at ${CHANGES_PER_SECOND} changes a second, ${size} tasks`,
    target: `none lost, p95 under ${TARGET_MS} ms`,
    measured: `${lost} of ${expected} lost; median ${median.toFixed(0)} ms, p95 ${p95.toFixed(0)} ms`,
    peer: `to store a change: p95 ${stored.toFixed(0)} ms, and ${unwatched.toFixed(0)} ms with no subscriber`,
    met: lost === 0 && p95 < TARGET_MS,
  };
}
