import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { comparable, entriesOfBundle, textOfBundle } from '@/e2e/support/bundles';
import { folderWith, statusOf } from '@/e2e/support/hub';
import { zipOf } from '@/e2e/support/logs';
import { RecordedTeam } from '@/e2e/support/recorded-team';
import { Reviewed } from '@/e2e/support/reviewed-team';
import { TeamScript } from '@/e2e/support/team-script';
import { makeRepository, numbered, shell } from '@/e2e/support/workspaces';
import { judge } from '@/server/cli/gate';
import { Records } from '@/server/records/records';

const [OLD_KEY, NEW_KEY] = ['OLD', 'NEW'].map((word) => `sk-MARKER${word}0123456789abcdefgh`);
const elsewhere = (path) => new Reviewed(() => path, new Records(folderWith()));

function smallTeam() {
  const team = new TeamScript();
  team.create();
  team.act('ada', 'claim', 1);
  team.write('ada', 'a.js', 'one\n');
  team.run('ada', 'npm test');
  team.act('ada', 'complete', 1);
  return { team, home: new Reviewed(() => team.save(), team.records) };
}

async function drop(reviewed, path, role = 'lead') {
  const { droppedFiles } = (await reviewed.callers()).runtime;
  const result = await droppedFiles.add(
    new URLSearchParams({ name: 'team.dshreview' }),
    [readFileSync(path)],
    role,
  );
  droppedFiles.clear();
  return result.imported.map(({ counts }) => counts);
}

test('a bundle gives the same audit, again when it is bundled itself, and holds nothing that was planted', async () => {
  const files = {
    'a/key.js': `key = '${OLD_KEY}';\n${numbered(9)}`,
    'a/latin.txt': Buffer.from('café\n', 'latin1'),
    'b/old.txt': numbered(20),
  };
  const team = await RecordedTeam.start(makeRepository(folderWith(), files));
  const home = new Reviewed(
    async () => (await team.recorder.settled(), team.appendTo(team.home)),
    team.records,
  );
  team.neighbour('beside');
  team.log('ada', ['request/header', { header: { config: { model: 'm' }, system: 'MARKER-system' } }]);
  team.log('lead', [
    'user/message',
    { id: 'p', source: { kind: 'user' }, content: [{ type: 'text', text: 'MARKER-prompt' }] },
  ]);
  team.say('ada', 'MARKER-chatter', 'MARKER-reasoning');
  await team.bash('ada', `sed -i 's/${OLD_KEY}/${NEW_KEY}/' a/key.js; echo more >> a/latin.txt`);
  team.tool(
    'ada',
    'read',
    { file_path: 'MARKER-path' },
    { text: 'MARKER-read', meta: { path: 'MARKER-path' } },
  );
  await team.bash('ada', 'cat notes', 'echo MARKER-output');
  await team.bash('ada', `node -e "require('fs').writeFileSync('.env', 'A=MARKER-env')"`);
  await team.bash('ada', 'cat notes; npm test', 'echo MARKER-mixed');
  await team.bash('beside', 'echo MARKER-neighbour > a/theirs.txt');
  await team.bash('bob', 'git mv b/old.txt b/new.txt && echo end >> b/new.txt && git commit -qm Move');
  await team.bash(
    'ada',
    'npm test | tail -5; echo "exit ${PIPESTATUS[0]}"',
    'echo "Expected 2"; echo exit 1',
  );
  team.turn('ada', () => team.act('ada', 'complete', 1), 'One test still fails.');
  await team.records.journal.begin('lead', { kind: 'message', memberId: 'ada', text: `Use ${NEW_KEY}` });
  await team.records.journal.begin('lead', { kind: 'note', sessionId: 'beside', text: 'MARKER-note' });
  await home.review('First', { note: OLD_KEY, comments: [{ path: 'a/key.js', line: 1, text: 'No keys.' }] });

  const [original, path] = [await home.report(), await home.bundle()];
  expect(original.findings.map(({ kind }) => kind)).toEqual(
    expect.arrayContaining(['check-failed', 'write-in-other-scope']),
  );
  expect(original.changes).toContainEqual(
    expect.objectContaining({ path: 'a/key.js', added: 1, removed: 1 }),
  );
  for (const bundle of [path, await elsewhere(path).bundle()]) {
    expect(comparable(await elsewhere(bundle).report())).toEqual(comparable(original));
    const text = await textOfBundle(readFileSync(bundle));
    expect(text).toMatch(/One test still fails(?<=Expected 2.*)/s);
    expect(text.match(/.{0,60}(?:MARKER|"beside").{0,20}/g)).toBeNull();
    expect(text).not.toContain(shell(team.workspace, 'git hash-object a/key.js').trim());
  }
});

test('a fork’s bundle holds nothing of the session that it was forked from', async () => {
  const { team } = smallTeam();
  const files = team.files();
  const [header, ...rows] = files['ada.jsonl']
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));
  const inherited = [
    { type: 'tool/call', time: 1, data: { callId: 'x', name: 'bash', arguments: '{"command":"ls MARKER"}' } },
    { type: 'session/end-seed', time: 1, data: { inherited: true } },
  ];
  const lines = [
    { ...header, isSeeded: true },
    ...[...inherited, ...rows].map((row, seq) => ({ ...row, seq })),
  ];
  const home = elsewhere(
    folderWith({ ...files, 'ada.jsonl': lines.map((row) => `${JSON.stringify(row)}\n`).join('') }),
  );
  const path = await home.bundle();
  expect(await textOfBundle(readFileSync(path))).not.toContain('MARKER');
  expect(comparable(await elsewhere(path).report())).toEqual(comparable(await home.report()));
});

