/** `npm run bench [-- NAME...]`: measures the production build beside dsh, and prints a Markdown table. */
import { readdirSync } from 'node:fs';
import { availableParallelism, cpus, totalmem } from 'node:os';
import type { Benchmark, Result } from '@/e2e/bench/result';
import { CHROMIUM_VARIABLE, ensureChromium } from '@/rig/chromium';
import { step, StepError } from '../steps.mjs';
import { ensureBuilt } from './build';

const SUFFIX = '.bench.ts';

export async function main(asked: string[]): Promise<void> {
  const names = readdirSync('e2e/bench').flatMap((file) =>
    file.endsWith(SUFFIX) ? file.slice(0, -SUFFIX.length) : [],
  );
  const unknown = asked.find((name) => !names.includes(name));
  if (unknown) throw new StepError(`There is no benchmark "${unknown}". Choose from: ${names.join(', ')}.`);

  await ensureBuilt();
  process.env[CHROMIUM_VARIABLE] = await ensureChromium();
  const results: Result[] = [];
  for (const name of asked.length > 0 ? asked : names) {
    const { measure } = (await import(`../../e2e/bench/${name}${SUFFIX}`)) as Benchmark;
    results.push(...(await step(`Measuring ${name}`, measure)));
  }

  const memory = `${Math.round(totalmem() / 2 ** 30)} GiB`;
  console.log(
    `\n${availableParallelism()} cores of ${cpus()[0]?.model}, ${memory}, Node ${process.version}\n`,
  );
  console.log('| Work | Target | Measured | dsh | Result |\n| --- | --- | --- | --- | --- |');
  for (const { work, target, measured, peer = '', met } of results)
    console.log(`| ${work} | ${target} | ${measured} | ${peer} | ${met ? 'met' : '**missed**'} |`);
  process.exit(0);
}
