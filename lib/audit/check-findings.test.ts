import { expect, test } from 'vitest';
import { TeamScript } from '@/e2e/support/team-script';

/** Ada writes, runs each step as `[command, exit code, output]`, and completes. Notes are left out. */
async function findingsAfter(...steps) {
  const team = new TeamScript();
  team.create({ writeScopes: ['src'] });
  team.act('ada', 'claim', 1);
  team.write('ada', 'src/a.js');
  for (const step of steps) team.run('ada', ...[step].flat());
  team.act('ada', 'complete', 1);
  const { findings } = await team.audit();
  return findings
    .filter(({ severity }) => severity !== 'info')
    .map(({ severity, kind }) => `${severity} ${kind}`);
}

const VITEST_FAILS = '      Tests  2 failed | 10 passed (12)';
const VITEST_PASSES = '      Tests  12 passed (12)';

test.each([
  ['npm test', 'npm test 2>&1 | tail -15'],
  ['npm test', 'npm test -- src/a.test.js'],
  ['npm test', 'npm test -- -t rounds'],
  ['npm test', 'npx vitest run'],
  ['npm test', 'npm run lint'],
  ['npm test', 'npm run test:unit'],
  ['npm test', 'cargo test'],
  ['npm test', 'cd web && npm test'],
  ['npm test', 'npm --prefix web test'],
  ['npm test', 'pnpm --filter web test'],
  ['npx vitest run', 'npm i -D vitest'],
  ['npx vitest run', 'npx jest'],
  ['npx playwright test', 'npm test'],
  ['pytest', 'pytest -h'],
  ['pytest', 'npm test'],
  ['pytest', 'pytest --deselect tests/a.py::test_x'],
  ['pytest tests/a.py', 'pytest tests/a.py::test_x'],
  ['pytest tests/a.py', 'pytest tests/b.py'],
  ['pytest test_a.py', 'python test_a.py'],
  ['go test ./...', 'go test'],
  ['go test ./...', 'go test -run Total ./...'],
  ['go test -race ./...', 'go test ./...'],
  ['go test ./...', 'go build ./...'],
  ['cargo test --workspace', 'cargo test'],
  ['cargo test', 'cargo test add'],
  ['mvn test', 'mvn package -DskipTests'],
  ['npx tsc -p web', 'npx tsc'],
  ['node --check a.js', 'node --check b.js'],
  ['npx tsc -b', 'npx tsc --noEmit'],
  ['mvn verify -Pintegration', 'mvn verify'],
  ['pytest --runslow', 'pytest'],
  ['cargo test -- --ignored', 'cargo test'],
  ['RUN_E2E=1 npm test', 'npm test'],
  ['npm test', 'SKIP_INTEGRATION=1 npm test'],
  ['dotnet build', 'dotnet test --no-build'],
  ['node scripts/smoke.js', 'npm test'],
  ['./gradlew test', './gradlew :app:test'],
])('a failure of %j stands after %j', async (failed, later) => {
  expect(await findingsAfter([failed, 1], later)).toEqual(['error check-failed']);
});

test.each([
  ['npm test', 'npm run test'],
  ['npm test', 'CI=1 pnpm test --silent'],
  ['npm test -- src/a.test.js', 'npm test'],
  ['npx vitest run src/a.test.js', 'npm test'],
  ['npx tsc --noEmit', 'npm run typecheck'],
  ['cd web && npm test', 'npm --prefix /srv/app/web test'],
  ['pnpm --filter web test', 'pnpm -r test'],
  ['pytest -x -k total tests/a.py', 'python -m pytest -q --tb=short tests'],
  ['pytest tests/a.py::test_x', 'pytest ./tests/a.py'],
  ['python tests/test_a.py', 'pytest'],
  ['node --test test/a.test.js', 'node --test'],
  ['go test -run Total ./cart', 'go test -race -count=1 ./...'],
  ['go build ./...', 'go test ./...'],
  ['npx tsc --noEmit -p tsconfig.json', 'npx tsc --noEmit'],
  ['npm run lint', 'npm run lint:fix'],
  ['npx vitest run src/a.test.ts', 'npx vitest run src/*.test.ts'],
  ['npx vitest run --coverage', 'npx vitest run'],
  ['pnpm --filter web exec vitest run a.test.ts', 'pnpm --filter web test'],
  ['npx eslint src/a.js', 'npx eslint . --ext .js,.ts'],
  ['pytest', 'pytest --cov src --color no -rA'],
  ['cargo test', 'cargo test -- --nocapture'],
  ['./gradlew compileJava', './gradlew build'],
  ['./gradlew :app:test --tests Cart', './gradlew test'],
  ['dotnet test', 'dotnet test Shop.sln --no-build'],
  ['make', 'make -j$(nproc)'],
  ['cd web && npm test', 'cd "$(git rev-parse --show-toplevel)/web" && npm test'],
  ['cargo test add -- --nocapture', 'cargo test'],
  ['./mvnw test -Dtest=CartTest', 'mvn verify'],
  ['npm run lint && npm test', 'npm run lint && npm test'],
])('a failure of %j is made up for by %j', async (failed, later) => {
  expect(await findingsAfter([failed, 1], later)).toEqual([]);
});

