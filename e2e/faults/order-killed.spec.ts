import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from '@playwright/test';
import { apiOf, teamOf } from '../support/api';
import { test } from './support';

/** An order writes four records to the journal: each of its two steps, and each step's outcome. */
const KILLS = {
  'before the task is assigned': { after: 0, share: 1 },
  'once the task is assigned': { after: 1, share: 0.5 },
  'before the owner is told': { after: 2, share: 1 },
  'once the owner is told': { after: 3, share: 0.5 },
};

for (const [when, point] of Object.entries(KILLS)) {
  test(`a standing order happens once when the dashboard is killed ${when}`, async ({
    team: { id: teamId, lead, ada, bob },
    scratch,
    startProbed,
  }) => {
    const first = await startProbed();
    await expect.poll(async () => (await teamOf(apiOf(first), teamId))?.link.state).toBe('live');
    await apiOf(first).member.interrupt.mutate({ teamId, memberId: teamId });
    await apiOf(first).task.assignWhenReady.mutate({
      teamId,
      taskId: 'task-2',
      expectedRevision: 1,
      ownerId: bob.id,
    });
    await first.probe.dieInWrite({ path: join(scratch, 'journal.jsonl'), ...point });
    for (const action of ['claim', 'complete']) await ada.tryUpdateTask('task-1', action);
    await expect.poll(() => first.process.signalCode).toBe('SIGKILL');

    await startProbed();
    await expect.poll(() => readFileSync(join(scratch, 'orders.jsonl'), 'utf8')).toContain('"how":"done"');
    await bob.tool('team_task_list', {});
    expect(bob.heard.filter((words) => words.includes('task-2'))).toHaveLength(1);
    expect((await lead.listTasks())[1]).toMatchObject({ ownerName: 'bob', revision: 2 });
  });
}
