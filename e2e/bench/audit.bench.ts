/** How the audit's time and the report's size grow, on the shapes of Team that make findings repeat. */
import { execFileSync } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { CLI } from '@/rig/dashboard';
import { AUDIT_SHAPES } from '../support/audit-shapes';
import { writeFiles } from '../support/logs';
import { ScriptedLogs } from '../support/scripted-logs';
import type { Result } from './result';

/** dsh's default limit, and ten times that. */
const SIZES = [256, 2560];
/** Linear growth would be 10. */
const MOST_GROWTH = 12;

export function measure(): Promise<Result[]> {
  const results = Object.entries(AUDIT_SHAPES).map(([shape, play]): Result => {
    const [small, large] = SIZES.map((count) => {
      const team = new ScriptedLogs();
      play(team, count);
      return timeAudit(team);
    }) as [Cost, Cost];
    const cost = ({ ms, bytes }: Cost): string =>
      `${(ms / 1000).toFixed(1)} s, ${(bytes / 1e6).toFixed(1)} MB`;
    return {
      work: `Markdown audit of ${SIZES.join(' and ')} tasks: ${shape}`,
      target: `at most ${MOST_GROWTH}x the time and size`,
      measured: `${cost(small)}; ${cost(large)}`,
      met: large.ms <= MOST_GROWTH * small.ms && large.bytes <= MOST_GROWTH * small.bytes,
    };
  });
  return Promise.resolve(results);
}

interface Cost {
  ms: number;
  bytes: number;
}

function timeAudit(team: ScriptedLogs): Cost {
  const folder = mkdtempSync(join(tmpdir(), 'dsh-team-bench-'));
  try {
    const logs = writeFiles(join(folder, 'logs'), team.files());
    const args = [CLI, 'audit', logs, '--data-dir', join(folder, 'data')];
    const start = performance.now();
    const report = execFileSync(process.execPath, args, { maxBuffer: Infinity });
    return { ms: performance.now() - start, bytes: report.length };
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}