test.each([
  [
    'a piped rerun that says it passed',
    [
      ['npm test', 1],
      ['npm test | tail', 0, VITEST_PASSES],
    ],
  ],
  ['the tool that the task ran', [['npm test', 1, VITEST_FAILS], 'npx vitest run']],
  [
    'a task that runs another tool',
    [
      ['npx jest', 1],
      ['npm test', 0, VITEST_PASSES],
    ],
    'error check-failed',
  ],
  ['a piped failure', [['npm test | tail', 0, VITEST_FAILS]], 'error check-failed'],
  [
    'the same failure twice',
    [
      ['npm test -- a', 1],
      ['npm test', 1],
      ['npm test', 1],
    ],
    'error check-failed',
  ],
  ['the failed one of two', [['npm run lint && npm test', 1, VITEST_FAILS], 'npm test']],
  ['one of two that may have failed', [['npm run lint && npm test', 1], 'npm test'], 'warning check-failed'],
  ['a script that does not exist', [['npm run lint', 1, 'npm error Missing script: "lint"'], 'npm test']],
  [
    'a folder that does not exist',
    [['cd web && npm test', 1, 'bash: line 1: cd: web: No such file or directory'], 'npm test'],
  ],
  [
    'a runner that is not installed',
    [['npm test', 127, 'sh: 1: vitest: not found'], 'npm run lint'],
    'error check-failed',
  ],
  [
    'a coverage target that was missed',
    [['npx vitest run --coverage', 1, VITEST_PASSES], 'npx vitest run'],
    'error check-failed',
  ],
  [
    'a task that says it runs the tool',
    [
      ['npx tsc', 2],
      ['npm run build', 0, '> shop@1.0.0 build\n> tsc && vite build'],
    ],
  ],
  [
    'a linter that is not there, after the tests',
    ['npm test', ['ruff check .', 127, 'bash: ruff: command not found']],
  ],
  [
    'a test that lacks a program, and then one file',
    [['npm test', 1, '/bin/sh: 1: ffmpeg: not found'], 'npm test -- a.test.js'],
    'error check-failed',
  ],
  [
    'a runner that is not installed, and then one file',
    [['npm test', 127, 'sh: 1: vitest: not found'], 'node a.test.js'],
    'error check-failed',
  ],
  [
    'a pass while the work is stashed',
    [
      ['npm test', 1],
      ['git stash && npm test; git stash pop', 0, VITEST_PASSES],
    ],
    'error check-failed',
  ],
  ['a failure while the work is stashed', ['npm test', 'git stash', ['npm test', 1], 'git stash pop']],
  ['undoing the work after its check', ['npm test', 'git reset --hard'], 'warning no-check'],
  ['a patch after the check', ['npm test', 'git apply fix.patch'], 'warning no-check'],
  [
    'removing source with a name like a scratch file’s',
    ['npm test', 'rm src/template.ts'],
    'warning no-check',
  ],
  [
    'an edit in a source folder with a name like a scratch folder’s',
    ['npm test', 'touch src/temp/units.js'],
    'warning no-check',
  ],
  [
    'an edit of many files that fails on one',
    ['npm test', ['sed -i s/a/b/ src/*.js', 4]],
    'warning no-check',
  ],
  ['tidying up beside a secret', ['API_KEY=abcdef12 npm test && rm -rf dist/* .coverage htmlcov']],
  ['an unclear check', ['npm test | tail -1'], 'warning check-unclear'],
  ['an unclear test and a clean lint', ['npm test || true', 'npm run lint'], 'warning check-unclear'],
  ['an unclear check that is run again', ['npm test | tail -1', 'npm test']],
  ['an unclear look at a check that passed', ['npm test', 'npm test | grep total']],
  [
    'a pass, an edit and an unclear check',
    ['npm test', 'sed -i s/a/b/ src/a.js', 'npm test | tail -1'],
    'warning check-unclear',
  ],
  ['an edit before a check on one line', ['sed -i s/a/b/ src/a.js && npm test']],
  ['an edit after a check on one line', ['npm test && sed -i s/a/b/ src/a.js'], 'warning no-check'],
  [
    'an edit of files that are not named',
    ['npm test', 'git ls-files | xargs sed -i s/a/b/'],
    'warning no-check',
  ],
  ['an edit that failed', ['npm test', ['sed -i s/a/b/ missing.js', 2]]],
  ['a check’s own log', ['set -o pipefail; npm test 2>&1 | tee result.txt', 'npm test > result.txt']],
  [
    'tidying up',
    [
      'npm test',
      'rm -rf dist node_modules/.cache /tmp/a a.log',
      "find . -name '*.pyc' -delete",
      'npx prettier --write src/a.js',
      'git commit -am done',
    ],
  ],
])('%s', async (_name, steps, ...expected) => expect(await findingsAfter(...steps)).toEqual(expected));