test.each([
  ['missing', () => undefined],
  ['cut short', (log) => log.slice(0, -20)],
  ['damaged', (log) => log.replace(/\n[^\n]*\n$/, '\n???\n')],
])('a log that was %s is still a gap in the bundle', async (_how, spoil) => {
  const { 'ada.jsonl': log, ...others } = smallTeam().team.files();
  const home = elsewhere(folderWith({ ...others, ...(spoil(log) && { 'ada.jsonl': spoil(log) }) }));
  const report = await elsewhere(await home.bundle()).report();
  expect(comparable(report)).toEqual(comparable(await home.report()));
  expect(judge([report], [], { failOn: 'error' }).exitCode).toBe(2);
});

const manifest = 'dsh-team-bundle.json';
test.each([
  ['cut short', (bytes) => bytes.subarray(0, -40), /the ZIP is damaged or incomplete/],
  [
    'with a changed byte',
    (bytes) => bytes.with(bytes.indexOf('logs/1.events') + 120, 0),
    /logs\/1\.events is missing or damaged/,
  ],
  [
    'without a log',
    (_bytes, { 'logs/1.events': _gone, ...rest }) => zipOf(rest),
    /logs\/1\.events is missing or damaged/,
  ],
  [
    'with another manifest',
    (_bytes, all) => zipOf({ ...all, [manifest]: '{"version":1}' }),
    /json is missing or damaged/,
  ],
  [
    'newer',
    (_bytes, all) => zipOf({ ...all, [manifest]: '{"version":2}' }),
    /version 2, from a newer dashboard/,
  ],
  [
    'zipped again in a folder',
    (_bytes, all) => zipOf({ [`team/${manifest}`]: all[manifest] }),
    /was unpacked/,
  ],
])('a bundle that is %s is refused whole', async (_how, spoil, cause) => {
  const path = await smallTeam().home.bundle();
  writeFileSync(path, await spoil(readFileSync(path), await entriesOfBundle(readFileSync(path))));
  const { teams, warnings } = await statusOf(path);
  expect([teams, warnings.map(({ message }) => message).join()]).toEqual([[], expect.stringMatching(cause)]);
});

test('an unpacked bundle is named as one', async () => {
  const entries = await entriesOfBundle(readFileSync(await smallTeam().home.bundle()));
  expect((await statusOf(folderWith(entries))).warnings[0].message).toContain(
    'a review bundle that was unpacked',
  );
});

test('verdicts come back once, marked, only by the Lead’s drop, and the evidence stays', async () => {
  const { team, home } = smallTeam();
  const own = await home.review('First', { note: 'Rename it.' });
  const away = elsewhere(await home.bundle());
  await away.review('Second', { comments: [{ path: 'a.js', line: 1, text: 'Why?' }] });
  await (
    await away.callers()
  ).lead.audit.dismiss({ teamId: 'lead', id: own.id, reason: 'I am the Lead here.' });
  const returned = await away.bundle();
  team.write('bob', 'later.js');

  expect(await drop(home, returned, 'reviewer')).toEqual([undefined]);
  expect(await home.states()).toEqual(['First current']);
  expect(await drop(home, returned)).toEqual([{ verdicts: 1, comments: 1, waivers: 0, withdrawals: 0 }]);
  expect(await drop(home, returned)).toEqual([{ verdicts: 0, comments: 0, waivers: 0, withdrawals: 0 }]);
  const { verdicts, writes } = await home.report();
  expect(verdicts.map(({ state, importedAt }) => [state, importedAt > 0])).toEqual([
    ['current', false],
    ['current', true],
  ]);
  expect([verdicts[1].comments[0].quote, writes.at(-1).path]).toEqual([['one'], 'later.js']);
});

test('an acceptance of a bundle is overtaken by what changed while the bundle was away', async () => {
  const { team, home } = smallTeam();
  const away = elsewhere(await home.bundle());
  team.write('bob', 'a.js', 'two\n');
  await away.review('First');
  await drop(home, await away.bundle());
  expect([await away.states(), await home.states()]).toEqual([['First current'], ['First overtaken']]);
});

test('a request that comes back after the task was reopened is still open', async () => {
  const { team, home } = smallTeam();
  const away = elsewhere(await home.bundle());
  await away.review('First', { note: 'Rename it.' });
  for (const action of ['reopen', 'claim', 'complete']) team.act('ada', action, 1);
  await drop(home, await away.bundle());
  expect(await home.states()).toEqual(['First current']);
});

/** The fixture was written by the first release with bundles, and must never be written again. */
test('a bundle of version 1 opens whole', async () => {
  const report = await elsewhere(
    join('server', 'review', 'bundle', 'fixtures', 'version-1.dshreview'),
  ).report();
  expect(report).toMatchObject({
    recording: 'whole',
    tasks: [{ status: 'completed', account: 'One test still fails.' }, { status: 'in_progress' }],
    verdicts: [{ state: 'current', comments: [{ line: 1, quote: ["key = '[masked]';"] }] }],
    operatorActions: [{ action: { text: 'Use [masked]' } }],
  });
  expect(report.changes.find(({ path }) => path === 'a/key.js').diff.hunks[0].slice(0, 2)).toEqual([
    "-key = '[masked]';",
    "+key = '[masked]';",
  ]);
  expect(report.commands.at(-1)).toMatchObject({
    result: 'failed',
    output: { lines: ['Expected 2', 'exit 1'] },
  });
  expect(report.findings.map(({ kind }) => kind)).toEqual(
    expect.arrayContaining(['check-failed', 'write-in-other-scope']),
  );
});
