import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { maskSecrets } from './mask-secrets';

const MODULES = join(import.meta.dirname, '../../node_modules');

function maskedLinesIn(folder: string): string[] {
  const paths = readdirSync(join(MODULES, folder), { recursive: true, encoding: 'utf8' }).filter(
    (path) => /\.(?:[cm]?js|ts|json|md|ya?ml)$/.test(path) && !path.includes('node_modules'),
  );
  expect(paths.length).toBeGreaterThan(0);
  return paths.flatMap((path) => {
    const text = readFileSync(join(MODULES, folder, path), 'utf8');
    const lines = text.split('\n');
    return maskSecrets(text)
      .split('\n')
      .filter((line, index) => line !== lines[index])
      .map((line) => line.trim());
  });
}

// Lexers are full of tokens and keys, and the others of passwords, cookies and credentials.
test.each([
  'acorn',
  'eslint/lib',
  '@eslint-community/eslint-utils',
  'yaml/dist',
  'commander',
  'cookie',
  '@zip.js/zip.js/lib',
  '@trpc/server/src',
  'undici-types',
  'next/dist/compiled/fast-jwt',
  'next/dist/server/api-utils',
])('nothing in %s is masked', (folder) => {
  expect(maskedLinesIn(folder)).toEqual([]);
});

test("in Node's types, only the passwords of the examples are masked", () => {
  const lines = maskedLinesIn('@types/node');
  const example = /^\*.*(?:(?:secret =|passphrase:) '\[masked]'|:\/\/\w+:\[masked]@)/;
  expect(lines).not.toEqual([]);
  expect(lines.filter((line) => !example.test(line))).toEqual([]);
});
