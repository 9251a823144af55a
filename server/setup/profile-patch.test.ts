import { expect, test } from 'vitest';
import { parse } from 'yaml';
import { withBridge, withoutBridge } from './profile-patch';

const row = (name) => ({ insert: [{ id: 'team-dashboard-bridge', name }] });
const entriesOf = (text) => parse(text, { logLevel: 'silent' });

test.each([
  ['dsh’s own template', '# Your patch layer.\n[]\n'],
  ['comments and an expression', "# Top\n- id: a   # why\n  disabled: !!js 'ctx.x'\n\n# Bottom\n"],
  ['CRLF', '# Top\r\n- id: a\r\n  config: {x:   1}\r\n'],

  ['a comment after an empty list', '[] # why\n'],
  ['a comment inside an empty list', '[\n  # why\n]\n'],
  ['no final newline', '- id: a'],
  ['a comment on the last line', '- id: a # why'],
  ['an indented list', '---\n  - id: a\n  - id: b\n'],
  ['a block of text at the end', '- id: a\n  config:\n    text: |\n      one\n      two\n'],
  ['JSON', '[\n  {"id": "a", "config": {"名": "值"}}\n]\n'],
])('a patch with %s gains one row, and is the same to the byte once that is removed', (_what, original) => {
  const connected = withBridge(original, './a.mjs');
  expect(entriesOf(connected)).toHaveLength(entriesOf(original).length + 1);
  expect(entriesOf(connected)).toContainEqual(row('./a.mjs'));
  expect(withBridge(connected, './a.mjs')).toBe(connected);
  expect(withBridge(connected, './b.mjs')).toBe(connected.replace('./a.mjs', './b.mjs'));
  expect(withoutBridge(connected)).toBe(original);
});

test.each(['', '# Nothing yet\n'])('%j ends up as a list either way', (original) => {
  const connected = withBridge(original, './a.mjs');
  expect([entriesOf(connected), entriesOf(withoutBridge(connected))]).toEqual([[row('./a.mjs')], []]);
});

test('rows and comments that were added after the bridge stay', () => {
  expect(withoutBridge(`${withBridge('- id: a\n', './a.mjs')}      # mine\n`)).toBe(
    '- id: a\n      # mine\n',
  );
  expect(entriesOf(withoutBridge(`${withBridge('[]\n', './a.mjs')}- id: later\n`))).toEqual([
    { id: 'later' },
  ]);
});

test.each([
  ['- id: [unclosed\n', 'not valid YAML'],
  ['id: a\n', 'not a YAML list'],
  ['- insert: [{id: mine, name: x}, {id: team-dashboard-bridge, name: y}]\n', 'shares its insert list'],
])('%j is refused', (text, cause) => {
  expect(() => withBridge(text, './a.mjs')).toThrow(cause);
});
