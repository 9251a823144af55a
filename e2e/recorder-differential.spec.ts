/** Members make random edits on a real dsh, alone and at once. Git, and the script, know the truth. */
import { expect } from '@playwright/test';
import fc from 'fast-check';
import { range } from 'remeda';
import { test } from './support/fixtures';
import { bash, reportOf, writeWithTool } from './support/recording';
import { gitSummary, numbered, shell, summaryOf } from './support/workspaces';

const ROUNDS = 30;
const PATHS = range(0, 8).map((at) => `src/part-${at % 3}/file-${at}.js`);
const files = {
  ...Object.fromEntries(PATHS.map((path, at) => [path, numbered(12, `start${at}`)])),
  // Its command line says nothing of the file that it changes.
  'gen.sh': `set -- ${PATHS.join(' ')} "$@"; eval "path=\\$$(($9 + 1))"; echo "\${10}" >> $path\n`,
};

/** Each leaves one line that holds `mark`, by which its maker is known in any diff. */
const EDITS = {
  append: ({ run, path, mark }) => run(`echo ${mark} >> ${path}`),
  sed: ({ run, path, mark, line }) => run(`sed -i '${line}i ${mark}' ${path}`),
  script: ({ run, path, mark }) => run(`sh gen.sh ${PATHS.indexOf(path)} ${mark}`),
  node: ({ run, path, mark }) =>
    run(`node -e "fs.appendFileSync(atob('${btoa(path)}'), '${mark}\\n')" 2>&1 | tail -3`),
  create: ({ run, mark }) => run(`mkdir -p new && cat > new/${mark}.js <<E\n${mark}\nE`),
  write: ({ agent, cwd, mark }) => writeWithTool(agent, cwd, `src/${mark}.js`, `${mark}\n`),
  async edit({ agent, path, mark }) {
    await agent.tool('read', { file_path: path });
    const old = `start${PATHS.indexOf(path)} 12\n`;
    // dsh refuses it if another member has changed the file since.
    await agent.tryTool('edit', { file_path: path, old_string: old, new_string: `${old}${mark}\n` });
  },
  slow: ({ run, path, mark }) => run(`sleep 0.1; sh gen.sh ${PATHS.indexOf(path)} ${mark}; sleep 0.1`),
};
/** These run alone, and only their maker's part in a file's fate is checked. */
const UPHEAVALS = [
  'git add -A && git commit -qm Save',
  'f=$(ls new/*.js | head -1) && git add $f && git mv $f $f.moved',
  'rm -f "$(ls src/*.js | head -1)"',
  'cp gen.sh /tmp/gen; echo x >> gen.sh; cp /tmp/gen gen.sh',
  "sed -i '/^start.* 3$/d' src/part-0/*.js",
];

const anyRound = fc.record({
  members: fc.shuffledSubarray([0, 1, 2], { minLength: 1 }),
  isAlone: fc.boolean(),
  kinds: fc.array(fc.constantFrom(...Object.keys(EDITS)), { minLength: 3, maxLength: 3 }),
  paths: fc.array(fc.constantFrom(...PATHS), { minLength: 4, maxLength: 4 }),
  line: fc.integer({ min: 1, max: 9 }),
  afterwards: fc.nat(3 * UPHEAVALS.length),
});

for (const seed of [1, 2, 3]) {
  test(`with seed ${seed}, the Team’s net change is git’s, and no line is credited to the wrong member`, async ({
    sharedRig,
  }) => {
    const rig = await sharedRig();
    const { id, cwd, lead, ada, bob } = await rig.startTeam('live', { files });
    const agents = [ada, bob, lead];
    await ada.tryUpdateTask('task-1', 'claim');
    await bob.tryUpdateTask('task-3', 'claim');
    const makers = new Map();

    for (const [round, plan] of fc.sample(anyRound, { seed, numRuns: ROUNDS }).entries()) {
      const members = plan.isAlone ? plan.members.slice(0, 1) : plan.members;
      await Promise.all(
        members.map((member, at) => {
          const [agent, mark] = [agents[member], `mark-${round}-${at}`];
          makers.set(mark, { id: agent.id, wasAlone: members.length === 1 });
          const run = (command) => bash(agent, command);
          return EDITS[plan.kinds[at]]({ agent, run, cwd, mark, path: plan.paths[at], line: plan.line });
        }),
      );
      const upheaval = UPHEAVALS[plan.afterwards];
      if (upheaval) await bash(agents[members[0]], upheaval);
      if (plan.afterwards !== UPHEAVALS.length) continue;
      makers.set(`mark-${round}-person`, { wasAlone: true });
      shell(cwd, `echo mark-${round}-person >> ${plan.paths[3]}`);
    }
    await bash(lead, 'true');

    await expect(async () => {
      const { recording, teamChanges, changes } = await reportOf(rig, id);
      expect([recording, summaryOf(teamChanges)]).toEqual(['whole', gitSummary(cwd)]);
      const credited = changes.flatMap(({ actorIds, diff }) =>
        diff.hunks
          .flat()
          .flatMap((line) => (line.startsWith('+mark') ? { mark: line.slice(1), actorIds } : [])),
      );
      for (const { mark, actorIds } of credited) {
        const maker = makers.get(mark);
        if (maker.wasAlone) expect(actorIds, mark).toEqual(maker.id ? [maker.id] : []);
        else expect(actorIds, mark).toContain(maker.id);
      }
      const standing = shell(cwd, 'grep -rh ^mark- src new || true').split('\n').filter(Boolean);
      expect(credited.map(({ mark }) => mark)).toEqual(expect.arrayContaining(standing));
      expect(standing.length).toBeGreaterThan(ROUNDS / 2);
    }).toPass({ timeout: 30_000 });
  });
}
