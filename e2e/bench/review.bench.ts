/** A task with a very large change: how soon its page can be used, and how long its bundle takes. */
import { rm } from 'node:fs/promises';
import { join } from 'node:path';
import type { Browser } from '@playwright/test';
import { range } from 'remeda';
import { startDashboard } from '@/rig/dashboard';
import { apiOf } from '../support/api';
import { RecordedLogs } from '../support/busy-recording';
import { makeScratchFolder } from '../support/rig';
import { launchBrowser, newTab, timeLoad, windowSettled } from './browser';
import { percentile, type Result } from './result';

/** Files, and the changed lines in each. */
const SHAPES: Record<string, [files: number, lines: number]> = {
  '300 files and 20,000 lines': [300, 67],
  '22 files and 20,000 lines': [22, 910],
  '3,000 files and 200,000 lines': [3000, 67],
};
const LOADS = 3;

export async function measure(): Promise<Result[]> {
  const browser = await launchBrowser();
  const results: Result[] = [];
  try {
    for (const [name, shape] of Object.entries(SHAPES))
      results.push(await measureTask(browser, name, ...shape));
  } finally {
    await browser.close();
  }
  return results;
}

async function measureTask(browser: Browser, name: string, files: number, lines: number): Promise<Result> {
  const folder = await makeScratchFolder();
  const team = new RecordedLogs(folder);
  team.create({ writeScopes: ['src'] });
  team.act('ada', 'claim', 1);
  // Every other line is rewritten, which counts once as removed and once as added.
  const textOf = (file: number, verb: string): string =>
    range(0, lines)
      .map(
        (line) =>
          `export const item${file}x${line} = ${line % 2 ? verb : 'keep'}('value ${line}', { retries: ${line} });\n`,
      )
      .join('');
  const texts = range(0, files).map(
    (file) =>
      [`src/part-${file % 20}/file-${file}.ts`, [textOf(file, 'fetch'), textOf(file, 'load')]] as const,
  );
  team.rewrite('ada', 'node codemod.js', Object.fromEntries(texts) as Record<string, [string, string]>);
  team.act('ada', 'complete', 1);
  const dashboard = await startDashboard(join(folder, 'own'), [team.appendTo(folder), '--port', '0']);
  try {
    const link = `${dashboard.origin}/teams/lead?view=audit&token=${dashboard.tokens.reviewer}`;
    const [loads, jumps] = [[] as number[], [] as number[]];
    for (let load = 0; load <= LOADS; load += 1) {
      const page = await newTab(browser, { width: 1440, height: 900 });
      await windowSettled(browser);
      loads.push(await timeLoad(page, link, '.diff-code-edit'));
      const last = page.getByRole('navigation', { name: 'File tree' }).locator('button').last();
      const diff = page.locator(`[data-write="${await last.getAttribute('title')}"] .diff-code-edit`).first();
      const start = performance.now();
      await last.dispatchEvent('click');
      await diff.waitFor({ state: 'attached' });
      jumps.push(performance.now() - start);
      await page.close();
    }
    const start = performance.now();
    const { base64 } = await apiOf(dashboard).audit.bundle.query({ teamId: 'lead' });
    const bundling = `its bundle ${((performance.now() - start) / 1000).toFixed(1)} s, ${((0.75 * base64.length) / 1e6).toFixed(1)} MB`;
    const [cold = NaN, ...later] = loads;
    const usable = percentile(later, 50);
    const isTenfold = files > 1000;
    return {
      work: `A task of ${name}: a first visit to its page`,
      target: `usable in ${isTenfold ? 10 : 1} s`,
      measured: `${Math.round(usable)} ms, and ${Math.round(cold)} ms before its first audit; to its last file ${Math.round(percentile(jumps, 50))} ms; ${bundling}`,
      met: usable <= (isTenfold ? 10_000 : 1000),
    };
  } finally {
    await dashboard.stop();
    await rm(folder, { recursive: true, force: true });
  }
}
