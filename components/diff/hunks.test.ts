import { expect, test } from 'vitest';
import { foldedBecause, reviewFilesOf, treeOf } from '@/lib/audit/review-files';
import { hunksOf, lineOf, linesUnder, paired, placeOf } from './hunks';

const hunks = hunksOf({
  hunks: [[' a', '-b', '-c', '+B', ' }', '+d', '+}']],
  starts: [{ old: 10, new: 20 }],
});
const [{ changes }] = hunks;
const linesFor = (comment, side = 'new') =>
  linesUnder(hunks, comment, side, true)?.map((change) => lineOf(change, side));

test('each removed line is paired with the one in its place', () => {
  expect(paired(changes).map((row) => row.map(({ content }) => content).join('→'))).toEqual([
    'a',
    'b→B',
    'c',
    '}',
    'd',
    '}',
  ]);
});

test('a comment stays on its lines, follows them when they move, and is never put on other code', () => {
  expect(placeOf(changes.slice(1, 3), 'old', true)).toEqual({
    line: 11,
    endLine: 12,
    side: 'old',
    quote: ['b', 'c'],
  });
  expect(linesFor({ line: 11, endLine: 12, quote: ['b', 'c'] }, 'old')).toEqual([11, 12]);
  expect(linesFor({ line: 24, quote: ['}'] })).toEqual([24]);
  expect(linesFor({ line: 3, quote: ['d'] })).toEqual([23]);
  expect(linesFor({ line: 82, quote: ['}'] }, 'old')).toBeUndefined();
  expect(linesFor({ line: 3, quote: ['}'] })).toBeUndefined();
  expect(linesFor({ line: 21, quote: ['gone'] })).toBeUndefined();
});

test('files are listed as a tree, and generated ones and lockfiles start closed', () => {
  const paths = [
    'yarn.lock',
    'src/app/ui/lock.ts',
    'src/app/api.gen.ts',
    'README.md',
    'src/app/ui/generator.ts',
  ];
  const files = reviewFilesOf({
    changes: paths.map((path) => ({ path, added: 1, removed: 0 })),
    writes: [],
    shellWrites: [],
  });
  expect(files.map((file) => `${file.path} ${foldedBecause(file) ?? 'open'}`)).toEqual([
    'src/app/ui/generator.ts open',
    'src/app/ui/lock.ts open',
    'src/app/api.gen.ts generated',
    'README.md open',
    'yarn.lock generated',
  ]);
  expect(treeOf(files).folders).toMatchObject([{ name: 'src/app/', folders: [{ name: 'ui/' }] }]);
});
