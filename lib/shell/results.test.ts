import { execFileSync } from 'node:child_process';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { TeamScript } from '@/e2e/support/team-script';
import { readCommand } from './read';
import { outcomeOf } from './results';

const FAILS = ' Test Files  1 failed (1)\n      Tests  2 failed | 10 passed (12)';
const PASSES = ' Test Files  1 passed (1)\n      Tests  12 passed (12)';
const GO_OK = 'ok  \texample.com/cart\t0.01s';

async function resultOf(command, exitCode, output, shell?) {
  const team = new TeamScript();
  team.create();
  team.run('ada', command, exitCode, output, shell);
  return (await team.audit()).commands[0].result;
}

test.each([
  // The exit code is the check's own.
  ['npm test', 0, '', 'passed'],
  ['npm test', 0, FAILS, 'passed'],
  ['npm test', 1, PASSES, 'failed'],
  ['cd web && npm test 2>&1', 1, '', 'failed'],
  ['npm run lint && npm test && git status', 0, '', 'passed'],
  ['npm run lint && npm test', 1, '', 'failed'],
  ['npm test && echo fine', 1, '', 'failed'],
  ['set -o pipefail; npm test | tail -5', 0, '', 'passed'],
  ['set -euo pipefail\nnpm test | tee log\necho done', 1, '', 'failed'],
  ['bash -o pipefail -c "npm test | tail"', 0, '', 'passed'],
  ['set -e; npm run lint; npm test; echo done', 0, '', 'passed'],
  ['npm test || exit 1; echo done', 0, '', 'passed'],
  ['npm test || { echo no; exit 1; }', 1, '', 'failed'],
  ['npm test > log 2>&1; rc=$?; tail log; exit $rc', 0, '', 'passed'],
  ['npm test | tail; exit ${PIPESTATUS[0]}', 1, '', 'failed'],
  ['npm test; if [ $? -ne 0 ]; then exit 1; fi', 0, '', 'passed'],
  ['! npm test', 0, '', 'failed'],
  ['t() { npm test || exit 1; }; t; echo done', 0, '', 'passed'],
  ['t() { npm test || return 1; }; t; echo done', 0, '', 'unknown'],
  // It is not.
  ['npm test 2>&1 | tail -15', 0, 'some words', 'unknown'],
  ['npm test | tail', 0, '', 'unknown'],
  ['npm test || true', 0, '', 'unknown'],
  ['npm test; echo done', 0, 'done', 'unknown'],
  ['npm test; rc=$?; rc=0; exit $rc', 0, '', 'unknown'],
  [
    'npm test; for a in {a,b,c,d,e,f,g}{1,2,3,4,5,6,7}; do for b in {a,b,c,d,e,f,g}{1,2,3,4,5,6,7}; do ls; done; done',
    0,
    '',
    'unknown',
  ],
  ['npm test &', 0, '', 'unknown'],
  ['npm run lint; npm test', 0, '', 'unknown'],
  ['npm run lint | grep error', 1, '', 'unknown'],
  ['set -o pipefail; npm run lint | grep error', 1, '', 'unknown'],
  ['set -o pipefail; npm test | head -3', 141, '', 'unknown'],
  ['(set -o pipefail); npm test | tail', 0, '', 'unknown'],
  ['set -e; npm test && echo fine; echo done', 0, '', 'unknown'],
  ['npm test && git commit -m x', 1, '', 'unknown'],
  ['test -f package.json && npm test', 1, '', 'unknown'],
  ['if npm test; then echo yes; else echo no; fi', 0, '', 'unknown'],
  ['echo "$(npm test)"', 0, '', 'unknown'],
  ['for f in *.js; do node --check $f; done', 0, 'words', 'unknown'],
  ['find . -name "*.js" -exec node --check {} \\;', 0, 'words', 'unknown'],
  ['flake8 --exit-zero', 0, 'a.py:1: words', 'unknown'],
  // The output says.
  ['npm test 2>&1 | tail -15', 0, FAILS, 'failed'],
  ['npm test 2>&1 | tail -15', 0, PASSES, 'passed'],
  ['pytest -q || true', 0, '2 failed, 10 passed in 0.31s', 'failed'],
  ['npm test && git commit -m x', 1, PASSES, 'passed'],
  ['npm run lint && npm test | tail', 0, PASSES, 'passed'],
  ['npm run lint | tail; npm test | tail', 0, PASSES, 'unknown'],
  ['npm run build | tail', 0, PASSES, 'unknown'],
  ['pytest a | tail -1; pytest b | tail -1', 0, '3 passed in 0.10s\n4 passed in 0.20s', 'passed'],
  ['pytest a | tail -1; pytest b | tail -1', 0, '3 passed in 0.10s\nKilled', 'unknown'],
  ['npm test | tail; cd web && npm test | tail', 0, PASSES, 'unknown'],
  ['npm test | tail; cd web && npm test | tail', 0, `${PASSES}\n${PASSES}`, 'passed'],
  ['npm test | head', 0, `> test\n> vitest run && playwright test\n${PASSES}`, 'unknown'],
  ['make -i test', 0, 'words', 'unknown'],
  ['npm run verify | head', 0, PASSES, 'unknown'],
  [
    'cargo clippy 2>&1 | tail -3',
    0,
    '    Finished `dev` profile [unoptimized + debuginfo] target(s) in 0.05s',
    'passed',
  ],
  [
    'cargo test 2>&1 | head -1',
    0,
    '    Finished `test` profile [unoptimized + debuginfo] target(s) in 0.05s',
    'unknown',
  ],
  ['go test ./... | tail', 0, GO_OK, 'passed'],
  ['go test ./... | head -1', 0, GO_OK, 'unknown'],
  ['go test ./... | grep ok', 0, GO_OK, 'unknown'],
  ['go test ./... > /tmp/log 2>&1; tail /tmp/log', 0, GO_OK, 'passed'],
  ['npm test; echo "exit code: $?"', 0, 'words\nexit code: 0', 'passed'],
  ['npm test | tail; echo "rc=${PIPESTATUS[0]}"', 0, 'rc=1', 'failed'],
  ['npm test | tail; echo "EXIT=$?"', 0, 'EXIT=0', 'unknown'],
  ['npx tsc --noEmit; echo $?', 0, '0', 'passed'],
  ['npx tsc --noEmit; echo "tsc=$?"', 0, 'words\ntsc=2', 'failed'],
  ['npm test; echo "exit $?"', 0, 'exit 0\nexit 1', 'unknown'],
  ['npm test && echo PASS || echo FAIL', 0, 'PASS', 'passed'],
  ['npm test && echo PASS || echo FAIL', 0, 'FAIL', 'failed'],
  ['npm test | tail && echo PASS', 0, 'PASS', 'unknown'],
  ['npx tsc --noEmit | head; echo done', 0, 'done', 'passed'],
  ['npx tsc --noEmit | head; echo done', 0, 'words\ndone', 'unknown'],
  ['npx tsc --noEmit | head && npx vitest run | tail', 0, PASSES, 'passed'],
  ['npm run typecheck | tail', 0, '\n> shop@1.0.0 typecheck\n> tsc --noEmit\n', 'passed'],
  ['npm test | tail', 0, '\n> shop@1.0.0 test\n> vitest run\n', 'unknown'],
  ['npx tsc --noEmit 2>&1 | head -20', 0, '(no output)', 'passed'],
  ['npx tsc --noEmit | head -20', 0, 'a.ts(1,2): error TS2322: Type is wrong.', 'failed'],
  ['timeout 5 npx tsc --noEmit | head -20', 0, '(no output)', 'unknown'],
  ['npx tsc --noEmit | grep cart', 1, '(no output)', 'unknown'],
  ['npm test | tail', 0, 'words\n[timed out after 5ms]', 'failed'],
  ['npm test && npm run dev', 0, 'words\n[timed out after 5ms]', 'unknown'],
])('%j with exit code %i and output %j is %s', async (command, exitCode, output, result) => {
  expect(await resultOf(command, exitCode, output)).toBe(result);
});

