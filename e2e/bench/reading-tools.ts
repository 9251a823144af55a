/** What the reading benchmarks share: dsh's compressor, and what a process uses, from Linux's /proc. */
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { setTimeout } from 'node:timers/promises';
import { chunk, sumBy } from 'remeda';
import type { Dsh } from '@/rig/dsh';
import { percentile } from './result';

export async function compressFrames(dsh: Dsh, texts: string[]): Promise<Buffer[]> {
  const frames: string[] = [];
  for (const batch of chunk(texts, 100)) frames.push(...(await dsh.rig.compressFrames(batch)));
  return frames.map((frame) => Buffer.from(frame, 'base64'));
}

/** Resident memory, now or at its peak. */
export function megabytesOf(pid: number | undefined, field: 'VmRSS' | 'VmHWM'): number {
  const status = readFileSync(`/proc/${pid}/status`, 'utf8');
  return (Number(new RegExp(`${field}:\\s*(\\d+)`).exec(status)?.[1]) * 1024) / 1e6;
}

/** Runs `work`, and says how far the process's resident memory rose meanwhile. */
export async function withGrowth<T>(pid: number | undefined, work: () => Promise<T>): Promise<[T, number]> {
  // This resets the peak.
  writeFileSync(`/proc/${pid}/clear_refs`, '5');
  const before = megabytesOf(pid, 'VmRSS');
  return [await work(), megabytesOf(pid, 'VmHWM') - before];
}

/** The processor time of the given threads, or of all that the process has. The main thread's id is the pid. */
export function cpuMsOf(pid: number | undefined, threads = readdirSync(`/proc/${pid}/task`)): number {
  return sumBy(threads, (id) => parseInt(readFileSync(`/proc/${pid}/task/${id}/schedstat`, 'utf8')) / 1e6);
}

/** Waits until start-up work is over, so that it is not counted as part of what is measured next. */
export async function settled(pid: number | undefined): Promise<void> {
  for (let before = -Infinity, tries = 0; cpuMsOf(pid) - before > 10 && tries < 40; tries += 1) {
    before = cpuMsOf(pid);
    await setTimeout(250);
  }
}

export const median = (samples: number[]): number => percentile(samples, 50);
export const inMs = (ms: number): string => `${ms < 10 ? ms.toFixed(1) : Math.round(ms)} ms`;
