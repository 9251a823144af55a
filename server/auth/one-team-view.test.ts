import { expect, test } from 'vitest';
import { answersWith, callersOn, readEverything } from '@/e2e/support/callers';
import { TeamScript } from '@/e2e/support/team-script';
import { noteText } from '@/lib/team/actions';

const uuid = (start) => `${start}-1111-4222-8333-444455556666`;
/** A report names an unknown session by the first eight characters of its id. */
const [WRITER, HELPER, NOTER, SENDER, OURS] = ['aaaa0001', 'aaaa0002', 'aaaa0003', 'aaaa0004', 'bbbb0001'];
const text = (words) => [{ type: 'text', text: words }];

async function teamAmongOthers({ writer, helper, noter, sender }) {
  const team = new TeamScript();
  team.neighbour(writer);
  team.subagent(helper, writer);
  team.subagent(uuid(OURS), 'ada');
  team.create({ writeScopes: ['src'] });
  team.act('ada', 'claim', 1);
  team.act('lead', 'reassign', 1, { ownerId: 'lead' });
  team.write(writer, 'src/a.js');
  team.write(helper, 'src/b.js');
  team.write('lead', 'outside.js');
  const note = text(noteText(noter, 'Keep off src, please.'));
  team.log('lead', ['user/message', { id: 'n', source: { kind: 'user', rpcId: 'n' }, content: note }]);
  const source = { kind: 'agent-message', senderSessionId: sender };
  team.log('lead', ['user/message', { id: 'm', source, content: text('Hello from next door.') }]);
  return team;
}

const IDS = {
  writer: `session-${uuid(WRITER)}`,
  helper: uuid(HELPER),
  noter: `session-${uuid(NOTER)}`,
  sender: uuid(SENDER),
};

test.each([
  ['dsh’s own', IDS, [WRITER, HELPER, NOTER, SENDER]],
  ['chosen by a script', { writer: 'wren', helper: 'heron', noter: 'nightjar', sender: 'swift' }],
])('a link to one Team learns no other session’s id, with ids that are %s', async (_kind, ids, marks) => {
  const team = await teamAmongOthers(ids);
  const { lead, reviewer, guest } = await callersOn(team.save(), team.records);
  const [ofLead, ofReviewer, ofGuest] = await Promise.all(
    [lead, reviewer, guest].map((api) => readEverything(api)),
  );
  for (const mark of marks ?? Object.values(ids)) {
    expect(answersWith(ofGuest, mark), mark).toEqual([]);
    for (const answers of [ofLead, ofReviewer])
      expect(answersWith(answers, mark), mark).toEqual(
        expect.arrayContaining(['audit.task', 'audit.report md']),
      );
  }

  const reports = ['md', 'html', 'csv', 'json'].map((format) => `audit.report ${format}`);
  for (const kept of ['Another session in this workspace wrote src/a.js', 'Keep off src', 'from next door'])
    expect(answersWith(ofGuest, kept), kept).toEqual(expect.arrayContaining(['audit.task', ...reports]));
  const citing = ({ findings }) =>
    Object.fromEntries(findings.map(({ path, sources }) => [path, sources.map(({ log }) => log)]));
  expect(citing(ofGuest['audit.get'])).toEqual({ 'src/a.js': [], 'src/b.js': [], 'outside.js': ['lead'] });
  expect(citing(ofLead['audit.get'])).toEqual({
    'src/a.js': [ids.writer],
    'src/b.js': [ids.helper],
    'outside.js': ['lead'],
  });
});

test('an id that an agent repeats is hidden too, and the Team’s own ids and other UUIDs are not', async () => {
  const team = await teamAmongOthers(IDS);
  team.neighbour('nightly-42');
  const words = `${IDS.noter} logs/${IDS.helper}.zip ${uuid(WRITER)} nightly-42 ${uuid(OURS)} ${uuid('cccc0001')}`;
  team.revise(1, { description: words });
  team.run('lead', `echo ${words}`);
  const seq = team.write('lead', 'src/notes.txt', words);
  const { guest } = await callersOn(team.save(), team.records);
  const answers = await readEverything(guest);
  const [{ source }] = answers['audit.task'][0].writes.filter(({ path }) => path === 'src/notes.txt');
  answers['audit.diff'] = await guest.audit.diff({ teamId: 'lead', seq, ...source, path: 'src/notes.txt' });

  for (const mark of [WRITER, HELPER, NOTER, 'nightly-42'])
    expect(answersWith(answers, mark), mark).toEqual([]);
  expect(
    answersWith(answers, `[hidden] logs/[hidden].zip [hidden] [hidden] ${uuid(OURS)} ${uuid('cccc0001')}`),
  ).toEqual(
    expect.arrayContaining(['team.watch', 'team.poll', 'task.revisions', 'audit.task', 'audit.diff']),
  );
});
