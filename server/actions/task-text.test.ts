import { rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { answersWith, callersOn, readEverything } from '@/e2e/support/callers';
import { logText, taskRow } from '@/e2e/support/logs';
import { TeamScript } from '@/e2e/support/team-script';

const KEY = 'sk-a1b2c3d4e5f6g7h8i9j0k1l2m3n4o5';
const OTHER_KEY = 'sk-z9y8x7w6v5u4t3s2r1q0p9o8n7m6l5';
const ref = { teamId: 'lead', taskId: 'task-1' };

async function taskWith(...revisions) {
  const team = new TeamScript();
  for (const fields of revisions) team.revise(1, fields);
  const folder = team.save();
  return { log: join(folder, 'lead.jsonl'), ...(await callersOn(folder, team.records)) };
}

test('the Lead alone reads a revision’s true text, and everything else stays masked', async () => {
  const first = { subject: `Rotate ${KEY}`, description: `Use ${KEY}.` };
  const { lead, reviewer, guest } = await taskWith(first, { description: `Use ${OTHER_KEY}.` });
  expect(await lead.task.text({ ...ref, revision: 1 })).toEqual(first);
  expect(await lead.task.text({ ...ref, revision: 2 })).toEqual({
    ...first,
    description: `Use ${OTHER_KEY}.`,
  });
  await expect(lead.task.text({ ...ref, revision: 3 })).rejects.toThrow('TEAM_TASK_STALE_REVISION');
  await expect(lead.task.text({ ...ref, taskId: 'task-2', revision: 1 })).rejects.toThrow(
    'TEAM_TASK_NOT_FOUND',
  );
  for (const api of [reviewer, guest])
    await expect(api.task.text({ ...ref, revision: 1 })).rejects.toThrow('LEAD_ROLE_REQUIRED');
  expect(answersWith(await readEverything(lead), KEY)).toEqual([]);
});

test.each([
  ['is gone', (log) => rmSync(log)],
  [
    'has another task in that place',
    (log) =>
      writeFileSync(
        log,
        logText(
          { id: 'lead' },
          [1, 2, 3].map((number) => taskRow('lead', number)),
        ),
      ),
  ],
])('if the log %s, the text is unavailable and no mask is written', async (_what, damage) => {
  const { lead, log } = await taskWith({ description: `Use ${KEY}.` });
  damage(log);
  await expect(lead.task.text({ ...ref, revision: 1 })).rejects.toThrow('TEXT_UNAVAILABLE');
  await expect(lead.task.edit({ ...ref, expectedRevision: 1, description: 'Try [masked].' })).rejects.toThrow(
    'TEXT_UNAVAILABLE',
  );
});

/** A copy of the logs refuses whatever would have gone to dsh, and the journal shows what that was. */
async function edit(stored, input) {
  const { lead } = await taskWith({ description: stored });
  await lead.task.edit({ ...ref, expectedRevision: 1, ...input }).catch(() => undefined);
  const [{ action, outcome }] = await lead.team.journal(ref);
  return outcome.code === 'READ_ONLY_COPY' ? ('description' in action ? 'sent' : 'left out') : outcome.code;
}

test.each([
  [`Use ${KEY}.`, 'Use [masked] now.', 'MASKED_TEXT'],
  [`Use ${KEY}.`, `Use [masked] or ${OTHER_KEY}.`, 'MASKED_TEXT'],
  [`Use ${KEY} and ${OTHER_KEY}.`, `Use ${KEY} and [masked].`, 'MASKED_TEXT'],
  [`Use ${KEY}. It shows as [masked].`, 'Use [masked].', 'MASKED_TEXT'],
  ['Use pg://app:orders@db.', 'Use pg://app:[masked]@db for orders.', 'MASKED_TEXT'],
  [`Use ${KEY}.`, 'Use [masked].', 'left out'],
  [`Use ${KEY}.`, `Use ${KEY}.`, 'left out'],
  [`Use ${KEY}.`, `Try ${KEY}.`, 'sent'],
  [`Use ${KEY}.`, 'Use no key.', 'sent'],
  [`Use ${KEY}.`, `Use ${KEY}. It shows as [masked].`, 'sent'],
  [`Use ${KEY}. It shows as [masked].`, `Try ${KEY}. It shows as [masked].`, 'sent'],
  ['Print [masked].', 'Print [masked] twice: [masked].', 'sent'],
  ['Print stars.', 'Print [masked].', 'sent'],
])('“%s” edited to “%s”: %s', async (stored, description, result) => {
  expect(await edit(stored, { description })).toBe(result);
});

test('with asTyped, a secret can be replaced by the very word', async () => {
  expect(await edit(`Use ${KEY}.`, { description: 'Use [masked].', asTyped: true })).toBe('sent');
});

test('a mask is not sent for a revision that the logs do not show', async () => {
  const unseen = { expectedRevision: 2 };
  expect(await edit(`Use ${KEY}.`, { ...unseen, description: 'Try [masked].' })).toBe(
    'TEAM_TASK_STALE_REVISION',
  );
  expect(await edit(`Use ${KEY}.`, { ...unseen, description: 'No key.' })).toBe('sent');
});
