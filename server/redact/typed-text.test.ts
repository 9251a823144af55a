import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test, vi } from 'vitest';
import { answersWith, callersOn, readEverything } from '@/e2e/support/callers';
import { folderWith } from '@/e2e/support/hub';
import { TeamScript } from '@/e2e/support/team-script';
import { Journal } from '@/server/records/journal';
import { Verdicts } from '@/server/records/verdicts';
import { maskSecrets } from './mask-secrets';

vi.mock('./mask-secrets', { spy: true });

const KEY = 'sk-a1b2c3d4e5f6g7h8i9j0k1l2m3n4o5';
const [TYPED, MASKED] = [KEY, '[masked]'].map((key) => `  Use ${key}\n\tfor staging. `);
const given = { taskId: 'task-1', revision: 3, decision: 'changes-requested', reviewer: TYPED, note: TYPED };

test('a verdict is stored as typed, and is read masked unless it is asked for as typed', async () => {
  const folder = folderWith();
  const [added] = (await new Verdicts(folder).add('t', { verdicts: [given] })).verdicts;
  expect(JSON.parse(readFileSync(join(folder, 'verdicts.jsonl'), 'utf8'))).toMatchObject({
    version: 2,
    verdicts: [given],
  });
  const verdicts = await new Verdicts(folder).load();
  expect(added).toMatchObject({ reviewer: MASKED, note: MASKED });
  expect(verdicts.of('t').verdicts).toEqual([added]);
  expect(verdicts.asTyped('t', added.id)).toEqual({ ...added, ...given });
  expect(verdicts.asTyped('another', added.id)).toBeUndefined();
});

test('a verdict that was stored masked opens whole', async () => {
  const verdict = { id: 'a', time: 1, ...given, reviewer: 'A', note: MASKED };
  const folder = folderWith({ 'verdicts.jsonl': JSON.stringify({ version: 1, teamId: 't', verdict }) });
  expect((await new Verdicts(folder).load()).of('t').verdicts).toEqual([verdict]);
});

test.each([
  (text) => ({ kind: 'reassign', taskId: 'task-1', expectedRevision: 1, ownerId: null, reason: text }),
  (text) => ({ kind: 'create', subject: text, description: text, writeScopes: [], blockedBy: [] }),
  (text) => ({ kind: 'edit', taskId: 'task-1', expectedRevision: 1, description: text }),
  (text) => ({ kind: 'message', memberId: 'ada', text }),
  (text) => ({ kind: 'note', sessionId: 'other', text }),
])('action %# is stored as typed, and is read masked', async (actionWith) => {
  const folder = folderWith();
  const journal = new Journal(folder);
  await journal.begin('t', actionWith(TYPED));
  expect(JSON.parse(readFileSync(join(folder, 'journal.jsonl'), 'utf8')).action).toEqual(actionWith(TYPED));
  expect((await journal.entriesOf('t'))[0].action).toEqual(actionWith(MASKED));
});

test('stored text is masked once, however often it is read', async () => {
  const [journal, verdicts] = [new Journal(folderWith()), new Verdicts(folderWith())];
  await journal.begin('t', { kind: 'message', memberId: 'ada', text: TYPED });
  await verdicts.add('t', { verdicts: [given] });
  await journal.entriesOf('t');
  expect(maskSecrets).toHaveBeenCalledWith(TYPED);
  vi.mocked(maskSecrets).mockClear();
  await Promise.all([journal.entriesOf('t'), verdicts.load()]);
  verdicts.of('t');
  expect(maskSecrets).not.toHaveBeenCalled();
});

test('no reader is given a typed secret, and only the Lead can ask for a verdict as typed', async () => {
  const team = new TeamScript();
  team.neighbour('other');
  team.create();
  team.act('ada', 'claim', 1);
  team.act('ada', 'complete', 1);
  await team.records.journal.begin('lead', { kind: 'note', sessionId: 'other', text: `A note\n${TYPED}` });
  const { lead, reviewer, guest } = await callersOn(team.save(), team.records);
  const verdict = await guest.audit.review({ teamId: 'lead', ...given });
  // A copy refuses these, and journals them all the same.
  const target = { teamId: 'lead', taskId: 'task-1', expectedRevision: 3 };
  await expect(lead.task.reassign({ ...target, ownerId: 'bob', reason: TYPED })).rejects.toThrow(
    'READ_ONLY_COPY',
  );
  await expect(lead.member.message({ teamId: 'lead', memberId: 'ada', text: TYPED })).rejects.toThrow(
    'READ_ONLY_COPY',
  );

  expect(verdict).toMatchObject({ reviewer: MASKED, note: MASKED });
  for (const api of [lead, reviewer, guest]) {
    const answers = await readEverything(api);
    expect(answersWith(answers, KEY)).toEqual([]);
    expect(answersWith(answers, 'for staging')).toEqual(
      expect.arrayContaining(['team.watch', 'team.journal', 'audit.get', 'audit.report csv']),
    );
  }
  expect((await lead.neighbours.list(target)).neighbours[0].notes).toMatchObject([{ text: MASKED }]);
  expect((await lead.team.journal(target)).slice(1)).toMatchObject([
    { action: { reason: MASKED } },
    { action: { text: expect.stringContaining(`\n${MASKED}`) } },
  ]);

  const ref = { teamId: 'lead', verdictId: verdict.id };
  expect(await lead.audit.verdictAsTyped(ref)).toMatchObject(given);
  for (const api of [reviewer, guest])
    await expect(api.audit.verdictAsTyped(ref)).rejects.toThrow('LEAD_ROLE_REQUIRED');
});

test('a blank name, message or request for changes is still refused', async () => {
  const team = new TeamScript();
  team.create();
  const { lead } = await callersOn(team.save(), team.records);
  for (const request of [
    () => lead.audit.review({ teamId: 'lead', ...given, reviewer: ' ' }),
    () => lead.audit.review({ teamId: 'lead', ...given, note: ' \n' }),
    () => lead.member.message({ teamId: 'lead', memberId: 'ada', text: ' \n' }),
  ])
    await expect(request()).rejects.toMatchObject({ code: 'BAD_REQUEST' });
});

test('a check that holds a secret is masked for all but the Lead, who edits it', async () => {
  const team = new TeamScript();
  team.create();
  const { lead, reviewer } = await callersOn(team.save(), team.records);
  await lead.audit.setChecks({ checks: [`./verify ${KEY}`] });
  expect((await lead.audit.get({ teamId: 'lead' })).checks).toEqual([`./verify ${KEY}`]);
  expect((await reviewer.audit.get({ teamId: 'lead' })).checks).toEqual(['./verify [masked]']);
});
