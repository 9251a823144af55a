import { describe, expect, test } from 'vitest';
import { folderWith } from '@/e2e/support/hub';
import { RecordedTeam } from '@/e2e/support/recorded-team';
import { Reviewed } from '@/e2e/support/reviewed-team';
import { TeamScript } from '@/e2e/support/team-script';
import { makeRepository, numbered } from '@/e2e/support/workspaces';
import { REPORT_FORMATS } from '@/lib/audit/formats';
import { reviewMessages } from '@/lib/team/review-text';
import { summarizeTeam } from '@/lib/team/summary';
import { judge } from '@/server/cli/gate';

const teamId = 'lead';

/** ada has completed task-1, and her check ended with `exitCode`. */
function completed(exitCode = 0) {
  const team = new TeamScript();
  team.create({ description: 'Parse it.' });
  team.act('ada', 'claim', 1);
  team.write('ada', 'src/a.js', 'one\ntwo\nthree\n');
  team.run('ada', 'npm test', exitCode);
  team.act('ada', 'complete', 1);
  return { team, reviewed: new Reviewed(() => team.save(), team.records) };
}
const gate = async (reviewed, options = { requireAccepted: true }) =>
  judge([await reviewed.report()], [], options);

describe('a request for changes', () => {
  test('stands beside another reviewer’s acceptance, until its own reviewer says otherwise', async () => {
    const { reviewed } = completed();
    await reviewed.review('First', { note: 'Add an index.' });
    await reviewed.review('Second');
    expect(await reviewed.states()).toEqual(['First current', 'Second current']);
    expect((await reviewed.board()).tasks[0].verdict.note).toBe('Add an index.');
    expect((await gate(reviewed)).exitCode).toBe(1);

    await reviewed.review(' first ');
    expect(await reviewed.states()).toEqual(['First superseded', 'Second current', ' first  current']);
    expect(await gate(reviewed)).toEqual({ exitCode: 0, reasons: [] });
  });

  test('outlasts an edit of the brief, and not a reopening', async () => {
    const { team, reviewed } = completed();
    const [first, second] = [
      await reviewed.review('First', { note: 'A.' }),
      await reviewed.review('Second', { note: 'B.' }),
    ];
    team.act('lead', 'edit', 1, { description: 'Parse it well.' });
    expect((await reviewed.board()).attention).toMatchObject([
      { message: 'First and Second asked for changes to task-1', fix: { kind: 'send-back' } },
    ]);
    const { lead } = await reviewed.callers();
    expect((await lead.audit.verdictAsTyped({ teamId, verdictId: second.id })).requests).toMatchObject([
      first,
      second,
    ]);
    await expect(
      lead.audit.sendBack({ teamId, verdictId: first.id, verdictIds: [first.id] }),
    ).rejects.toThrow('REQUESTS_CHANGED');

    team.act('lead', 'reopen', 1);
    expect(await reviewed.states()).toEqual(['First outdated', 'Second outdated']);
  });

  test('is withdrawn only by its reviewer, and dismissed only by the Lead, with a reason', async () => {
    const { reviewed } = completed();
    const [first, second] = [
      await reviewed.review('First', { note: 'A.' }),
      await reviewed.review('Second', { note: 'B.' }),
    ];
    const { lead, reviewer } = await reviewed.callers();
    await expect(reviewer.audit.withdraw({ teamId, id: first.id, reviewer: 'Second' })).rejects.toThrow(
      'NOT_YOUR_REVIEW',
    );
    await expect(reviewer.audit.dismiss({ teamId, id: first.id, reason: 'No.' })).rejects.toThrow(
      'LEAD_ROLE_REQUIRED',
    );
    await expect(lead.audit.dismiss({ teamId, id: first.id, reason: ' ' })).rejects.toThrow(
      'cannot be blank',
    );
    await reviewer.audit.withdraw({ teamId, id: first.id, reviewer: 'first' });
    await lead.audit.dismiss({ teamId, id: second.id, reason: 'Out of scope.' });

    expect(await reviewed.states()).toEqual(['First withdrawn', 'Second dismissed']);
    expect((await reviewed.board()).attention).toEqual([]);
    expect((await gate(reviewed, { failOn: 'error' })).exitCode).toBe(0);
    expect((await gate(reviewed)).reasons).toEqual(['task-1 of lead has not been accepted.']);
  });

  test('has each comment with its code, keeps earlier ones on request, and goes out in parts that dsh takes', async () => {
    const { reviewed } = completed();
    await reviewed.review('First', { comments: [{ path: 'src/a.js', line: 2, endLine: 3, text: 'Why?' }] });
    const more = Array.from({ length: 20 }, () => ({ path: 'src/b.js', line: 9, text: '长'.repeat(4000) }));
    const verdict = await reviewed.review('First', { comments: more, keepComments: true });
    const messages = reviewMessages('task-1', [verdict]);
    expect(messages[0]).toContain('The review:\nsrc/a.js:2-3\n> two\n> three\nWhy?\n\nsrc/b.js:9\n长');
    expect(messages.join().match(/长{4000}/g)).toHaveLength(20);
    expect(Math.max(...messages.map((text) => Buffer.byteLength(text)))).toBeLessThan(65_536);
  });
});

