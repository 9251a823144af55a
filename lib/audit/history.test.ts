import { expect, test } from 'vitest';
import { TeamScript } from '@/e2e/support/team-script';
import { FROM_A_PERSON } from '@/lib/session/inbox';

const story = ({ revisions }) =>
  revisions.map(({ action, actor }) => `${action} by ${actor.id ?? actor.kind}`);

test('each revision has its agent and action, a deleted task’s too, and a refusal is no revision', async () => {
  const team = new TeamScript();
  team.create();
  team.act('bob', 'claim', 1, {}, 'TEAM_TASK_BLOCKED');
  team.act('ada', 'claim', 1);
  team.act('lead', 'reassign', 1, { ownerId: 'bob' });
  team.act('bob', 'delete', 1);
  const audit = await team.audit();

  expect(story(audit)).toEqual(['create by lead', 'claim by ada', 'reassign by lead', 'delete by bob']);
  expect(audit.revisions[1]).toMatchObject({ source: { log: 'lead', seq: 5 }, call: { log: 'ada', seq: 0 } });
  expect(audit.attempts).toMatchObject([
    {
      taskId: 'task-1',
      action: 'claim',
      actor: { id: 'bob' },
      outcome: 'refused',
      code: 'TEAM_TASK_BLOCKED',
    },
  ]);
  expect(audit.holdings.map(({ ownerId, endedBy }) => [ownerId, endedBy])).toEqual([
    ['ada', 'reassign'],
    ['bob', 'delete'],
  ]);
});

test('an operator’s revision comes from the journal with its reason, and one with no answer stays unknown', async () => {
  const team = new TeamScript();
  team.create();
  const reassign = { kind: 'reassign', taskId: 'task-1', reason: 'Ada is free' };
  const id = await team.records.journal.begin('lead', { ...reassign, expectedRevision: 1, ownerId: 'ada' });
  team.revise(1, { status: 'in_progress', ownerId: 'ada' });
  await team.records.journal.finish(id, { status: 'applied', taskId: 'task-1', revision: 2 });
  await team.records.journal.begin('lead', { ...reassign, expectedRevision: 2, ownerId: 'bob' });
  team.revise(1, { ownerId: 'bob' });
  const audit = await team.audit();

  expect(audit.revisions.slice(1).map(({ actor }) => actor)).toEqual([
    { kind: 'operator', reason: 'Ada is free' },
    { kind: 'unknown' },
  ]);
  expect(audit.attempts).toMatchObject([
    { actor: { kind: 'operator' }, outcome: 'unconfirmed', expectedRevision: 2 },
  ]);
  expect(audit.gaps.map(({ code }) => code)).toContain('ACTOR_UNKNOWN');
});

test('nobody is credited on a guess', async () => {
  const team = new TeamScript();
  for (let count = 0; count < 4; count += 1) team.create();
  team.act('ada', 'claim', 1);
  team.revise(2, { status: 'in_progress', ownerId: 'bob' });
  team.act('bob', 'claim', 3, {}, 'TOOL_OUTCOME_UNKNOWN');
  // Here dsh itself says that it applied the change.
  team.act('bob', 'claim', 4, {}, 'TEAM_TASK_PERSISTENCE_UNCONFIRMED');
  const audit = await team.audit({ without: ['ada'] });

  expect(story(audit).slice(4)).toEqual([
    'assign by unknown',
    'reassign by unknown',
    'assign by unknown',
    'claim by bob',
  ]);
  expect(audit.attempts).toMatchObject([{ taskId: 'task-3', outcome: 'unconfirmed' }]);
});

test('an operator’s message is not the Lead’s, with the journal or without, and a teammate cannot pass for one', async () => {
  const team = new TeamScript();
  team.create();
  team.act('ada', 'claim', 1);
  const send = (id, senderSessionId, text) =>
    team.log('ada', [
      'user/message',
      { id, content: [{ type: 'text', text }], source: { kind: 'agent-message', senderSessionId } },
    ]);
  send('journalled', 'lead', `${FROM_A_PERSON}\nHurry.`);
  send('copied', 'lead', `${FROM_A_PERSON}\nHurry.`);
  send('forged', 'bob', `${FROM_A_PERSON}\nHurry.`);
  send('plain', 'lead', 'Hurry.');
  const id = await team.records.journal.begin('lead', { kind: 'message', memberId: 'ada', text: 'Hurry.' });
  await team.records.journal.finish(id, { status: 'applied', messageId: 'journalled' });

  expect((await team.audit()).messages).toMatchObject([
    { sender: { kind: 'operator' }, text: 'Hurry.', taskIds: ['task-1'], source: { log: 'ada', seq: 2 } },
    { sender: { kind: 'unknown' }, unverified: true },
    { sender: { kind: 'agent', id: 'bob' } },
    { sender: { kind: 'agent', id: 'lead' } },
  ]);
});
