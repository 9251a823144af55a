import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { CUES, findCue } from './cues';
import { FORMS, readSummaries } from './read';
import { COUNTS } from './scripts';

/** Each summary as `verdict tool kind`, with the words that it has. */
function read(output: string): string {
  return readSummaries(output)
    .map(({ passed, partial, notStarted, tool, kind }) =>
      [notStarted ?? (partial ? 'partial' : passed ? 'pass' : 'fail'), tool, kind].filter(Boolean).join(' '),
    )
    .join(', ');
}

/** Outputs, under what they must be read as. Each stands alone, as it would after `tail`, `head` or `grep`. */
const EXCERPTS: Record<string, string[]> = {
  'pass vitest test': [' Test Files  1 passed (1)', ' Test Files  1 passed (1)\n      Tests  2 passed (2)'],
  'partial vitest test': [
    '      Tests  1 passed | 1 skipped (2)',
    'Tests  12 passed (12)',
    '\x1b[2m      Tests \x1b[22m \x1b[1m\x1b[32m1 passed\x1b[39m\x1b[22m\x1b[90m (1)\x1b[39m',
    'stdout | a.test.ts > reports\n2 failed, 10 passed\n\nError: boom\n ✓ retries 3 failed uploads 4ms\n      Tests  1 passed (1)',
  ],
  'fail vitest test': [
    '      Tests  1 failed | 1 passed (2)',
    ' Test Files  1 failed (1)\n      Tests  no tests',
    '⎯⎯⎯⎯⎯⎯⎯ Failed Tests 1 ⎯⎯⎯⎯⎯⎯⎯',
    'Vitest caught 1 unhandled error during the test run.',
    ' FAIL  f.test.js > b',
    ' FAIL  s.test.js [ s.test.js ]',
    ' ❯ f.test.js (2 tests | 1 failed) 22ms',
    'ERROR: Coverage for lines (50%) does not meet global threshold (90%)',
    '41:      Tests  1 failed | 1 passed (2)',
  ],
  'fail vitest test, pass vitest test': [' Test Files  1 failed | 1 passed (2)\n      Tests  1 passed (1)'],
  'partial vitest test, fail vitest test': ['      Tests  1 passed (1)\n     Errors  1 error'],
  'pass jest test': ['Test Suites: 1 passed, 1 total\nTests:       1 passed, 1 total'],
  'partial jest test': ['Tests:       1 skipped, 1 passed, 2 total'],
  'fail jest test': [
    'Tests:       1 failed, 1 passed, 2 total',
    'Test Suites: 1 failed, 1 passed, 2 total',
    'FAIL ./f.test.js',
    '  ● Test suite failed to run',
    'Jest: "global" coverage threshold for lines (90%) not met: 50%',
  ],
  'partial mocha test': ['  ✔ retries 3 failed\n\n  1 passing (6ms)\n  1 pending', '12 passing'],
  'fail mocha test': ['  1 failing', ' Exception during run: Error: x'],
  'partial ava test': ['  ✔ a\n  ─\n\n  1 test passed'],
  'fail ava test': [
    '  ─\n\n  1 test failed',
    '  ✘ [fail]: b Test failed via `t.fail()`',
    '  1 uncaught exception',
  ],
  'pass node test': [
    '# fail 0',
    'not ok 2 - td # TODO\n# tests 2\n# suites 0\n# pass 1\n# fail 0\n# cancelled 0',
    'ℹ pass 1\nℹ fail 0\nℹ todo 1\n\n✖ failing tests:\n\n✖ td (1.424696ms) # TODO',
  ],
  'partial node test': ['# pass 12', 'ℹ pass 12'],
  'fail node test': [
    '# pass 1\n# fail 1',
    'ℹ fail 1',
    '# pass 0\n# fail 0\n# cancelled 1',
    '✖ b (3.308252ms)',
  ],
  'pass bun test': [' 1 pass\n 1 skip\n 0 fail\nRan 2 tests across 1 file. [78.00ms]'],
  'partial bun test': [' 12 pass'],
  'fail bun test': [' 1 pass\n 1 fail', '(fail) b [5.58ms]', ' 0 pass\n 0 fail\n 1 error'],
  'pass deno test': ['ok | 1 passed | 0 failed (15ms)'],
  'fail deno test': ['FAILED | 1 passed | 1 failed (22ms)', 'error: Test failed'],
  'partial playwright test': [
    '  1 skipped\n  1 passed (3.6s)',
    '  1) f.spec.js:1:84 › b ───\n  1 flaky\n    f.spec.js:1:84 › b ───\n  1 passed (2.7s)',
  ],
  'fail playwright test': [
    '  1 failed\n    f.spec.js:1:84 › b ───\n  1 passed (2.7s)',
    '  1) f.spec.js:1:84 › b ───',
    '  1 error was not a part of any test, see above for details',
  ],
  'pass cypress test': ['    ✔  All specs passed!      00:09     16     16      -      -      -'],
  'fail cypress test': ['    ✖  1 of 6 failed (17%)    00:09     16     15      1      -      -'],
  'pass karma test': [
    'TOTAL: 18 SUCCESS',
    'Firefox 128.0 (Linux x86_64): Executed 18 of 18 SUCCESS (0.2 secs / 0.1 secs)',
  ],
  'fail karma test': [
    'TOTAL: 1 FAILED, 17 SUCCESS',
    'Firefox 128.0 (Linux x86_64): Executed 4 of 18 (1 FAILED) (0 secs / 0.1 secs)',
  ],
  'pass pytest test': [
    '===== 1 passed, 1 xfailed in 0.09s =====',
    '12 passed in 0.3s',
    '3 passed, 2 warnings in 75.10s (0:01:15)',
  ],
  'fail pytest test': [
    '===== 1 failed, 1 passed in 0.14s =====',
    '1 error in 0.34s',
    '3 passed, 1 warning, 2 errors in 0.34s',
    'FAILED test_f.py::test_b - assert 1 == 2',
    'ERROR test_c.py',
    'test_f.py .F          [100%]',
    'test_f.py::test_b FAILED [ 50%]',
    '.F                    [ 50%]',
    '===== FAILURES =====',
    '!!!!! Interrupted: 1 error during collection !!!!!',
    "ImportError while loading conftest '/app/conftest.py'.",
    'FAIL Required test coverage of 90% not reached. Total coverage: 50.00%',
  ],
  'pass unittest test': ['Ran 1 test in 0.000s\n\nOK', 'Ran 3 tests in 0.001s\n\nOK (skipped=1)'],
  'fail unittest test': [
    'Ran 3 tests in 0.001s\n\nFAILED (failures=1, skipped=1)',
    'FAIL: test_b (ut.T.test_b)',
    'test_b (ut.T.test_b) ... FAIL',
  ],
  'pass tox test': ['  a: OK (1.39=setup[1.34]+cmd[0.05] seconds)\n  congratulations :) (1.51 seconds)'],
  'fail tox test': [
    '  b: FAIL code 1 (0.52=setup[0.46]+cmd[0.06] seconds)',
    '  evaluation failed :( (0.86 seconds)',
    'ERROR:   py39: commands failed',
  ],
  'partial go test': [
    'ok  \tex.com/m/a\t0.014s\n?   \tex.com/m/c\t[no test files]',
    '    a_test.go:3: error: dial failed\nok  \tex.com/m/a\t(cached)\tcoverage: 80.0% of statements',
  ],
  'fail go test': ['--- FAIL: TestB (0.00s)', 'FAIL\tex.com/m/b\t0.011s'],
  'partial go test, fail go test': ['ok  \tex.com/m/a\t0.014s\nFAIL'],
  'fail go build': [
    '# ex.com/m/c\nc/c.go:2:10: missing return',
    'vet: c/c.go:2:10: undefined: x',
    'FAIL\tex.com/m/c [build failed]',
  ],
  'fail go': ['c/c.go:3:22: fmt.Printf format %d has arg "s" of wrong type string'],
  'pass golangci-lint lint': ['0 issues.'],
  'fail golangci-lint lint': [
    'a.go:9:2: Error return value is not checked (errcheck)',
    '2 issues:\n* errcheck: 2',
  ],
  'partial cargo test': [
    '    Finished `test` profile [unoptimized] target(s) in 1.26s\ntest result: ok. 1 passed; 0 failed; 0 ignored\n\nrunning 0 tests',
  ],
  'pass cargo test': ['     Summary [   0.404s] 1 test run: 1 passed, 2477 skipped'],
  'fail cargo test': [
    'test result: FAILED. 0 passed; 1 failed; 0 ignored',
    'test tests::it_works ... FAILED',
    'error: test failed, to rerun pass `--lib`',
    '     Summary [1103.134s] 308 tests run: 305 passed (92 slow), 3 failed, 22 skipped',
    '        FAIL [   0.007s] demo::it test_fail',
  ],
  'pass cargo build': ['    Finished `dev` profile [unoptimized + debuginfo] target(s) in 0.02s'],
  'fail cargo build': [
    'error: could not compile `cr` (lib) due to 1 previous error',
    'error[E0425]: cannot find value `x` in this scope',
    'error: unneeded `return` statement\n  --> src/lib.rs:15:17',
  ],
  'pass mvn': ['[INFO] BUILD SUCCESS'],
  'fail mvn': [
    '[INFO] BUILD FAILURE',
    '[ERROR] [Help 1] http://cwiki.apache.org/confluence/display/MAVEN/MojoFailureException',
  ],
  'partial mvn test': ['Tests run: 1, Failures: 0, Errors: 0, Skipped: 0'],
  'fail mvn test': [
    'Tests run: 2, Failures: 1, Errors: 0, Skipped: 0',
    '[ERROR] Tests run: 2, Failures: 0, Errors: 1, Skipped: 0',
  ],
  'fail mvn build': ['[ERROR] /app/A.java:[3,9] cannot find symbol'],
  'pass gradle': ['> Task :a:test NO-SOURCE\n> Task :b:test\n\nBUILD SUCCESSFUL in 3s'],
  'fail gradle': ['BUILD FAILED in 3s', 'FAILURE: Build failed with an exception.', '> Task :test FAILED'],
  'fail gradle test': ['3 tests completed, 1 failed'],
  'pass dotnet test': [
    'Test summary: total: 16, failed: 0, succeeded: 16, skipped: 0',
    'Test run summary: Passed!',
  ],
  'partial dotnet test': [
    'Passed!  - Failed:     0, Passed:     5, Skipped:     0, Total:     5',
    'Test Run Successful.',
  ],
  'fail dotnet test': [
    'Failed!  - Failed:     1, Passed:     4, Skipped:     0, Total:     5',
    'Test Run Failed.',
    'Test summary: total: 11, failed: 11, succeeded: 0',
    'Test run summary: Failed!',
    '  Failed Demo.Tests.Adds [3 ms]',
  ],
  'pass dotnet build': ['Build succeeded.', 'Build succeeded with 2 warning(s) in 47.8s', '    0 Error(s)'],
  'fail dotnet build': [
    'Build FAILED.',
    '    2 Error(s)',
    'A.cs(3,9): error CS0103: The name does not exist',
  ],
  'pass swift build': ['Build complete! (1.20s)'],
  'pass xcodebuild test': ['** TEST SUCCEEDED **'],
  'fail xcodebuild test': ['** TEST FAILED **'],
  'pass xcodebuild build': ['** BUILD SUCCEEDED **'],
  'fail xcodebuild build': ['** BUILD FAILED **'],
  'pass rspec test': ['1 example, 0 failures', '3 examples, 0 failures, 1 pending'],
  'fail rspec test': [
    '2 examples, 1 failure',
    '0 examples, 0 failures, 1 error occurred outside of examples',
    'rspec ./spec/a_spec.rb:4 # x b',
  ],
  'pass rubocop lint': [
    '3 files inspected, no offenses detected',
    '1 file inspected, 2 offenses detected, 2 offenses corrected',
  ],
  'fail rubocop lint': ['1 file inspected, 2 offenses detected, 2 offenses autocorrectable'],
  'pass phpunit test': ['OK (5 tests, 22 assertions)', 'Tests: 8, Assertions: 11, Deprecations: 4.'],
  'fail phpunit test': ['FAILURES!', 'Tests: 8, Assertions: 11, Failures: 1.'],
  'pass phpstan types': [' [OK] No errors    '],
  'fail phpstan types': [' [ERROR] Found 3 errors    '],
  'pass mix test': ['1 doctest, 12 tests, 0 failures, 2 excluded'],
  'fail mix test': ['2 tests, 1 failure', '4 tests, 0 failures, 1 invalid'],
  'fail mix build': ['== Compilation error in file lib/a.ex =='],
  'pass ctest test': ['100% tests passed, 0 tests failed out of 1'],
  'fail ctest test': ['50% tests passed, 1 tests failed out of 2', 'Errors while running CTest'],
  'pass pester test': ['Tests Passed: 3, Failed: 0, Skipped: 0 NotRun: 0'],
  'fail pester test': ['Tests Passed: 0, Failed: 3, Skipped: 0 NotRun: 0'],
  'pass pester test, fail pester test': ['Tests Passed: 3, Failed: 0, Skipped: 0\nContainer failed: 1'],
  'fail ninja build': ['ninja: build stopped: subcommand failed.'],
  'fail build': [
    'x1.c:1:19: error: ‘x’ undeclared (first use in this function)',
    'Sources/A.swift:3:9: error: cannot find x in scope',
    'collect2: error: ld returned 1 exit status',
    '1 warning and 2 errors generated.',
    'compilation terminated.',
  ],
  'fail tsc types': [
    "t.ts(1,7): error TS2322: Type 'string' is not assignable to type 'number'.",
    `app/(shop)/page.tsx:1:7 - error TS2322: ${'long '.repeat(500)}`,
    "error TS5058: The specified path does not exist: 'x'.",
    'Found 1 error in t.ts:1',
    'Errors  Files\n     1  t.ts:1',
    'error TS6053: File not found.\n\nFound 1 error.',
  ],
  'fail deno types': ["TS2322 [ERROR]: Type 'string' is not assignable", 'error: Type checking failed.'],
  'fail deno lint': ['Found 1 problem\nChecked 1 file'],
  'pass svelte-check types': [
    'svelte-check found 0 errors and 2 warnings in 1 file',
    '1798 COMPLETED 1 FILES 0 ERRORS 0 WARNINGS',
  ],
  'fail svelte-check types': [
    'svelte-check found 1 error and 0 warnings in 1 file',
    '1798 COMPLETED 1 FILES 1 ERRORS 0 WARNINGS',
  ],
  'pass mypy types': ['Success: no issues found in 1 source file'],
  'fail mypy types': [
    'Found 1 error in 1 file (checked 1 source file)',
    'f.py:2: error: Incompatible types  [assignment]',
  ],
  'pass pyright types': ['0 errors, 3 warnings, 0 informations'],
  'fail pyright types': [
    '1 error, 0 warnings, 0 informations',
    '  /app/f.py:2:7 - error: Type is not assignable',
  ],
  'partial eslint lint': [
    '  1:1  warning  Unexpected var  no-var\n\n✖ 1 problem (0 errors, 1 warning)\n  0 errors and 1 warning potentially fixable with the `--fix` option.',
  ],
  'fail eslint lint': [
    '✖ 1 problem (1 error, 0 warnings)',
    "  1:1  error  Unexpected 'debugger' statement  no-debugger",
    '  1 error and 0 warnings potentially fixable with the `--fix` option.',
    'ESLint found too many warnings (maximum: 0).',
    'Oops! Something went wrong! :(',
  ],
  'partial biome lint': ['Checked 1 file in 7ms. No fixes applied.'],
  'partial biome lint, fail biome lint': ['Checked 1 file in 38ms. No fixes applied.\nFound 2 errors.'],
  'fail biome lint': ['  × Some errors were emitted while running checks.'],
  'pass oxlint lint': ['Found 0 warnings and 0 errors.'],
  'partial oxlint lint': ['Found 1 warning and 0 errors.'],
  'fail oxlint lint': ['Found 0 warnings and 1 error.', 'Exceeded maximum number of warnings. Found 2.'],
  'pass prettier lint': ['Checking formatting...\nAll matched files use Prettier code style!'],
  'fail prettier lint': [
    '[warn] Code style issues found in the above file. Run Prettier with --write to fix.',
    'Checking formatting...\n[warn] w.js',
    '[error] bad.js: SyntaxError: Unexpected token (1:3)',
    'Error occurred when checking code style in the above file.',
  ],
  'pass ruff lint': [
    'All checks passed!',
    'Found 1 error (1 fixed, 0 remaining).',
    '1 file already formatted',
  ],
  'fail ruff lint': [
    'Found 2 errors.\n[*] 2 fixable with `--fix`.',
    'Found 3 errors (1 fixed, 2 remaining).',
    'No fixes available (1 hidden fix can be enabled with the `--unsafe-fixes` option).',
    'I001 [*] Import block is un-sorted\n --> f.py:1:1',
    '1 file would be reformatted, 2 files already formatted',
    'Would reformat: f.py',
  ],
  'pass black lint': ['All done! ✨ 🍰 ✨\n1 file would be left unchanged.'],
  'fail black lint': [
    'would reformat f.py',
    'Oh no! 💥 💔 💥',
    '1 file would be reformatted, 2 files would be left unchanged.',
  ],
  'pass lint': ['Analyzing demo...\nNo issues found!', 'No issues found! (ran in 1.2s)'],
  'fail lint': [
    "f.py:1:1: F401 'os' imported but unused",
    "  error • Undefined name 'x' • lib/a.dart:3:9 • undefined_identifier",
    "  error - lib/a.dart:3:9 - Undefined name 'x'. - undefined_identifier",
    '3 issues found. (ran in 1.2s)',
  ],
  'pass vite build': ['✓ built in 225ms'],
  'fail vite build': ['✗ Build failed in 114ms', 'error during build:'],
  'pass next build': ['○  (Static)  prerendered as static content'],
  'partial next build, fail next build': [' ✓ Compiled successfully in 2.1s\nFailed to type check.'],
  'fail next build': [
    '> Build error occurred',
    'Error occurred prerendering page "/a".',
    'Next.js build worker exited with code: 1 and signal: null',
  ],
  'pass webpack build': [
    'webpack 5.114.4 compiled successfully in 388 ms',
    'webpack compiled with 2 warnings',
  ],
  'fail webpack build': ['webpack 5.114.4 compiled with 1 error in 368 ms', 'ERROR in ./bad.js 1:2'],
  'pass esbuild build': ['⚡ Done in 13ms'],
  'fail esbuild build': ['✘ [ERROR] Unexpected ";"', '        ╵   ^\n\n1 error'],
  'pass test': [
    '10 passed, 0 failed',
    'All tests passed',
    '✅ All 12 tests passed!',
    '=== Results: 10 passed, 0 failed ===',
    'Passed: 10, Failed: 0',
    '12/12 tests passed',
    '1 runs, 1 assertions, 0 failures, 0 errors, 0 skips',
    '00:02 +12 ~1: All tests passed!',
  ],
  'partial test': [
    '12 passed',
    '[  PASSED  ] 1 test.',
    '\t Executed 2 tests, with 0 failures (0 unexpected) in 0.046 seconds',
    '✔ Test run with 3 tests in 1 suite passed after 0.001 seconds.',
  ],
  'partial test, fail test': ['Passed: 10\nFailed: 2'],
  'fail test': [
    '2 failed, 10 passed',
    'Tests: 1 failed, 3 passed',
    '2 failed',
    '10 passed, 0 failed, 1 error',
    '10/12 passed',
    'Some tests failed.',
    'not ok 2 - b',
    ' FAIL  src/f.test.js',
    '   × b 16ms',
    '  ✕ b (3 ms)',
    '2 runs, 2 assertions, 1 failures, 0 errors, 0 skips',
    '2 runs, 2 assertions, 0 failures, 1 errors, 0 skips',
    '[  FAILED  ] A.F',
    ' 1 FAILED TEST',
    '\t Executed 2 tests, with 1 failure (0 unexpected) in 0.046 seconds',
    "Test Suite 'All tests' failed at 2025-04-18 08:36:47.383.",
    '✘ Test run with 3 tests failed after 0.001 seconds with 1 issue.',
    '00:21 +60 -2: Some tests failed.',
    '00:01 +3 -1: adds [E]',
    'Traceback (most recent call last):\n  File "as.py", line 1, in <module>\n    assert 1==2\nAssertionError\n',
    '    assert 1==2,"no"\nAssertionError: no\n[exit code: 1]',
    'AssertionError [ERR_ASSERTION]: 1 == 2\n    at main (as.js:1:19)\n\nNode.js v20.20.2',
    "  operator: '=='\n}\n\nNode.js v20.20.2\n",
  ],
  fail: [
    'make: *** [Makefile:2: test] Error 1',
    "make: *** No rule to make target 'x.c', needed by 'b'.  Stop.",
    'npm error Lifecycle script `test` failed with error:',
    'npm ERR! code ELIFECYCLE',
    '\u2009ELIFECYCLE\u2009 Test failed. See above for more details.',
    '\u2009ERR_PNPM_RECURSIVE_RUN_FIRST_FAIL\u2009 @x/a@ test: `exit 1`',
    'error Command failed with exit code 1.',
    'error: script "test" exited with code 1',
    'error: Recipe `test` failed on line 2 with exit code 1',
    'task: Failed to run task "test": exit status 1',
    '[test:ci] ERROR task failed',
    ' ERROR  run failed: command  exited (1)',
    'Failed:    @x/a#test',
    ' NX   Running target test for 25 projects failed',
    'Found 2 errors.',
  ],
  'no-target': [
    'npm error Missing script: "zz"',
    'npm error   npm run\nnpm error A complete log of this run can be found in: x.log',
    "npm error enoent Could not read package.json: Error: ENOENT: no such file or directory, open '/app/package.json'",
    '\u2009ERR_PNPM_NO_SCRIPT\u2009 Missing script: zz',
    '\u2009ERR_PNPM_RECURSIVE_EXEC_FIRST_FAIL\u2009 Command "zz" not found',
    'error Command "zz" not found.',
    'error Couldn\'t find a package.json file in "/app"',
    'error: Script not found "zz"',
    "make: *** No rule to make target 'test'.  Stop.",
    'make: *** No targets specified and no makefile found.  Stop.',
    'error: Justfile does not contain recipe `zz`',
    'task: Task "zz" does not exist',
    'mise ERROR no task zz found',
    '  `->   x Could not find task `zz` in project',
    "ninja: error: unknown target 'zz', did you mean 'x'?",
    'error: could not find `Cargo.toml` in `/app` or any parent directory',
    'no tests ran in 0.00s\nERROR: file or directory not found: test_zz.py',
    'No test files found, exiting with code 1',
    'Error: No test files found: "zz.js"',
    'No tests found, exiting with code 1',
    '  ✘ Couldn’t find any files to test',
    'The following filters did not match any test files:',
    "Could not find '/app/zz.js'",
    "python3: can't open file '/app/zz.py': [Errno 2] No such file or directory",
    'ruby: No such file or directory -- zz.rb (LoadError)',
    'Could not open input file: zz.php',
    "Error: Cannot find module '/app/zz.js'\n    at Module._resolveFilename (node:internal/modules/cjs/loader:1207:15)",
    '  requireStack: []\n}\n\nNode.js v20.20.2',
    'bash: line 1: cd: zz: No such file or directory',
    "sh: 1: cd: can't cd to zz",
    'zsh:cd:1: no such file or directory: zz',
    "Set-Location : Cannot find path 'C:\\zz' because it does not exist.",
    "Set-Location:\nLine |\n   2 |  cd zz\n     |  ~~~~~\n     | Cannot find path 'C:\\zz' because it does not exist.",
    'bash: line 1: ./zz.sh: No such file or directory',
    'sh: 0: cannot open zz.sh: No such file',
    "The argument 'zz.ps1' to the -File parameter does not exist.",
  ],
  'no-program': [
    'bash: line 1: zzz: command not found',
    'sh: 1: vitest: not found',
    'zsh:1: command not found: zzz',
    'vitest: command not found',
    'bash: line 1: .venv/bin/pytest: No such file or directory',
    'env: ‘zzz’: No such file or directory',
    'make: pytest: No such file or directory',
    '/usr/bin/python3: No module named pytest',
    "'zzz' is not recognized as an internal or external command,",
    "zzz : The term 'zzz' is not recognized as the name of a cmdlet",
    'npm error could not determine executable to run',
    'error: no such command: `nextest`',
  ],
};

