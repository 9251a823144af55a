/** What a benchmark reports. Each `*.bench.ts` beside this file exports `measure`, which returns these. */
export interface Result {
  work: string;
  target: string;
  measured: string;
  /** dsh's own figure for the same work, from the same run. */
  peer?: string;
  met: boolean;
}

export interface Benchmark {
  measure: () => Promise<Result[]>;
}

/** By nearest rank, so the answer is always one of the samples. */
export function percentile(samples: readonly number[], percent: number): number {
  const sorted = samples.toSorted((a, b) => a - b);
  return sorted[Math.max(0, Math.ceil((percent / 100) * sorted.length) - 1)] ?? NaN;
}