test.each([
  ['Set-Location web; npm test', 0, '', 'passed'],
  ['cd web; npm test', 1, '', 'failed'],
  ['npm run lint && npm test', 0, '', 'passed'],
  ['npm test 2>&1 | Select-Object -Last 20', 0, '', 'unknown'],
  ['npm test 2>&1 | Select-String error', 1, '', 'unknown'],
  ['npm test 2>&1 | Select-Object -Last 20', 0, FAILS, 'failed'],
  ['npm test 2>&1 | Select-Object -Last 20; exit $LASTEXITCODE', 0, '', 'passed'],
  ['npm test; if ($LASTEXITCODE -ne 0) { exit 1 }; Write-Host done', 0, '', 'passed'],
  ['npm test; if (-not $?) { throw "no" }; Write-Host done', 0, '', 'passed'],
  ['npm test; if (Test-Path a) { exit 1 }', 0, '', 'unknown'],
  ['npm test | Out-Null; "exit: $LASTEXITCODE"', 0, 'exit: 1', 'failed'],
  ["node --check a.js; Write-Host 'parsed'", 0, 'words\nparsed', 'unknown'],
  ["node --check a.js; Write-Host 'parsed'", 0, '', 'unknown'],
  ['npm test; $LASTEXITCODE', 0, '1', 'failed'],
  ['npm test; "exit: $($LASTEXITCODE)"', 0, 'exit: 0', 'passed'],
  ['npm test 2>&1', 1, `npm : words\n + FullyQualifiedErrorId : NativeCommandError\n${PASSES}`, 'passed'],
  ['npm test 2>&1', 1, 'npm : words\n + FullyQualifiedErrorId : NativeCommandError', 'unknown'],
  ['Invoke-Pester', 0, '', 'unknown'],
  // PowerShell 7.6 on Linux exits so when the check fails.
  ['pytest || exit 1; Write-Host done', 0, '', 'unknown'],
  ['pytest || exit 1', 1, '', 'failed'],
  ['pytest || $(exit 1); Write-Host done', 1, '', 'failed'],
  ['pytest; exit $?', 0, '', 'failed'],
  ['pytest; $ok = $?; if (-not $ok) { exit 1 }', 1, '', 'failed'],
  ['pytest; $code = $LASTEXITCODE; git --version; exit $code', 1, '', 'failed'],
  ['pytest; cat a.txt; exit $LASTEXITCODE', 0, '', 'unknown'],
  ['pytest; docker-compose down; exit $LASTEXITCODE', 0, '', 'unknown'],
  ['pytest | tee log.txt; exit $LASTEXITCODE', 0, '', 'unknown'],
  ['& { pytest }', 0, '', 'unknown'],
  ['& { pytest } > log.txt', 0, '', 'unknown'],
  ['& { pytest }; exit $LASTEXITCODE', 1, '', 'failed'],
  ['function t { pytest }; t', 0, '', 'unknown'],
  ["try { pytest; if ($LASTEXITCODE) { throw 'no' } } catch { $a = 1 }", 0, '', 'unknown'],
  ['$out = pytest', 1, '', 'failed'],
  // And so when it passes.
  ['pytest || exit 1', 0, '', 'passed'],
  ['pytest; exit $?', 1, '', 'passed'],
  ['pytest; $ok = $?; if (-not $ok) { exit 1 }', 0, '', 'passed'],
  ['pytest | Tee-Object log.txt; exit $LASTEXITCODE', 0, '', 'passed'],
  ['& { pytest } 2>&1 | Out-Null; exit $LASTEXITCODE', 0, '', 'passed'],
  ['function t { pytest }; t; exit $LASTEXITCODE', 0, '', 'passed'],
  ['pytest *> $null', 0, '', 'passed'],
])('in PowerShell, %j with exit code %i and output %j is %s', async (command, exitCode, output, result) => {
  expect(await resultOf(command, exitCode, output, 'pwsh')).toBe(result);
});

