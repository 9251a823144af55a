/** Bundles what runs outside Next: the CLI, its log worker and the bridge. */
import { copyFile, rm } from 'node:fs/promises';
import { build } from 'esbuild';

/** @type {import('esbuild').BuildOptions} */
const forNode = { bundle: true, platform: 'node', format: 'esm', target: 'node20', logLevel: 'warning' };

await rm('dist', { recursive: true, force: true });
await Promise.all([
  build({
    ...forNode,
    entryPoints: ['server/cli/main.ts'],
    outfile: 'dist/cli.js',
    packages: 'external',
    banner: { js: '#!/usr/bin/env node' },
  }),
  build({
    ...forNode,
    entryPoints: ['server/logs/worker.ts'],
    outfile: 'dist/log-worker.js',
    packages: 'external',
  }),
  // The bridge is copied into a dsh profile, so it takes along everything that it imports.
  build({ ...forNode, entryPoints: ['plugin/index.ts'], outfile: 'dist/bridge/index.mjs' }),
]);
await copyFile('plugin/package.json', 'dist/bridge/package.json');
