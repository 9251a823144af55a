/** The forms of test runners outside JavaScript. */
import {
  alongWith,
  firstExceedsSecond,
  follows,
  forms,
  not,
  unlessEmpty,
  type Form,
  type Place,
} from './form';

/** unittest also prints `OK` after no test, and after skipping them all. */
function okAndNotAllSkipped(at: Place): boolean {
  const ok = /^OK(?: \((?:skipped=(\d+))?.*\))?$/.exec(at.after(1));
  return ok !== null && Number(at.match[1]) > Number(ok[1] ?? 0);
}

/** ExUnit's totals include the tests that it left out. */
function ranUnexcluded({ match: [line] }: Place): boolean {
  const sum = (counts: RegExp): number => (line.match(counts) ?? []).reduce((all, n) => all + Number(n), 0);
  return sum(/\d+(?= (?:doctest|propert|test|feature))/g) > sum(/(?<=, )\d+(?= (?:excluded|skipped))/g);
}

const jvmTestsRan = unlessEmpty(
  /^\[INFO\] (?:No tests to run|Tests are skipped)\.$|Tests run: 0,|^> Task \S*:test (?:NO-SOURCE|SKIPPED)$/,
  /Tests run: [1-9]|^> Task \S*[tT]est(?: UP-TO-DATE| FROM-CACHE)?$/,
);
const xcodeTestsRan = unlessEmpty(/^\s*Executed 0 tests/, /^\s*Executed [1-9]|Test run with [1-9]/);
const pythonTestsRan = unlessEmpty(/^(?:=+ )?no tests ran|^Ran 0 tests/, /[1-9]\d* passed|^Ran [1-9]/);

