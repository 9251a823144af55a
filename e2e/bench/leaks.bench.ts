/** The dashboard's memory after a thousand subscribers have come and gone. */
import { expect } from '@playwright/test';
import { startProbedDashboard } from '@/rig/dashboard-probe';
import { subscribeAndLeave, WAYS_TO_LEAVE } from '../support/raw-stream';
import { TestRig } from '../support/rig';
import type { Result } from './result';

const CYCLES = 1000;
/** The first cycles load and compile code, which stays. */
const WARM_UP_CYCLES = 2000;
/** A kilobyte a cycle. One stream that was never freed holds many times that. */
const ALLOWED_BYTES = CYCLES * 1000;

const megabytes = (bytes: number): string => `${(bytes / 1e6).toFixed(1)} MB`;

export async function measure(): Promise<Result[]> {
  const rig = await TestRig.start('0.2.1');
  try {
    const { id } = await rig.startTeam();
    await rig.dashboard.stop();
    const dashboard = await startProbedDashboard(rig.dsh.home, ['--port', '0']);
    rig.dashboard = dashboard;

    async function heapAfter(cycles: number): Promise<number> {
      for (let done = 0; done < cycles; done += WAYS_TO_LEAVE.length)
        await Promise.all(WAYS_TO_LEAVE.map((way) => subscribeAndLeave(dashboard, id, way)));
      await expect.poll(async () => (await dashboard.probe.counts(id)).subscribers).toBe(0);
      return (await dashboard.probe.memory()).heapBytes;
    }
    const cold = await heapAfter(WAYS_TO_LEAVE.length);
    const baseline = await heapAfter(WARM_UP_CYCLES);
    const after = await heapAfter(CYCLES);
    return [
      {
        work: `Heap after ${CYCLES} subscribe and disconnect cycles`,
        target: `within ${megabytes(ALLOWED_BYTES)} of its baseline`,
        measured: `${megabytes(after)}, from ${megabytes(baseline)} (${megabytes(cold)} before the warm-up)`,
        met: after - baseline < ALLOWED_BYTES,
      },
    ];
  } finally {
    await rig.stop();
  }
}
