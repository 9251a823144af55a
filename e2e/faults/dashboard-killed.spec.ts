import { join } from 'node:path';
import { expect } from '@playwright/test';
import { apiOf } from '../support/api';
import { connection } from '../support/fixtures';
import { churn, reviewable, seededIntegers, test } from './support';

const shares = seededIntegers(3, 5, 95).map((percent) => percent / 100);

/** The journal's writes alternate between an action and its outcome. With no file, the kill comes from outside. */
const KILLS = {
  'inside a write to the journal': [
    { file: 'journal.jsonl', after: 2, share: shares[0] },
    { file: 'journal.jsonl', after: 2, share: 1 },
    { file: 'journal.jsonl', after: 3, share: shares[1] },
  ],
  'inside the write of a verdict, and at seeded moments': [
    { file: 'verdicts.jsonl', after: 3, share: shares[2] },
    ...seededIntegers(2, 3, 30).map((answers) => ({ answers })),
  ],
};

for (const [when, points] of Object.entries(KILLS)) {
  test(`the dashboard is killed ${when}, loses nothing that it acknowledged, and its tab reconnects`, async ({
    team: { id: teamId, lead, ada, bob },
    scratch,
    startProbed,
    openTab,
    converge,
  }) => {
    const verdict = await reviewable(lead);
    let dashboard = await startProbed();
    const api = apiOf(dashboard);
    const tab = await openTab(dashboard, teamId);

    const acknowledged = { reassignments: [], verdicts: [] };
    let sent = 0;
    async function reassign() {
      const [{ revision }] = await lead.listTasks();
      const reason = `Move ${(sent += 1)}`;
      const ownerId = revision % 2 ? ada.id : bob.id;
      const request = { teamId, taskId: 'task-1', expectedRevision: revision, ownerId, reason };
      const task = await api.task.reassign.mutate(request);
      acknowledged.reassignments.push([reason, task.revision]);
    }
    async function review() {
      const given = await api.audit.review.mutate({ ...verdict, note: `Note ${(sent += 1)}` });
      acknowledged.verdicts.push(expect.objectContaining(given));
    }
    await Promise.all([reassign(), review()]);

    for (const { file, answers, ...point } of points) {
      if (file) await dashboard.probe.dieInWrite({ path: join(scratch, file), ...point });
      let answered = 0;
      async function untilKilled(act) {
        for (;;) {
          await act();
          // On a timer, so that the next request is on its way.
          if ((answered += 1) === answers) setTimeout(() => dashboard.process.kill('SIGKILL'), answers);
        }
      }
      const ends = await Promise.allSettled([reassign, review].map(untilKilled));
      // An error with data would be an answer from a dashboard that still runs.
      for (const { reason } of ends)
        expect([reason.name, reason.data]).toEqual(['TRPCClientError', undefined]);
      await expect(connection(tab)).toHaveText('Disconnected');
      await churn(lead);
      dashboard = await startProbed(new URL(dashboard.origin).port);
      await converge(lead);
      await expect(connection(tab)).toHaveText('Live');

      // These land right behind whatever the kill left in the files.
      await Promise.all([reassign(), review()]);
      const { verdicts } = await api.audit.get.query({ teamId });
      expect(verdicts).toEqual(expect.arrayContaining(acknowledged.verdicts));
      const journal = await api.team.journal.query({ teamId });
      expect(journal.map(({ action, outcome }) => [action.reason, outcome.revision])).toEqual(
        expect.arrayContaining(acknowledged.reassignments),
      );
      // Whatever dsh applied was journalled first, whether or not its outcome was.
      const [{ revision }] = await lead.listTasks();
      const journalled = journal.map(({ action }) => action.expectedRevision);
      for (let made = 2; made <= revision; made += 1) expect(journalled).toContain(made - 1);
    }

    if (points[0].file !== 'journal.jsonl') return;
    // One action was never sent, and one was applied with its outcome torn.
    const journal = await api.team.journal.query({ teamId });
    expect(journal.filter(({ outcome }) => outcome.status === 'unconfirmed')).toHaveLength(2);
  });
}
