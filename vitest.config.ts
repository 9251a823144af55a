import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { defineConfig } from 'vitest/config';

const root = import.meta.dirname;
const files = ['components', 'lib', 'plugin', 'server'].flatMap((folder) =>
  readdirSync(join(root, folder), { recursive: true, encoding: 'utf8' })
    .filter((name) => name.endsWith('.test.ts'))
    .map((name) => `${folder}/${name.replaceAll('\\', '/')}`),
);
// Importing the same modules for each file took a third of the run. Only a file that replaces a module, the clock
// or the environment gets a process of its own.
const patching = files.filter((file) =>
  /\bvi\.(?!fn\b|waitFor\b)/.test(readFileSync(join(root, file), 'utf8')),
);

export default defineConfig({
  resolve: { alias: { '@': root } },
  test: {
    projects: [
      { extends: true, test: { name: 'isolated', include: patching } },
      {
        extends: true,
        test: {
          name: 'shared',
          include: ['{components,lib,plugin,server}/**/*.test.ts'],
          exclude: patching,
          isolate: false,
        },
      },
    ],
    // The default leaves one core idle, which on two is half of them.
    maxWorkers: '100%',
    testTimeout: 120_000,
    expect: { poll: { timeout: 30_000, interval: 10 }, requireAssertions: true },
  },
});
