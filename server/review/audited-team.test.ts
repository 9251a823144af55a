/** An audit that has been extended many times must be the one that a fresh reading gives. */
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { auditorOf, folderWith, hubOn } from '@/e2e/support/hub';
import { TeamScript } from '@/e2e/support/team-script';
import { specOfPath } from '@/server/sources/source-spec';
import { AuditBuilder } from './audit-builder';
import { Auditor } from './auditor';

const LOGS = ['lead', 'ada', 'bob', 'helper', 'beside'];
const PATHS = ['a/1.js', 'b/1.js', 'notes.md', '../copy/a/1.js'];
const COMMANDS = [
  ['npm test', 1],
  ['npm test', 0],
  ['./verify', 1],
  ['sed -i s/x/y/ a/1.js', 0],
  ['cat > b/1.js <<E\ntext\nE', 0],
  ['git checkout -- a', 0],
  ['git add . && git commit -m x', 0],
  ['git stash', 0],
  ['git stash pop', 0],
  ['git worktree add ../copy', 0],
];
const pick = (items, choice) => items[choice % items.length];

const STEPS = {
  write: (team, agent, choice) => team.write(agent, pick(PATHS, choice)),
  run: (team, agent, choice) => team.run(agent, ...pick(COMMANDS, choice)),
  claim: (team, agent, choice) =>
    team.act(pick(['ada', 'bob'], choice >> 2), 'claim', pick([1, 2, 3], choice)),
  complete: (team, agent, choice) => team.act('ada', 'complete', pick([1, 2, 3], choice)),
  rescope: (team, agent, choice) => team.revise(pick([1, 2, 3], choice), { writeScopes: ['b'] }),
  // A call whose approval, decision and result each come at some later step.
  open(team, agent, choice, later) {
    const callId = `open-${team.time}`;
    const [name, args] = pick(
      [
        ['bash', { command: 'rm a/1.js' }],
        ['write', { file_path: 'b/1.js', content: '' }],
      ],
      choice,
    );
    const message = { role: 'tool', source: { callId }, content: [{ type: 'text', text: '' }] };
    team.log(agent, ['tool/call', { callId, name, arguments: JSON.stringify(args) }]);
    later.push(
      () => team.log(agent, ['approval/asked', { id: callId, callId, toolName: name }]),
      () => team.log(agent, ['approval/decided', { id: callId, outcome: 'allowed-once' }]),
      () => team.log(agent, ['tool/result', { message }]),
    );
  },
  goOn: (team, agent, choice, later) => later.shift()?.(),
  addCheck: (team, agent, choice) => team.records.settings.setChecks(choice % 2 ? ['./verify'] : []),
};

const anyStep = fc.record({
  kind: fc.constantFrom(...Object.keys(STEPS), 'run', 'run', 'write', 'claim', 'goOn', 'goOn'),
  agent: fc.constantFrom(...LOGS, 'ada', 'ada', 'bob'),
  choice: fc.nat(59),
  // Logs reach the disk at their own pace, so a claim can arrive after the work that was done under it.
  flushed: fc.subarray(LOGS),
});

/** `reportAfter` writes the named logs to disk, and returns the extended audit once it has matched a fresh one. */
async function growing(team) {
  const folder = team.appendTo(folderWith());
  const hub = await hubOn([], { records: team.records });
  const source = await hub.add(await specOfPath(folder));
  const extended = auditorOf(hub, team.records);
  const reportOf = async (auditor) => auditor.report(await hub.open('lead'), { diffs: false });
  return async function reportAfter(flushed) {
    team.appendTo(folder, flushed);
    await source.scan();
    const report = await reportOf(extended);
    expect(report).toEqual(await reportOf(auditorOf(hub, team.records)));
    return report;
  };
}

test('a finished task’s findings follow a log that arrives late, and a check that is added', async () => {
  const team = new TeamScript();
  team.subagent('helper', 'ada');
  team.create();
  const reportAfter = await growing(team);
  const kindsAfter = async (flushed) => (await reportAfter(flushed)).findings.map(({ kind }) => kind);
  team.act('ada', 'claim', 1);
  team.run('ada', './after.sh', 1);
  team.run('ada', 'npm test');
  await reportAfter();
  team.write('helper', 'a.js');
  team.act('ada', 'complete', 1);
  expect(await kindsAfter(['lead', 'ada'])).toEqual(['writes-unlisted']);
  expect(await kindsAfter(['helper'])).toEqual(['no-check', 'writes-unlisted']);
  await team.records.settings.setChecks(['./after.sh']);
  expect(await kindsAfter()).toEqual(['check-failed', 'no-check']);
});

test.each([
  ['after', (read, work) => read().then(async (result) => (await work(), result))],
  ['before', (read, work) => work().then(read)],
])('a task that is completed just %s the logs are read leaves no gap', async (_, interleave) => {
  const team = new TeamScript();
  team.create();
  team.log('ada', ['turn/start', {}]);
  team.act('ada', 'claim', 1);
  const folder = team.appendTo(folderWith());
  const hub = await hubOn([]);
  const source = await hub.add(await specOfPath(folder));
  const builder = new AuditBuilder();
  const catchUp = builder.catchUp.bind(builder);
  async function complete() {
    team.act('ada', 'complete', 1);
    team.appendTo(folder);
    await source.scan();
  }
  builder.catchUp = (...args) => interleave(() => catchUp(...args), complete);
  const auditor = new Auditor(hub, team.records, (use) => use(builder), { diffs: false });
  const { revisions, gaps } = await auditor.report(await hub.open('lead'), { diffs: false });
  expect(revisions.map(({ actor }) => actor.kind)).not.toContain('unknown');
  expect(gaps.map(({ code }) => code)).toEqual(['WRITES_UNSEEN']);
});

test('after each step of random work, the extended audit equals a fresh one', async () => {
  const play = async (steps) => {
    const team = new TeamScript();
    team.subagent('helper', 'ada');
    team.neighbour('beside');
    for (const scope of ['a', 'b', 'a/1.js']) team.create({ writeScopes: [scope] });
    const [reportAfter, later] = [await growing(team), []];
    for (const { kind, agent, choice, flushed } of steps) {
      await STEPS[kind](team, agent, choice, later);
      await reportAfter(flushed);
    }
  };
  await fc.assert(fc.asyncProperty(fc.array(anyStep, { minLength: 40, maxLength: 40 }), play), {
    numRuns: 12,
    seed: 14,
    endOnFailure: true,
  });
});
