import { expect, test } from 'vitest';
import { callersOn } from '@/e2e/support/callers';
import { TeamScript } from '@/e2e/support/team-script';

async function outputOf(act) {
  const team = new TeamScript();
  team.create();
  team.neighbour('other');
  team.write('other', 'a.js');
  const [log, seq] = act(team);
  const { reviewer } = await callersOn(team.save(), team.records);
  return reviewer.audit.checkOutput({ teamId: 'lead', log, seq });
}
const run = (command, printed) => outputOf((team) => ['ada', team.run('ada', command, 1, printed)]);

test.each([
  'npm test',
  'cd web && npm test 2>&1 | grep -v skip | tail -20',
  'npm test > test.log 2>&1; echo "exit $?"; tail -20 test.log',
  'source .env && npm install && npx prettier --write . && npm test',
  "sed -i 's/a/b/' a.js && git add -A && git commit -qm Work && pytest",
  "cat > a.js <<'EOF'\nlet a;\nEOF\nnpm test",
  'node -v && npm test',
  'python3 --version; pytest',
  'which node; npm test',
  'git diff --stat && npm test',
  'git -C web log --oneline -3 && npm test',
  'cd $(git rev-parse --show-toplevel) && npm test',
  'echo "=== $(date) ==="; npm test',
  'npm ci && npm run build && npm test',
  'set -euo pipefail; export CI=1; npm test',
  'cat a.txt > b.txt 2>err.log; npm test',
  'cat a.txt | sort > b.txt; npm test',
  'npm test 2>&1 | tee out.txt; grep -c fail out.txt',
  'npm test; wc -l src/a.js',
  'nvm use 20 && npm test',
  'python -m venv .venv && . .venv/bin/activate && pip install -e . && pytest',
  'docker compose up -d db && node scripts/seed.js && npm test',
  "sed -i s/a/b/ src/*.js; npm test | sed 's/a/b/' | awk '{print $1}'",
  'OUT=$(npm test 2>&1); echo "$OUT" | tail -n 20',
  "python3 - <<'E'\nopen('a.py', 'w').write('x')\nE\npytest",
])('the output of %j is shown', async (command) => {
  expect((await run(command, 'Expected 2')).lines).toEqual(['Expected 2', '[exit code: 1]']);
});

test.each([
  'cat .env; npm test',
  'npm test || cat src/a.js',
  'head -5 notes.txt | sort; npm test',
  'printenv; npm test',
  'env | grep KEY; npm test',
  'echo $STRIPE; npm test',
  'git show HEAD:.env; npm test',
  'git diff && npm test',
  'curl -s localhost:3000/me; npm test',
  'node -e "console.log(process.env)"; npm test',
  'cat .env | tee copy.txt; npm test',
  'cat .env 2>err.log; npm test',
  'cat .env > /dev/stderr; npm test',
  'cat .env > x 1>&2; npm test',
  'npm test > t.log; cat t.log notes.txt',
  'cat notes.txt > t.log; npm test >> t.log; cat t.log',
  'npm test | cat - notes.txt',
  'npm test | cat < notes.txt',
  'npm test | grep -r KEY',
  'npm test | grep -e a notes.txt',
  "npm test | sed 'r notes.txt'",
  'npm test | jq -n env',
  'cp notes.txt /dev/stdout; npm test',
  'cat notes.txt | tee /dev/stderr > x; npm test',
  'ls | xargs cat; npm test',
  'git grep -n fetch; npm test',
  'git diff -- add; npm test',
  'git diff --stat -p; npm test',
  'git log --oneline -p; npm test',
  'git stash list -p; npm test',
  'export -p; npm test',
  'set -x; source .env; npm test',
  'docker compose config; npm test',
  'npm config list; npm test',
  'npm run env; npm test',
  'python3 -m json.tool conf.json; npm test',
  'redis-cli get k; npm test',
  'echo "$(cat notes.txt)"; npm test',
  'echo "$(<notes.txt)"; npm test',
  'echo "$(date) $STRIPE"; npm test',
  'bash -x setup.sh; npm test',
  "python3 - <<'E'\nopen('a.py', 'w').write('x')\nprint(open('notes').read())\nE\npytest",
])('the output of %j is withheld', async (command) => {
  expect(await run(command, 'PRIVATE')).toEqual({ lines: [], withheld: 'mixed' });
});

test('only the end is shown, with no colours, and it is masked before it is cut', async () => {
  const key = `-----BEGIN PRIVATE KEY-----\n${'QUJDRA\n'.repeat(200)}-----END PRIVATE KEY-----`;
  const { lines, isCut } = await run('npm test', `${'ok\n'.repeat(500)}${key}\n\u001b[31mnot ok\u001b[0m`);
  expect([lines.length, isCut, lines.at(-2)]).toEqual([80, true, 'not ok']);
  expect(lines.join()).not.toContain('QUJDRA');
});

test('a check in the background has what was read of its own job', async () => {
  const { lines } = await outputOf((team) => {
    const start = (command) =>
      team.tool(
        'ada',
        'bash',
        { command, run_in_background: true },
        { text: 'started background job job-1' },
      );
    const seq = start('npm test');
    team.tool(
      'ada',
      'job_output',
      { job_id: 'job-1' },
      { text: 'Expected 2\n[status: failed, exit code: 1]' },
    );
    start('cat .env');
    team.tool('ada', 'job_output', { job_id: 'job-1' }, { text: 'PRIVATE' });
    return ['ada', seq];
  });
  expect(lines.join()).toMatch(/Expected 2,\[status: failed, exit code: 1]$/);
});

test.each([
  ['another command', (team) => ['ada', team.run('ada', 'cat a.js', 0, 'PRIVATE')]],
  ['another tool', (team) => ['ada', team.tool('ada', 'read', { file_path: 'a.js' }, { text: 'PRIVATE' })]],
  ['a neighbour’s check', (team) => ['other', team.run('other', 'npm test', 1, 'PRIVATE')]],
])('%s has no output to ask for', async (_what, act) => {
  await expect(outputOf(act)).rejects.toThrow('NOT_A_CHECK');
});

test('a report has the output of a failed check only on request', async () => {
  const team = new TeamScript();
  team.run('ada', 'npm test', 1, 'Expected 2');
  expect(JSON.stringify(await team.audit())).not.toContain('Expected 2');
  expect((await team.audit({ diffs: true })).commands[0].output.lines[0]).toBe('Expected 2');
});
