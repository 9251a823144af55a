/** Fills `dist`, which is all that the package holds: the CLI, its two workers, the bridge, its panel and the exported pages. */
import { createHash } from 'node:crypto';
import { copyFile, cp, readdir, readFile, rm, writeFile } from 'node:fs/promises';
import { createRequire } from 'node:module';
import { build } from 'esbuild';
import { bundlePanel } from './bundle-panel.mjs';
import { licenceNotices, packagesBehindApp, packagesIn } from './licences.mjs';

const forNode = /** @type {const} */ ({
  bundle: true,
  platform: 'node',
  format: 'esm',
  target: 'node20',
  logLevel: 'warning',
  metafile: true,
});

/** What the CommonJS libraries in an ES module bundle expect to find, under names that none of them declares. */
const define = { __filename: '__bundleFile', __dirname: '__bundleFolder' };
const COMMONJS_GLOBALS = `import { createRequire as __createRequire } from 'node:module';
import { fileURLToPath as __toPath } from 'node:url';
const require = __createRequire(import.meta.url);
const __bundleFile = __toPath(import.meta.url);
const __bundleFolder = __toPath(new URL('.', import.meta.url));`;

// `connect` installs the bridge's package, and `dsh plugin add` the whole one.
const panel = await bundlePanel('dsh-team-dashboard-bridge');
const packagedPanel = await bundlePanel('dsh-team-dashboard');

await rm('dist', { recursive: true, force: true });
const [cli, workers, bridge] = await Promise.all([
  build({
    ...forNode,
    entryPoints: ['server/cli/main.ts'],
    outfile: 'dist/cli.js',
    define,
    banner: { js: `#!/usr/bin/env node\n${COMMONJS_GLOBALS}` },
  }),
  build({
    ...forNode,
    entryPoints: { 'log-worker': 'server/logs/worker.ts', 'audit-worker': 'server/review/audit-worker.ts' },
    outdir: 'dist',
    define,
    banner: { js: COMMONJS_GLOBALS },
  }),
  build({
    ...forNode,
    entryPoints: ['plugin/index.ts'],
    outfile: 'dist/bridge/index.mjs',
    // A bridge is known by the hash of this file, which must change with the panel too.
    banner: { js: `// Panel ${createHash('sha256').update(panel).digest('hex')}` },
  }),
]);
await writeFile('dist/bridge/panel.js', panel);
await writeFile('dist/panel.js', packagedPanel);

const zstd = createRequire(import.meta.url).resolve('@bokuweb/zstd-wasm');
await copyFile(zstd.replace(/index\.node\.js$/, 'zstd.wasm'), 'dist/zstd.wasm');
await copyFile('scripts/zstd-licence.txt', 'dist/zstd.wasm.LICENSE.txt');
for (const name of ['package.json', 'cordis.patch.yml'])
  await copyFile(`plugin/${name}`, `dist/bridge/${name}`);
// `open` looks for this script beside its own code.
await copyFile('node_modules/open/xdg-open', 'dist/xdg-open');

await cp('out', 'dist/app', { recursive: true });
// With this hint Chromium compiles a script on another thread as it arrives, and not call by call on the main one.
const CHUNKS = 'dist/app/_next/static/chunks';
for (const name of (await readdir(CHUNKS)).filter((each) => each.endsWith('.js'))) {
  const path = `${CHUNKS}/${name}`;
  await writeFile(path, `//# allFunctionsCalledOnLoad\n${await readFile(path, 'utf8')}`);
}

const bundled = [cli, workers, bridge].flatMap(({ metafile }) => packagesIn(Object.keys(metafile.inputs)));
await writeFile('dist/THIRD-PARTY-NOTICES.txt', licenceNotices([...bundled, ...(await packagesBehindApp())]));
// The bridge is copied into a dsh profile without the rest.
await writeFile(
  'dist/bridge/THIRD-PARTY-NOTICES.txt',
  licenceNotices(packagesIn(Object.keys(bridge.metafile.inputs))),
);
