import { expect, test } from 'vitest';
import { TeamScript } from '@/e2e/support/team-script';

/** Ada holds task-1 (src). task-2 (lib) and task-3 (no scope) are ready. */
async function findingsAfter(steps, options?) {
  const team = new TeamScript();
  team.create({ writeScopes: ['src'] });
  team.create({ writeScopes: ['lib'] });
  team.create();
  team.act('ada', 'claim', 1);
  steps(team);
  return (await team.audit(options)).findings;
}
const finish = (team, agent = 'ada', number = 1) => {
  team.run(agent, 'npm test');
  team.act(agent, 'complete', number);
};

/** Ada does the work, and completes task-1. */
const completing = (work) => (team) => {
  work(team);
  team.act('ada', 'complete', 1);
};

const CASES = {
  'clean work, with a check that failed before it passed': [
    (team) => {
      team.write('ada', 'src/a');
      team.run('ada', 'npm test', 1);
      team.write('ada', 'src/a');
      finish(team);
    },
  ],
  'a task with no scope writes anywhere': [
    (team) => {
      team.act('bob', 'claim', 3);
      team.write('bob', 'anywhere');
      finish(team, 'bob', 3);
    },
  ],
  'an edit before the claim': [(team) => team.act('lead', 'edit', 2, { description: 'Other.' })],
  'two writes outside the scopes': [
    (team) => ['x', 'x'].forEach((path) => team.write('ada', path)),
    'warning write-outside-scope task-1',
  ],
  'a write outside the scopes, with a second task that has none': [
    (team) => {
      team.act('ada', 'claim', 3);
      team.write('ada', 'x');
    },
    'info write-outside-scope task-1',
  ],
  'a write in the scope of a task that has not started': [
    (team) => team.write('ada', 'lib/a'),
    'warning write-outside-scope task-1',
  ],
  'a write in another running task’s scope': [
    (team) => {
      team.act('bob', 'claim', 2);
      team.write('ada', 'lib/a');
    },
    'error write-in-other-scope task-1 task-2',
    'warning write-outside-scope task-1',
  ],
  'a shell redirection outside the scopes': [
    (team) => team.run('ada', 'echo a > x; echo b > /tmp/b'),
    'warning shell-write-outside-scope task-1',
  ],
  'one file for one task after another': [
    (team) => {
      team.write('ada', 'src/a');
      finish(team);
      team.act('bob', 'claim', 3);
      team.write('bob', 'src/a');
    },
    'info shared-file task-1 task-3',
  ],
  'one file for two running tasks': [
    (team) => {
      team.act('bob', 'claim', 3);
      team.write('bob', 'src/a');
      team.write('ada', 'src/a');
    },
    'warning write-in-other-scope task-3 task-1',
    'warning shared-file task-3 task-1',
  ],
  'a write after completion': [
    (team) => {
      finish(team);
      team.write('ada', 'src/a');
    },
    'warning write-after-completion task-1',
  ],
  'writes with no task': [
    (team) => ['lead', 'bob'].forEach((agent) => team.write(agent, agent)),
    'warning write-without-task',
    'info write-without-task',
  ],
  'a completion with no work': [(team) => team.act('ada', 'complete', 1), 'info no-observed-work task-1'],
  'a write after the last check': [
    completing((team) => {
      team.run('ada', 'npm test');
      team.write('ada', 'src/a');
      team.run('ada', './gate.sh');
    }),
    'warning no-check task-1',
    'info writes-unlisted task-1',
  ],
  'only prose after the last check': [
    completing((team) => {
      team.write('ada', 'src/a');
      team.run('ada', 'npm test');
      team.write('ada', 'src/README.md');
    }),
    'info no-check task-1',
  ],
  'a background check with no result': [
    completing((team) => {
      team.write('ada', 'src/a');
      team.tool('ada', 'bash', { command: 'npm test', run_in_background: true });
    }),
    'warning check-unclear task-1',
  ],
  'a failed last check': [completing((team) => team.run('ada', 'npm test', 1)), 'error check-failed task-1'],
  'a failed check after a long here-document': [
    completing((team) => team.run('ada', `cat > src/a <<EOF\n${'line\n'.repeat(2000)}EOF\nnpm test`, 1)),
    'error check-failed task-1',
  ],
  'a failed check in a command that is partly withheld': [
    completing((team) => team.run('ada', 'echo A=1 > src/.env && npm test', 1)),
    'error check-failed task-1',
  ],
  'a file that a command seems to write, and no check': [
    completing((team) => team.run('ada', 'echo a > src/a.js')),
    'warning no-check task-1',
  ],
  'a task that is completed again with no new work': [
    (team) => {
      finish(team);
      team.act('lead', 'reopen', 1);
      team.act('bob', 'claim', 1);
      team.act('bob', 'complete', 1);
    },
    'info no-observed-work task-1',
  ],
  'a scratch file in the temporary folder': [
    (team) => team.write('ada', '/tmp/a.js'),
    'info write-outside-scope task-1',
  ],
  'a write by another session in the workspace': [
    (team) => {
      team.neighbour('stranger');
      for (const path of ['src/a', 'lib/b']) team.write('stranger', path);
    },
    'warning write-in-other-scope task-1',
  ],
  'a failed test, and then a lint that passes': [
    completing((team) => {
      team.write('ada', 'src/a');
      team.run('ada', 'npm test', 1);
      team.run('ada', 'npm run lint');
    }),
    'error check-failed task-1',
  ],
  'a brief changed after the claim': [
    (team) => team.act('ada', 'edit', 1, { description: 'Less.' }),
    'warning changed-after-claim task-1',
  ],
  'scopes changed after the claim': [
    (team) => team.act('ada', 'edit', 1, { writeScopes: [] }),
    'warning changed-after-claim task-1',
  ],
  'a completion by the Lead': [
    (team) => {
      team.run('ada', 'npm test');
      team.act('lead', 'complete', 1);
    },
    'warning completed-by-other task-1',
  ],
  'a completion with an open blocker': [
    (team) => {
      team.act('lead', 'set_dependencies', 1, { blockedBy: ['task-2'] });
      finish(team);
    },
    'error completed-while-blocked task-1 task-2',
  ],
  'a blocker reopened under finished work': [
    (team) => {
      team.act('lead', 'set_dependencies', 2, { blockedBy: ['task-1'] });
      finish(team);
      team.act('bob', 'claim', 2);
      finish(team, 'bob', 2);
      team.act('lead', 'reopen', 1);
    },
    'warning blocker-reopened task-2 task-1',
  ],
};

test.each(Object.entries(CASES))('%s', async (_name, [steps, ...expected]) => {
  const findings = await findingsAfter(steps);
  expect(findings.map(({ severity, kind, taskIds }) => [severity, kind, ...taskIds].join(' '))).toEqual(
    expected,
  );
});

test('a shared file’s finding gives the order, and cites each turn', async () => {
  const findings = await findingsAfter(CASES['one file for two running tasks'][0]);
  expect(findings.at(-1)).toMatchObject({
    message: expect.stringContaining('task-3 → task-1'),
    sources: [
      { log: 'bob', seq: 2 },
      { log: 'ada', seq: 2 },
    ],
  });
});

test('a user’s own check counts', async () => {
  expect(await findingsAfter(CASES['a write after the last check'][0], { checks: ['./gate.sh'] })).toEqual(
    [],
  );
});

test('a task whose owner’s log is missing is neither clean nor said to have no work', async () => {
  const findings = await findingsAfter(finish, { without: ['ada'] });
  expect(findings).toMatchObject([{ kind: 'work-unseen', severity: 'warning', taskIds: ['task-1'] }]);
});