const NOTHING_RAN = [
  '0 passed',
  '0 passed, 0 failed',
  '0 passed, 0 failed\nAll tests passed',
  ' Test Files  1 skipped (1)\n      Tests  1 skipped (1)',
  'Test Suites: 1 passed, 1 total\nTests:       1 todo, 1 total',
  'No test files found, exiting with code 0',
  '  0 passing (3ms)',
  '# tests 0\n# suites 0\n# pass 0\n# fail 0',
  'ℹ tests 0\nℹ fail 0',
  ' 0 pass\n 1 skip\n 0 fail',
  'ok | 0 passed | 0 failed (1ms)',
  '===== no tests ran in 0.01s =====',
  '2 deselected in 0.01s',
  'Ran 0 tests in 0.000s\n\nOK',
  'Ran 1 test in 0.000s\n\nOK (skipped=1)',
  '?   \tex.com/m/c\t[no test files]',
  'PASS\nok  \tex.com/m/a\t0.007s [no tests to run]',
  'ok  \tex.com/m/a\t0.007s\tcoverage: 0.0% of statements [no tests to run]',
  'running 0 tests\n\ntest result: ok. 0 passed; 0 failed; 0 ignored',
  '    Finished `release` profile [optimized] target(s) in 1s\n     Running unittests src/lib.rs',
  '[INFO] Tests are skipped.\n[INFO] BUILD SUCCESS',
  '> Task :test NO-SOURCE\n\nBUILD SUCCESSFUL in 1s',
  '\t Executed 0 tests, with 0 failures (0 unexpected) in 0.000 seconds\n** TEST SUCCEEDED **',
  '0 examples, 0 failures',
  '2 tests, 0 failures, 2 excluded',
  'Tests: 2, Assertions: 0, Skipped: 2.',
  'Tests Passed: 0, Failed: 0, Skipped: 0',
];