test('in PowerShell, an `if` that runs no branch leaves the failure before it', () => {
  const { script } = readCommand('pytest a; if ($?) { pytest b }', 'pwsh');
  expect(outcomeOf(script, { exitCode: 1 }).checks.map(({ isSuspect }) => isSuspect)).toEqual([true, true]);
});

const VITEST_END = '\n   Start at  10:00:00\n   Duration  1.20s\n\n';
const TESTS = '      Tests  12 passed (12)';
const JEST_TESTS = 'Tests:       5 passed, 5 total';
const JEST = `Test Suites: 2 passed, 2 total\n${JEST_TESTS}`;
const PYTEST = '5 passed in 0.10s';
const DOTNET = 'Passed!  - Failed:     0, Passed:     5, Skipped:     0, Total:     5';
const cut = (end) => `${'words\n'.repeat(20)}${end}`;

test.each([
  ['npm test 2>&1 | grep Tests', TESTS],
  ['npm test 2>&1 | grep passed', PASSES],
  ['npx vitest run 2>&1 | grep -E "passed|failed"', PASSES],
  ['npx vitest run 2>&1 | grep "Test Files|Errors|Tests"', PASSES],
  ['npx vitest run 2>&1 | grep -vi error', PASSES],
  ['npx vitest run 2>&1 | grep -E "Test|$MORE"', PASSES],
  ['npx vitest run 2>&1 | grep -E "(.*)*!|Test|Errors"', PASSES],
  ['npx vitest run 2>&1 | grep -e passed - .env', PASSES],
  ['npx vitest run 2>&1 | grep -m2 -E "Test|Errors"', PASSES],
  ["npx vitest run 2>&1 | sed -n '/Test/p'", PASSES],
  ["npx vitest run 2>&1 | awk '/Test/'", PASSES],
  ['npx vitest run --coverage 2>&1 | grep -E "Test|Errors"', PASSES],
  ['npx vitest run 2>&1 | tail -4', TESTS + VITEST_END],
  ['npx vitest run 2>&1 | head -22', cut(PASSES)],
  ['npx vitest run 2>&1 | head -22 | grep -E "Test|Errors"', PASSES],
  ['npx jest 2>&1 | grep Tests:', JEST_TESTS],
  [
    'npx jest 2>&1 | tail -n 4',
    `${JEST_TESTS}\nSnapshots:   0 total\nTime:        1 s\nRan all test suites.`,
  ],
  ['npx jest > log 2>&1; grep Tests: log', JEST_TESTS],
  ['npx jest > log 2>&1; cat log | grep Tests:', JEST_TESTS],
  ['out=$(npx jest 2>&1); echo "$out" | grep passed', JEST],
  ['bash -c "npx jest 2>&1" | grep passed', JEST],
  ['node --test | grep -E "^# (pass|fail)"', '# pass 5\n# fail 0'],
  ['npx playwright test | tail -1', '  5 passed (3.0s)'],
  ['dotnet test | tail -20', cut(DOTNET)],
  ['npm test --workspaces 2>&1 | tail -20', cut(PASSES)],
  ['npm test 2>&1 | tail -20', cut(`${PASSES}\n${PASSES}`)],
  ['make -k test 2>&1 | tail -20', cut(PYTEST)],
  ['make test | grep passed', PYTEST],
  ['pytest | grep -o "[0-9]* passed.*"', PYTEST],
  ['pytest --cov | tail -1', PYTEST],
  ['npm test 2>&1 | Select-String passed', PASSES, 'pwsh'],
  ['npm test 2>&1 | Select-Object -Last 4', TESTS + VITEST_END, 'pwsh'],
])('%j can hide a failure beside %j', async (command, output, shell?) => {
  expect(await resultOf(command, 0, output, shell)).toBe('unknown');
});