const pytestFails = (path, more = '') =>
  `FAILED ${path}::test_total - assert 1 == 2\n${more}=== 1 failed, 9 passed in 0.31s ===`;
const PYTEST_FAILS = pytestFails('tests/unit/test_a.py');
const vitestFails = (more = '') =>
  ` FAIL  src/a.test.js > adds\n Test Files  1 failed | 2 passed (3)\n${VITEST_FAILS}${more}`;
const vitestPasses = (files) => ` Test Files  ${files} passed (${files})\n${VITEST_PASSES}`;

test.each([
  ['pytest', PYTEST_FAILS, 'pytest tests/', '10 passed in 0.30s'],
  ['pytest', PYTEST_FAILS, 'python -m pytest -q ./tests | tail -3', '11 passed, 1 warning in 0.30s'],
  ['pytest', PYTEST_FAILS, 'pytest tests/unit/test_a.py', '10 passed in 0.30s'],
  ['npm test', vitestFails(), 'npx vitest run src', vitestPasses(3)],
  [
    'npx jest',
    'FAIL src/a.test.js\nTest Suites: 1 failed, 1 passed, 2 total',
    'npx jest src',
    'Test Suites: 2 passed, 2 total',
  ],
])('%j that printed %j is made up for by %j, which ran as much', async (failed, before, later, after) => {
  expect(await findingsAfter([failed, 1, before], [later, 0, after])).toEqual([]);
});

test.each([
  ['pytest', PYTEST_FAILS, 'pytest tests/', '9 passed in 0.30s'],
  ['pytest', PYTEST_FAILS, 'pytest tests/', '9 passed, 1 skipped in 0.30s'],
  ['pytest', PYTEST_FAILS, 'pytest tests/ -k other', '10 passed in 0.30s'],
  ['pytest', PYTEST_FAILS, 'cd api && pytest tests/', '10 passed in 0.30s'],
  ['pytest', pytestFails('src/test_a.py'), 'pytest tests/', '10 passed in 0.30s'],
  ['pytest', pytestFails('tests2/test_a.py'), 'pytest tests1', '10 passed in 0.30s'],
  ['pytest', '1 failed, 9 passed in 0.31s', 'pytest tests/', '10 passed in 0.30s'],
  ['pytest', PYTEST_FAILS.replace('1 failed', '2 failed'), 'pytest tests/', '11 passed in 0.30s'],
  [
    'pytest -x',
    pytestFails('tests/test_a.py', '!!!! stopping after 1 failures !!!!\n'),
    'pytest tests/',
    '10 passed in 0.30s',
  ],
  ['make test', `3 passed in 0.10s\n${PYTEST_FAILS}`, 'pytest tests/', '13 passed in 0.30s'],
  ['npm test', vitestFails(), 'npm test -- src/a.test.js', vitestPasses(1)],
  ['npm test', vitestFails('\n     Errors  1 error'), 'npm test -- src', vitestPasses(3)],
])('%j that printed %j stands after %j', async (failed, before, later, after) => {
  expect(await findingsAfter([failed, 1, before], [later, 0, after])).toEqual(['error check-failed']);
});