const UNFINISHED = [
  '!!!!! KeyboardInterrupt !!!!!\n3 passed in 9.10s',
  'Firefox 128.0 (Linux x86_64): Executed 4 of 18 SUCCESS (0 secs / 0.1 secs)',
  '    f.spec.js:1:84 › b ───\n  1 skipped\n  1 passed (2.7s)',
];

const NO_VERDICT = [
  '',
  'OK',
  '0 failed',
  '1 xfailed in 0.1s',
  ' ✓ retries 3 failed uploads 4ms',
  '  ✔ prints FAIL on error',
  'test_a.py::test_FAILED_upload PASSED [ 50%]',
  'test handles_FAILED ... ok',
  'Error: boom',
  'error: boom',
  'Error: user: not found',
  'ERROR    app:app.py:12 upload failed',
  '[worker] 3 failed',
  '[info] 2 failed, 10 passed',
  'Upload batch: 3 failed',
  'failed: 2',
  'make: [Makefile:6: i] Error 1 (ignored)',
  'x.c:1:19: warning: unused variable',
  'cat: zz: No such file or directory',
  'Checking formatting...\n[warn] w.js\n[warn] Code style issues fixed in the above file.',
  "Error: Cannot find module '/app/lib.js'\nRequire stack:\n- /app/a.js",
  "ModuleNotFoundError: No module named 'yaml'",
  '    assert ok\nAssertionError: expected\nrecovered',
  'TypeError: x is not a function\n\nNode.js v20.20.2',
  "src/a.test.ts:12:    expect(out).toBe('2 failed, 10 passed');",
  'docs/ci.md:12:      Tests  1 failed | 1 passed (2)',
  'docs/ci.md:Tests: 1 failed, 3 passed',
  'a.go:12:5:\treturn errors.New("failed")',
  "  console.log('All tests passed');",
  '+FAILED test_f.py::test_b',
  'a1b2c3d test: 2 failed, 10 passed',
  'commit a1b2c3d\nAuthor: A <a@example.com>\nDate:   Mon\n\n    Fix it\n    \n      Tests  1 failed (1)\n',
  'Yesterday 2 failed, 10 passed and the BUILD FAILED in CI.',
  'If you see command not found, install it.',
];