test.each([
  ['npm test 2>&1 | tail -20', cut(PASSES + VITEST_END)],
  ['npm test 2>&1 | tail -5', PASSES + VITEST_END],
  ['npm test 2>&1 | head -50', cut(PASSES + VITEST_END)],
  ['npm test 2>&1 | grep -v Warning | tail -20', cut(PASSES)],
  ["npm test 2>&1 | sed 's/\\x1b\\[[0-9;]*m//g' | cut -c1-200 | tail", cut(PASSES)],
  ['npm test 2>&1 | grep -E "Test Files|Tests|Errors" | head', PASSES],
  ['npm test 2>&1 | grep -i "passed\\|fail\\|error"', PASSES],
  ['npm test 2>&1 | grep -A4 "Test Files"', PASSES + VITEST_END],
  ['npx jest 2>&1 | grep -E "^(Tests|Test Suites):"', JEST],
  ['npx jest 2>&1 | grep -e passed -e failed', JEST],
  ['npx jest > log 2>&1; grep -c x log; tail -20 log', cut(JEST)],
  ['npx playwright test | tail -5', cut('  5 passed (3.0s)')],
  ['dotnet test Shop.csproj | tail -20', cut(DOTNET)],
  ['npm test --workspaces 2>&1 | tail -50', cut(`${PASSES}\n${PASSES}`)],
  ['pnpm -r test 2>&1 | tail -20', cut(`${PASSES}\n${PASSES}`)],
  ['pytest | grep passed', PYTEST],
  ['pytest --cov | tail -5', cut(PYTEST)],
  ['make test | tail -1', PYTEST],
  ['mvn test | grep BUILD', '[INFO] BUILD SUCCESS'],
  ['go test ./... | tail -1', GO_OK],
  ['npm test 2>&1 | Select-String -Pattern "test files","error"', PASSES, 'pwsh'],
  ['npm test 2>&1 | Select-Object -Last 20', cut(PASSES), 'pwsh'],
])('%j hides no failure beside %j', async (command, output, shell?) => {
  expect(await resultOf(command, 0, output, shell)).toBe('passed');
});

