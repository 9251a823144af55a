import { expect, test } from 'vitest';
import { TeamScript } from '@/e2e/support/team-script';
import { isPrivateFile } from '@/lib/private-files';

async function diffsOf(tool, args, outcome?) {
  const team = new TeamScript();
  team.tool('ada', tool, args, outcome);
  return (await team.audit({ diffs: true })).writes.map(({ diff }) => diff);
}

test.each([
  [
    'a new file',
    'write',
    { content: 'a\r\nb\r\n' },
    { operation: 'create', diffs: [] },
    { hunks: [['+a', '+b']], note: 'created' },
  ],
  ['a file that may have existed', 'write', { content: 'a' }, undefined, { hunks: [['+a']], note: 'whole' }],
  ['an edit', 'edit', { old_string: 'b', new_string: 'c' }, undefined, { hunks: [['-b', '+c']] }],
  [
    'an edit with dsh’s own context',
    'edit',
    { old_string: 'b', new_string: 'c' },
    { diffs: [{ path: 'f', oldText: 'a\nb', newText: 'a\nc' }] },
    { hunks: [[' a', '-b', '+c']] },
  ],
  ['an insertion', 'str_replace_editor', { command: 'insert', new_str: 'a' }, undefined, { hunks: [['+a']] }],
  [
    'a secret that was replaced by another',
    'edit',
    { old_string: 'token=abcdef123456', new_string: 'token=uvwxyz654321' },
    undefined,
    { hunks: [['-token=[masked]', '+token=[masked]']] },
  ],
  [
    'a very long file',
    'write',
    { content: 'a\n'.repeat(2500) },
    undefined,
    { hunks: [Array(2000).fill('+a')], note: 'whole', omittedLines: 500 },
  ],
])('the diff of %s', async (_what, tool, args, meta, diff) => {
  expect(await diffsOf(tool, { file_path: 'f', path: 'f', ...args }, { meta })).toEqual([diff]);
});

test('each file of a patch has its own diff, and a private one has none', async () => {
  const input = [
    '*** Begin Patch',
    '*** Update File: old',
    '*** Move to: new',
    '@@ class A',
    ' a',
    '-b',
    '@@',
    '+c',
    '*** Add File: .env',
    '+PLAIN=word',
    '*** Delete File: gone',
    '*** End Patch',
  ].join('\n');
  const text = 'Success. Updated the following files:\nM /srv/app/new\nA /srv/app/.env\nD /srv/app/gone';
  expect(await diffsOf('apply_patch', { input }, { text })).toEqual([
    { hunks: [[' a', '-b'], ['+c']] },
    { hunks: [], note: 'private' },
    { hunks: [], note: 'deleted' },
    { hunks: [], note: 'moved' },
  ]);
});

test('which files are private', () => {
  const names = [
    '.env',
    'a/.ENV.local',
    'prod.env',
    'C:\\a\\.npmrc',
    'tls/server.key',
    '.aws/config',
    'config/secrets.yml',
  ];
  expect(
    [...names, 'src/env.js', 'environment.md', 'keys.ts', 'src/secrets.ts'].filter(isPrivateFile),
  ).toEqual(names);
});