const cases = Object.entries(EXCERPTS).flatMap(([expected, outputs]) =>
  outputs.map((output) => [output, expected] as const),
);

describe('readSummaries', () => {
  it.each(cases)('reads %j', (output, expected) => {
    expect(read(output)).toBe(expected);
  });

  it.each([...NOTHING_RAN, ...UNFINISHED, ...NO_VERDICT])('reads nothing in %j', (output) => {
    expect(read(output)).toBe('');
  });

  it.each(['@x/a:test:unit: ', 'packages/a test: ', '[test] ', 'web-1  | ', '#12 3.456 '])(
    'reads the same behind %j, in colour and with CRLF',
    (prefix) => {
      // The others start with a prefix of their own, or with what reads as one.
      for (const [output, expected] of cases.filter(([output]) => !/^(?:\[test|zsh:cd)/.test(output))) {
        const dressed = output.split('\n').map((line) => `\x1b[36m${prefix}\x1b[0m${line}\r\n`);
        expect(read(dressed.join('')), output).toBe(expected);
      }
    },
  );

  it('gives equal summaries once, with only the fields that they have', () => {
    expect(readSummaries('2 failed\nnot ok 1 - a\n3 failed\nmake: *** [test] Error 1')).toStrictEqual([
      { passed: false, kind: 'test' },
      { passed: false },
    ]);
  });

  it.each([' ', '1', 'a:', '1 passed, ', '\x1b[', '\x1b]', 'a.py::', 'Found 1 error.\n', 'commit abcdef1\n'])(
    'gets through a megabyte of %j',
    (unit) => {
      const started = performance.now();
      readSummaries(`1 passed\n${unit.repeat(1e6 / unit.length)} failed`);
      // Quadratic work would take minutes.
      expect(performance.now() - started).toBeLessThan(15_000);
    },
  );
});

describe('the tables', () => {
  it('have an excerpt for every form', () => {
    const lines = cases.flatMap(([output]) => output.split('\n'));
    expect(
      FORMS.filter((form) => !lines.some((line) => form.line.test(line.trimEnd()))).map(({ line }) => line),
    ).toEqual([]);
  });

  it('have a cue in every line that a form can match', () => {
    // The generator knows no lookahead or word boundary, and a line of counts with no cue has no verdict.
    const uncued = FORMS.filter(({ line }) => line !== COUNTS).flatMap(({ line }) => {
      const plain = new RegExp(
        line.source.replace(/\(\?!(?:[^()]|\([^()]*\))*\)|\\b/g, '').replace(/\\s(?!\S*\])/g, ' '),
      );
      return (
        fc.sample(fc.stringMatching(plain), { numRuns: 60, seed: 1 }).find((text) => findCue(text) < 0) ?? []
      );
    });
    expect(uncued).toEqual([]);
  });

  it('hold only forms that can be joined, and cues that can be hashed', () => {
    expect(FORMS.filter(({ line }) => line.flags || !line.source.startsWith('^'))).toEqual([]);
    expect(CUES.filter((cue) => cue.length < 4)).toEqual([]);
  });
});