const { line } = fc.letrec((tie) => {
  const joined = (form) => fc.tuple(tie('line'), tie('line'), tie('line')).map((parts) => form(...parts));
  const simple = fc.constantFrom(
    'pytest',
    'pytest',
    'pytest | tail',
    'other',
    'echo a',
    'true',
    'false',
    'exit 1',
    'exit $?',
    'rc=$?',
    'exit ${PIPESTATUS[0]}',
    '[ $? -eq 0 ]',
  );
  const forms = [
    (a, b) => `${a}; ${b}`,
    (a, b) => `${a} && ${b}`,
    (a, b) => `${a} || ${b}`,
    (a, b) => `{ ${a}; } | { cat; ${b}; }`,
    (a) => `( ${a} )`,
    (a) => `! { ${a}; }`,
    (a, b) => `{ { ${a}; } & wait; ${b}; }`,
    (a, b) => `if ${a}; then ${b}; fi`,
    (a, b, c) => `if ${a}; then ${b}; else ${c}; fi`,
    (a) => `out=$( ${a} )`,
    (a, b) => `{ ${a}; rc=$?; ${b}; exit $rc; }`,
  ];
  return { line: fc.oneof({ maxDepth: 3 }, simple, ...forms.map(joined)) };
});

test.skipIf(process.platform === 'win32' /* It needs bash. */)(
  'no check is said to have passed that bash failed or never ran',
  () => {
    const options = fc.constantFrom('', 'set -e; ', 'set -o pipefail; ', 'set -eo pipefail; ');
    const cases = fc.sample(fc.tuple(options, line, fc.array(fc.boolean(), { minLength: 9, maxLength: 9 })), {
      numRuns: 600,
      seed: 13,
    });
    const commands = cases.map(([start, text, fails]) => {
      let count = 0;
      return (
        start +
        text.replace(/pytest|other/g, (name) => `${name} n${count} ${fails[(count += 1) % 9] ? 1 : 0}`)
      );
    });
    const runs = commands.map((command) => `( ${command} ) >/dev/null 2>&1 </dev/null; echo "exit $?" >&3`);
    const printed = execFileSync('bash', {
      input: `exec 3>&1; trap '' PIPE; pytest() { echo "$1=$2" >&3; return $2; }; other() { return $2; }\n${runs.join('\n')}`,
      encoding: 'utf8',
    });

    const verdicts = [...printed.matchAll(/([^]*?)exit (\d+)\n/g)].flatMap(([, ran, exitCode], index) =>
      outcomeOf(readCommand(commands[index], 'bash').script, { exitCode: Number(exitCode) }).checks.map(
        ({ paths: [name], result }) => ({
          command: commands[index],
          result,
          didPass: ran.includes(`${name}=0`),
        }),
      ),
    );
    expect(verdicts.filter(({ result }) => result === 'passed').length).toBeGreaterThan(20);
    expect(verdicts.filter(({ result, didPass }) => result === 'passed' && !didPass)).toEqual([]);
  },
  60_000,
);
