import { readFileSync } from 'node:fs';
import { build } from 'esbuild';
import { expect, test, vi } from 'vitest';
import { guarded } from './guarded';

test('the manifest names no dsh package, so no version gate can refuse it', () => {
  const text = readFileSync('plugin/package.json', 'utf8');
  expect(text).not.toMatch(/@deepseek-ai|cordis"/);
  expect(Object.keys(JSON.parse(text)).filter((key) => /dependencies|engines/i.test(key))).toEqual([]);
});

test('the bundle holds no copy of a dsh package, and imports only Node', async () => {
  const { metafile, outputFiles } = await build({
    entryPoints: ['plugin/index.ts'],
    bundle: true,
    platform: 'node',
    format: 'esm',
    metafile: true,
    write: false,
  });
  expect(
    Object.keys(metafile.inputs).filter((input) => !/^(?:plugin|lib)\/|node_modules\/zod\//.test(input)),
  ).toEqual([]);
  expect(Object.values(metafile.outputs)[0].imports.filter(({ path }) => !path.startsWith('node:'))).toEqual(
    [],
  );
  expect(outputFiles[0].text).not.toContain('@deepseek-ai');
});

test('a callback that throws or rejects is logged, and never reaches dsh', async () => {
  const warn = vi.fn();
  guarded({ logger: { warn } }, () => JSON.parse('{'))();
  guarded({ logger: { warn } }, () => Promise.reject(new Error('Later')))();
  await expect.poll(() => warn.mock.calls.length).toBe(2);
});
