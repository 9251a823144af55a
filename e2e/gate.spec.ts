import { join } from 'node:path';
import { expect } from '@playwright/test';
import { mapKeys } from 'remeda';
import { cli } from './support/cli';
import { test } from './support/fixtures';
import { childLog, logText, writeFiles } from './support/logs';
import { ScriptedLogs } from './support/scripted-logs';

/** Ada completes task-1, with nothing to find. */
function carefulTeam() {
  const team = new ScriptedLogs();
  team.create({ writeScopes: ['src'] });
  team.log('ada', ['turn/start', {}]);
  team.act('ada', 'claim', 1);
  team.write('ada', 'src/a.js');
  team.run('ada', 'npm test');
  team.act('ada', 'complete', 1);
  team.log('ada', ['turn/end', { reason: { kind: 'completed' } }]);
  return team;
}
const lines = (text, count) => `${text.split('\n').slice(0, count).join('\n')}\n`;
const inHome = (scratch, files) =>
  writeFiles(
    scratch,
    mapKeys(files, (name) => `sessions/--app--/${name.replace('.jsonl', '')}/session.v4.jsonl`),
  );
const gate = (home, ...args) => cli(home, ['audit', '--fail-on', 'error', ...args]);

const DAMAGE = {
  'a teammate’s log is missing': [({ 'ada.jsonl': _ada, ...rest }) => rest, /The work of ada is not shown/],
  'a teammate’s log has just been cut inside a line': [
    (files) => ({ ...files, 'ada.jsonl': files['ada.jsonl'].slice(0, -20) }),
    /ada.*ends in an incomplete line/,
  ],
  'a teammate’s log is cut between two lines': [
    (files) => ({ ...files, 'ada.jsonl': lines(files['ada.jsonl'], 6) }),
    /The work of ada is not shown/,
  ],
  'a teammate’s log is damaged': [
    (files) => ({ ...files, 'bob.jsonl': `${files['bob.jsonl']}nonsense\n{}\n` }),
    /bob.*cannot be read to its end/,
  ],
  'the Lead’s log is cut between two lines': [
    (files) => ({ ...files, 'lead.jsonl': lines(files['lead.jsonl'], -2) }),
    /The Lead’s log ends before/,
  ],
  'another Team’s Lead has no log': [
    (files) => ({ ...files, 'orphan.jsonl': childLog('orphan', 'gone') }),
    /its parent’s was not found/,
  ],
};

for (const [name, [damage, says]] of Object.entries(DAMAGE)) {
  test(`the gate exits with 2 and says why if ${name}`, async ({ scratch }) => {
    const home = inHome(scratch, damage(carefulTeam().files()));
    expect(await gate(home)).toMatchObject({
      status: 2,
      stdout: expect.stringContaining('# Audit'),
      stderr: expect.stringMatching(says),
    });
    expect((await gate(home, '--allow-gaps')).status).toBe(0);
    expect((await cli(home, ['audit'])).status).toBe(0);
  });
}

test('the gate passes beside a damaged chat, and fails on a named input that cannot be read', async ({
  scratch,
}) => {
  const chat = `${logText({ id: 'chat' }, [['turn/start', {}]])}nonsense\n{}\n`;
  const home = inHome(scratch, { ...carefulTeam().files(), 'chat.jsonl': chat });
  expect((await cli(home, ['audit', '--fail-on', 'info'])).status).toBe(0);

  inHome(scratch, { 'unknown.jsonl': 'nonsense\n' });
  expect([(await gate(home)).status, (await gate(home, '--team', 'lead')).status]).toEqual([2, 0]);
  const zip = join(writeFiles(join(scratch, 'sent'), { 'export.zip': 'PK\u0003\u0004 cut' }), 'export.zip');
  expect(await gate(home, home, zip, '--team', 'lead')).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('export.zip cannot be read'),
  });
});

test('a call that could not be read fails the gate at any level', async ({ scratch }) => {
  const team = carefulTeam();
  team.tool('bob', 'edit', { changes: [] });
  const home = inHome(scratch, team.files());
  expect(await gate(home)).toMatchObject({ status: 2, stderr: expect.stringContaining('bob called edit') });
  expect((await cli(home, ['audit', '--fail-on', 'warning'])).status).toBe(1);
});

test('a request for changes fails the gate until its reviewer accepts or the task is reopened', async ({
  scratch,
}) => {
  const team = carefulTeam();
  const statusWith = async (...verdicts) => {
    const records = verdicts.map(([reviewer, decision], time) => {
      const verdict = {
        id: String(time),
        time,
        taskId: 'task-1',
        revision: 3,
        decision,
        reviewer,
        note: 'A note.',
      };
      return `${JSON.stringify({ version: 1, teamId: 'lead', verdict })}\n`;
    });
    writeFiles(inHome(scratch, team.files()), { 'team-dashboard/verdicts.jsonl': records.join('') });
    return gate(scratch, '--allow-gaps');
  };
  const asks = ['First', 'changes-requested'];
  expect(await statusWith(asks, ['Second', 'accepted'])).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('First has asked for changes to task-1'),
  });
  expect((await statusWith(asks, ['First', 'accepted'])).status).toBe(0);
  team.act('lead', 'edit', 1, { description: 'Other words.' });
  expect((await statusWith(asks)).status).toBe(1);
  team.act('lead', 'reopen', 1);
  expect((await statusWith(asks)).status).toBe(0);
});
