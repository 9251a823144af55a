/** `npm run build`, and the same for the other commands when the source has changed. */
import { createHash } from 'node:crypto';
import { existsSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { run, step } from '../steps.mjs';

const BUILD_STAMP = join('dist', 'source-hash');
const SOURCE_FOLDERS = ['app', 'components', 'lib', 'plugin', 'public', 'server'];
const SOURCE_FILES = [
  'next.config.mjs',
  'package-lock.json',
  'package.json',
  'postcss.config.mjs',
  'scripts/bundle.mjs',
  'scripts/bundle-panel.mjs',
  'scripts/licences.mjs',
  'tailwind.config.ts',
];

export async function main(): Promise<void> {
  const hash = sourceHash();
  await step('Building the dashboard', async () => {
    await run(process.execPath, ['node_modules/next/dist/bin/next', 'build'], {
      env: { NEXT_TELEMETRY_DISABLED: '1' },
    });
    await run(process.execPath, ['scripts/bundle.mjs']);
  });
  writeFileSync(BUILD_STAMP, hash);
}

export async function ensureBuilt(): Promise<void> {
  if (!existsSync(BUILD_STAMP) || readFileSync(BUILD_STAMP, 'utf8') !== sourceHash()) await main();
}

function sourceHash(): string {
  const inFolders = SOURCE_FOLDERS.flatMap((folder) =>
    readdirSync(folder, { recursive: true, encoding: 'utf8' }).map((name) => join(folder, name)),
  );
  const hash = createHash('sha256');
  for (const file of [...inFolders, ...SOURCE_FILES].sort()) {
    if (statSync(file).isFile() && !file.endsWith('.test.ts')) hash.update(file).update(readFileSync(file));
  }
  return hash.digest('hex');
}