export const TESTS: Form[] = [
  forms(
    { tool: 'pytest', kind: 'test' },
    {
      fail: [
        /^(?:=+ )?(?:\d+ [a-z ]+, )*[1-9]\d* (?:failed|errors?)(?:, \d+ [a-z ]+)* in [\d.]+(?:s| seconds)(?: \([\d:]+\))?(?: =+)?$/,
        /^(?:FAILED|ERROR) [^\s:]+\.py(?:::\S| - |$)/,
        /^[^\s:]+\.py(?:::.* (?:FAILED|ERROR)| [.sxX]*[FE][.sxXFE]*) +\[(?:100| [ \d]\d)%\]$/,
        /^[.sxX]*[FE][.sxXFE]* +\[(?:100| [ \d]\d)%\]$/,
        /^={3,} (?:FAILURES|ERRORS) ={3,}$/,
        /^!+ Interrupted: \d+ errors? during collection !+$/,
        /^ImportError while loading conftest '/,
        /^FAIL Required test coverage of [\d.]+% not reached/,
      ],
      pass: [
        [
          /^(?:=+ )?[1-9]\d* passed(?:, \d+ (?:skipped|deselected|xfailed|xpassed|warnings?|rerun|subtests passed))* in [\d.]+(?:s| seconds)(?: \([\d:]+\))?(?: =+)?$/,
          not(alongWith(/^!+ (?:KeyboardInterrupt|_pytest\.outcomes\.Exit)/)),
        ],
      ],
    },
  ),
  forms(
    { tool: 'unittest', kind: 'test' },
    {
      fail: [
        /^FAILED \((?:failures|errors|.*unexpected successes)=\d/,
        /^(?:FAIL|ERROR): \w+ \(\w+\.[\w.]+\)/,
        /^\w+ \(\w+\.[\w.]+\) \.\.\. (?:FAIL|ERROR)$/,
      ],
      pass: [[/^Ran (\d+) tests? in [\d.]+s$/, okAndNotAllSkipped]],
    },
  ),
  forms(
    { tool: 'tox', kind: 'test' },
    {
      fail: [
        /^ {0,2}evaluation failed :\( /,
        /^ {0,2}[\w.-]+: FAIL code -?\d+ \(/,
        /^ERROR: +\S+: commands failed$/,
      ],
      pass: [[/^ {0,2}congratulations :\)(?: \(|$)/, pythonTestsRan]],
    },
  ),
  forms({ tool: 'go', kind: 'build' }, { fail: [/^FAIL\s+\S+ \[(?:build|setup) failed\]$/] }),
  forms(
    { tool: 'go', kind: 'test' },
    {
      fail: [/^ *--- FAIL: \S+ \([\d.]+s\)$/, /^FAIL(?:\s+\S+\s+[\d.]+s)?$/],
      partial: [/^ok {2}\s*\S+\s+(?:[\d.]+s|\(cached\))(?:\s+coverage: (?!.*no tests to run).*)?$/],
    },
  ),
  forms(
    { tool: 'cargo', kind: 'test' },
    {
      fail: [
        /^test result: FAILED\. \d+ passed; /,
        /^test \S.* \.\.\. FAILED$/,
        /^error: (?:(?:doc)?test failed, to rerun pass |\d+ targets? failed:$|test run failed$)/,
        /^ *Summary \[ *[\d.]+s\] [\d/]+ tests? run: .* [1-9]\d* (?:failed|timed out|exec failed)/,
        /^ *FAIL \[ *[\d.]+s\] \S/,
      ],
      pass: [/^ *Summary \[ *[\d.]+s\] \d+ tests? run: [1-9]\d* passed/],
      partial: [/^test result: ok\. [1-9]\d* passed; 0 failed/],
    },
  ),
  forms(
    { tool: 'mvn' },
    {
      fail: [/^(?:\[INFO\] )?BUILD FAILURE$/, /^\[ERROR\] (?:Failed to execute goal |(?:-> )?\[Help 1\])/],
      pass: [[/^(?:\[INFO\] )?BUILD SUCCESS$/, jvmTestsRan]],
    },
  ),
  forms(
    { tool: 'mvn', kind: 'test' },
    {
      fail: [
        [
          /^(?:\[[A-Z]+\] )?Tests run: \d+, Failures: (?:[1-9]|0, Errors: [1-9])/,
          // A test that passes when rerun is first printed as failed.
          not(alongWith(/Failures: 0, Errors: 0, Skipped: \d+, Flakes: /)),
        ],
      ],
      partial: [
        [/^(?:\[[A-Z]+\] )?Tests run: (\d+), Failures: 0, Errors: 0, Skipped: (\d+)/, firstExceedsSecond],
      ],
    },
  ),
  forms(
    { tool: 'gradle' },
    {
      fail: [
        /^BUILD FAILED in \d/,
        /^FAILURE: Build (?:failed with an exception|completed with \d)/,
        /^> Task \S+ FAILED$/,
      ],
      pass: [[/^BUILD SUCCESSFUL in \d/, jvmTestsRan]],
    },
  ),
  forms({ tool: 'gradle', kind: 'test' }, { fail: [/^\d+ tests? completed, [1-9]\d* failed/] }),
  forms(
    { tool: 'dotnet', kind: 'test' },
    {
      fail: [
        /^Failed! +- Failed: +\d/,
        /^Test Run (?:Failed|Aborted)\.$/,
        /^Test summary: total: \d+[,;] failed: [1-9]/,
        /^Test run summary: Failed!/,
        /^ {2}Failed \S.* \[(?:< )?\d+ m?s\]$/,
      ],
      pass: [/^Test summary: total: \d+[,;] failed: 0[,;] succeeded: [1-9]/, /^Test run summary: Passed!$/],
      // Printed once for each test project.
      partial: [/^Passed! +- Failed: +0, Passed: +[1-9]/, /^Test Run Successful\.$/],
    },
  ),
  forms(
    { tool: 'xcodebuild', kind: 'test' },
    {
      fail: [/^\*\* TEST (?:EXECUTE )?FAILED \*\*/],
      pass: [[/^\*\* TEST (?:EXECUTE )?SUCCEEDED \*\*/, xcodeTestsRan]],
    },
  ),
  forms(
    { tool: 'rspec', kind: 'test' },
    {
      fail: [
        /^\d+ examples?, (?:[1-9]\d* failures?(?:,|$)|0 failures, .*errors? occurred outside of examples$)/,
        /^rspec '?\S+\.rb(?::\d+|\[[\d:]+\])'? # /,
      ],
      pass: [[/^(\d+) examples?, 0 failures(?:, (\d+) pending)?$/, firstExceedsSecond]],
    },
  ),
  forms(
    { tool: 'phpunit', kind: 'test' },
    {
      fail: [/^(?:FAILURES|ERRORS)!$/, /^Tests: \d+, Assertions: \d+, (?:.*, )?(?:Errors|Failures): [1-9]/],
      pass: [
        /^OK \([1-9]\d* tests?, \d+ assertions?\)$/,
        [/^Tests: (\d+), Assertions: \d+(?:.*Skipped: (\d+))?/, firstExceedsSecond],
      ],
    },
  ),
  forms(
    { tool: 'mix', kind: 'test' },
    {
      fail: [
        /^(?:\d+ (?:doctests?|propert(?:y|ies)|tests?|features?), )+(?:[1-9]\d* failures?|0 failures(?:, \d+ excluded)?, [1-9]\d* invalid)(?:,? \(?\d+ (?:excluded|invalid|skipped)\)?)*$/,
      ],
      pass: [
        [
          /^(?:\d+ (?:doctests?|propert(?:y|ies)|tests?|features?), )+0 failures(?:,? \(?\d+ (?:excluded|skipped)\)?)*$/,
          ranUnexcluded,
        ],
      ],
    },
  ),
  forms(
    { tool: 'ctest', kind: 'test' },
    {
      fail: [
        /^\d+% tests passed, [1-9]\d* tests? failed out of /,
        /^(?:The following tests FAILED:|Errors while running CTest)$/,
      ],
      pass: [/^100% tests passed(?:, 0 tests failed)? out of [1-9]/],
    },
  ),
  forms(
    { tool: 'pester', kind: 'test' },
    {
      fail: [
        /^Tests Passed: \d+, Failed: [1-9]\d*, Skipped: /,
        [/^(?:Container|BeforeAll \\ AfterAll) failed: [1-9]/, follows(/^Tests Passed: /m, 20)],
      ],
      pass: [/^Tests Passed: [1-9]\d*, Failed: 0, Skipped: /],
    },
  ),

  // These are started under several names, so they name no tool.
  // minitest
  forms(
    { kind: 'test' },
    {
      fail: [/^\d+ (?:runs|tests), \d+ assertions, (?:[1-9]\d* failures, \d+|0 failures, [1-9]\d*) errors/],
      pass: [
        [/^(\d+) (?:runs|tests), \d+ assertions, 0 failures, 0 errors, (\d+) skips$/, firstExceedsSecond],
      ],
    },
  ),
  // GoogleTest
  forms(
    { kind: 'test' },
    {
      fail: [/^\[ {2}FAILED {2}\] \S/, /^ ?[1-9]\d* FAILED TESTS?$/],
      partial: [/^\[ {2}PASSED {2}\] [1-9]\d* tests?\.$/],
    },
  ),
  // XCTest and Swift Testing, which each give a count of their own in one run
  forms(
    { kind: 'test' },
    {
      fail: [
        /^\s*Executed \d+ tests?, with (?:\d+ tests? skipped and )?[1-9]\d* failures? \(/,
        /^Test (?:Suite|Case) '.*' failed (?:at |\()/,
        /^(?:\S{1,2} +)?Test run with \d+ tests? (?:in \d+ suites? )?failed after /,
      ],
      partial: [
        [/^\s*Executed (\d+) tests?, with (?:(\d+) tests? skipped and )?0 failures \(/, firstExceedsSecond],
        /^(?:\S{1,2} +)?Test run with [1-9]\d* tests? (?:in \d+ suites? )?passed after /,
      ],
    },
  ),
  // dart test and flutter test
  forms(
    { kind: 'test' },
    {
      fail: [/^\d+:\d\d \+\d+(?: ~\d+)? -(?:1: |\d+: Some tests failed)/],
      pass: [/^\d+:\d\d \+[1-9]\d*(?: ~\d+)?: All (?:other )?tests passed!$/],
    },
  ),
].flat();