describe('an acceptance', () => {
  test.each([
    ['a tool rewrites its file', (team) => team.write('bob', 'src/a.js'), 'overtaken'],
    ['sed changes it', (team) => team.run('bob', "sed -i 's/one/1/' src/a.js"), 'overtaken'],
    ['its folder is removed', (team) => team.run('bob', 'rm -r src'), 'overtaken'],
    [
      'another session writes it',
      (team) => (team.neighbour('other'), team.write('other', 'src/a.js'), team.run('bob', 'ls')),
      'overtaken',
    ],
    ['another file is written', (team) => team.write('bob', 'src/b.js'), 'current'],
    ['its brief is edited', (team) => team.act('lead', 'edit', 1, { subject: 'Other' }), 'outdated'],
  ])('is judged alike everywhere after %s', async (_what, act, state) => {
    const { team, reviewed } = completed();
    await reviewed.review('First');
    act(team);
    const holds = state === 'current';
    expect((await reviewed.report()).verdicts).toMatchObject([{ state, outdated: !holds }]);
    const board = await reviewed.board();
    expect([board.tasks[0].verdict.state, summarizeTeam(board).reviews.accepted]).toEqual([
      state,
      holds ? 1 : 0,
    ]);
    expect((await gate(reviewed)).exitCode).toBe(holds ? 0 : 1);
    const { content } = await (await reviewed.callers()).lead.audit.report({ teamId, format: 'md' });
    expect(content.includes('**Accepted**')).toBe(holds);
  });

  test('is not shown as holding before the Team has been audited', async () => {
    const { reviewed } = completed();
    await reviewed.review('First');
    expect((await reviewed.callers()).runtime.hub.assemble(teamId).record.tasks[0].verdict.state).toBe(
      'unchecked',
    );
  });

  test('outlasts a stash that is brought back, and shows what overtakes it, hunk by hunk', async () => {
    const team = await RecordedTeam.start(makeRepository(folderWith(), { 'a/f.txt': numbered(40) }));
    const reviewed = new Reviewed(
      async () => (await team.recorder.settled(), team.appendTo(team.home)),
      team.records,
    );
    await team.bash('ada', "sed -i 's/^line 5$/five/' a/f.txt");
    team.act('ada', 'complete', 1);
    const verdict = await reviewed.review('First');
    await team.bash('bob', 'git stash');
    await team.bash('bob', 'git stash pop');
    expect(await reviewed.states()).toEqual(['First current']);

    await team.bash('bob', "sed -i '/^line 30$/d' a/f.txt");
    const report = await reviewed.report();
    expect(report.verdicts).toMatchObject([{ state: 'overtaken', changedPaths: ['a/f.txt'] }]);
    expect(report.teamChanges[0].diff.credits).toEqual([['task-1'], ['task-2']]);
    const { changes } = await (
      await reviewed.callers()
    ).reviewer.audit.filesSince({ teamId, verdictId: verdict.id });
    expect(changes).toMatchObject([{ taskIds: ['task-2'], added: 0, removed: 1 }]);
  });

  test('of a Team with work still open does not pass the gate', async () => {
    const { team, reviewed } = completed();
    team.create();
    await reviewed.review('First');
    expect((await gate(reviewed)).reasons).toEqual(['task-2 of lead is not completed.']);
  });
});

describe('a failed check', () => {
  test('is on the card, the Team’s row and the attention list, and a passed one is on none', async () => {
    const [failed, passed] = [await completed(1).reviewed.board(), await completed(0).reviewed.board()];
    const worst = { kind: 'check-failed', severity: 'error' };
    expect([failed.tasks[0].findings.worst, summarizeTeam(failed).findings.worst]).toEqual([worst, worst]);
    expect(failed.attention).toMatchObject([
      { kind: 'audit-error', evidence: expect.stringContaining('npm test') },
    ]);
    expect([passed.tasks[0].findings, passed.findings.worst, passed.attention]).toEqual([
      undefined,
      undefined,
      [],
    ]);
  });

  test('can be waived, stays in every report, and comes back when it fails again', async () => {
    const { team, reviewed } = completed(1);
    const findingIds = (await reviewed.report()).findings.map(({ id }) => id);
    await expect(reviewed.review('First', { waive: { findingIds: ['gone'], reason: 'x' } })).rejects.toThrow(
      'FINDING_NOT_FOUND',
    );
    await reviewed.review('First', { waive: { findingIds, reason: 'Flaky upstream' } });
    expect(await gate(reviewed, { failOn: 'info', requireAccepted: true })).toEqual({
      exitCode: 0,
      reasons: [],
    });
    expect((await reviewed.board()).attention).toEqual([]);
    const { lead } = await reviewed.callers();
    for (const format of REPORT_FORMATS)
      expect((await lead.audit.report({ teamId, format })).content, format).toMatch(
        /npm test.*Flaky upstream/s,
      );

    team.act('lead', 'reopen', 1);
    team.act('ada', 'claim', 1);
    team.run('ada', 'npm test', 1);
    team.act('ada', 'complete', 1);
    expect((await gate(reviewed, { failOn: 'error' })).exitCode).toBe(1);
    expect((await reviewed.report()).waivers).toMatchObject([{ state: 'outdated' }]);
  });

  test('fails the gate again once the Lead dismisses its waiver', async () => {
    const { reviewed } = completed(1);
    const findingIds = (await reviewed.report()).findings.map(({ id }) => id);
    const [{ id }] = await (
      await reviewed.callers()
    ).reviewer.audit.waive({ teamId, findingIds, reviewer: 'A', reason: 'x' });
    await (await reviewed.callers()).lead.audit.dismiss({ teamId, id, reason: 'It is real.' });
    expect((await gate(reviewed, { failOn: 'error' })).exitCode).toBe(1);
  });
});
