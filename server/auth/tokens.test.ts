import { readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { folderWith } from '@/e2e/support/hub';
import { loadTokens } from './tokens';

test('a version 1 file opens, and rotating replaces both tokens in a file that only the user can read', async () => {
  const stored = { lead: 'a'.repeat(43), reviewer: 'b'.repeat(43) };
  const folder = folderWith({ 'tokens.json': JSON.stringify({ version: 1, ...stored }) });
  expect(await loadTokens(folder, false)).toEqual(stored);
  const rotated = await loadTokens(folder, true);
  expect(new Set([...Object.values(stored), ...Object.values(rotated)]).size).toBe(4);
  if (process.platform !== 'win32') expect(statSync(join(folder, 'tokens.json')).mode & 0o077).toBe(0);
});

test('a damaged file is not replaced unasked', async () => {
  await expect(loadTokens(folderWith({ 'tokens.json': '{"lead":""}' }), false)).rejects.toThrow(
    '--rotate-tokens',
  );
});

test('dashboards that start at the same moment all get the tokens that are stored', async () => {
  const folder = folderWith();
  const loaded = await Promise.all(Array.from({ length: 20 }, () => loadTokens(folder, false)));
  expect(loaded).toEqual(Array(20).fill(await loadTokens(folder, false)));
  expect(readdirSync(folder)).toEqual(['tokens.json']);
});
