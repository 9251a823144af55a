/** The forms of JavaScript test runners. */
import { alongWith, follows, forms, not, precedes, type Form, type Place } from './form';

const FLAKY = /^ *\d+ flaky$/;
const noTestPassed = precedes(/^ *Tests:? {2,}(?!.*[1-9]\d* passed)/);
/** A file that cannot load is counted on the line above the tests, and nowhere else. */
const followsFiles = follows(/^ *Test (?:Files|Suites:) /);
const VITEST_TESTS = /^ *Tests {2}[1-9]\d* passed(?: \| \d+ [a-z ]+)* \(\d+\)$/;
const JEST_TESTS = /^Tests: {2,}(?:\d+ (?:skipped|todo), )*[1-9]\d* passed, \d+ total$/;
const playwrightFinished = alongWith(/^ *\d+ (?:passed \(|flaky$)/);

/** Playwright lists failed tests above its count of passes, so `tail` can keep the list and cut its heading. */
function followsCutList(at: Place): boolean {
  return /^ {4}\S.* › | did not run$/m.test(at.before(2)) && !at.has(FLAKY);
}

function ranThemAll({ match: [, ran, total, skipped = '0'] }: Place): boolean {
  return Number(ran) > 0 && Number(ran) + Number(skipped) >= Number(total);
}

export const JAVASCRIPT_TESTS: Form[] = [
  forms(
    { tool: 'vitest', kind: 'test' },
    {
      fail: [
        /^ *(?:Test Files|Tests|Type Errors) {2}[1-9]\d* failed(?: \| .*)?(?: \(\d+\))?$/,
        /^ *Errors {2}[1-9]\d* errors?$/,
        /^⎯+ (?:Failed (?:Tests|Suites) \d+|Unhandled Errors?|Startup Error) ⎯/,
        /^Vitest caught \d+ unhandled errors? during the test run/,
        /^ ?FAIL {2}.*\.[cm]?[jt]sx? (?:> |\[ )/,
        /^ ?❯ .* \(\d+ tests? \| [1-9]\d* failed/,
        /^ERROR: Coverage for \w+ \([\d.]+%\) does not meet /,
      ],
      pass: [
        [VITEST_TESTS, followsFiles],
        [/^ *Test Files {2}[1-9]\d* passed(?: \| \d+ [a-z ]+)* \(\d+\)$/, not(noTestPassed)],
      ],
      partial: [VITEST_TESTS],
    },
  ),
  forms(
    { tool: 'jest', kind: 'test' },
    {
      fail: [
        /^(?:Test Suites: |Tests: {2,})[1-9]\d* failed, .*\d total$/,
        /^FAIL (?:\S+ )?\S+\.(?:test|spec)\.[cm]?[jt]sx?(?: \([\d.]+ m?s\))?$/,
        /^ *● Test suite failed to run$/,
        /^Jest: .*(?:coverage threshold for .* not met|does not meet .*threshold)/,
      ],
      pass: [
        [JEST_TESTS, followsFiles],
        [/^Test Suites: (?:\d+ skipped, )?[1-9]\d* passed, (?:\d+ of )?\d+ total$/, not(noTestPassed)],
      ],
      partial: [JEST_TESTS],
    },
  ),
  forms(
    { tool: 'mocha', kind: 'test' },
    {
      fail: [/^ {0,2}[1-9]\d* failing$/, /^ ?Exception during run: /],
      partial: [/^ {0,2}[1-9]\d* passing(?: \(\d+m?[smh]\))?$/],
    },
  ),
  forms(
    { tool: 'ava', kind: 'test' },
    {
      fail: [
        /^ {0,2}✘ \[fail\]: /,
        [/^ {2}[1-9]\d* tests? failed$/, follows(/^ *─$/m, 2)],
        /^ {2}[1-9]\d* (?:hooks? failed|uncaught exceptions?|unhandled rejections?|tests? remained pending .*)$/,
      ],
      partial: [[/^ {2}[1-9]\d* tests? passed$/, follows(/^ *─$/)]],
    },
  ),
  forms(
    { tool: 'node', kind: 'test' },
    {
      // A test that times out is counted as cancelled, beside `fail 0`.
      fail: [/^[#ℹ] (?:fail|cancelled) [1-9]\d*$/, /^ *✖ .* \([\d.]+ms\)$/],
      pass: [[/^[#ℹ] fail 0$/, not(follows(/^[#ℹ] (?:tests|pass) 0$/m, 3))]],
      partial: [[/^[#ℹ] pass [1-9]\d*$/, not(precedes(/^[#ℹ] fail /))]],
    },
  ),
  forms(
    { tool: 'bun', kind: 'test' },
    {
      fail: [/^ ?[1-9]\d* fail$/, /^\(fail\) \S/, [/^ ?[1-9]\d* errors?$/, follows(/^ ?\d+ fail$/)]],
      pass: [[/^ ?0 fail$/, (at) => !/^ ?0 pass$/m.test(at.before(4)) && !/^Ran 0 /m.test(at.after(2))]],
      partial: [[/^ ?[1-9]\d* pass$/, not(precedes(/^ ?\d+ fail$/m, 4))]],
    },
  ),
  forms(
    { tool: 'deno', kind: 'test' },
    {
      fail: [/^FAILED \| \d+ passed.* \| \d+ failed/, /^error: Test failed$/],
      pass: [/^ok \| [1-9]\d* passed(?: \(\d+ steps?\))? \| 0 failed/],
    },
  ),
  forms(
    { tool: 'playwright', kind: 'test' },
    {
      fail: [
        [/^ {0,2}[1-9]\d* (?:failed|interrupted)$/, precedes(/ › |^ {2}\d+ passed \(/)],
        /^ {0,2}\d+ errors? (?:was|were) not a part of any test/,
        // A test that passes on a retry is printed in the same way, so the counts decide when they are there.
        [/^ {0,2}\d+\) .*:\d+:\d+ › /, not(playwrightFinished)],
      ],
      partial: [[/^ {0,2}[1-9]\d* passed \([\d.]+(?:ms|[smh])\)$/, not(followsCutList)]],
    },
  ),
  forms(
    { tool: 'cypress', kind: 'test' },
    {
      fail: [/^ *[✖×] +[1-9]\d* of \d+ failed \(\d+%\)/],
      pass: [/^ *[✔√] +All specs passed! +\S+ +\d+ +[1-9]/],
    },
  ),
  forms(
    { tool: 'karma', kind: 'test' },
    {
      fail: [
        /^TOTAL: [1-9]\d* FAILED, \d+ SUCCESS$/,
        /^\w[^:]*\): Executed \d+ of \d+ .*(?:\d FAILED\)|ERROR)/,
      ],
      pass: [
        /^TOTAL: [1-9]\d* SUCCESS$/,
        // The line is redrawn after every test, and says SUCCESS until one fails.
        [/^\w[^:]*\): Executed (\d+) of (\d+) (?:\(skipped (\d+)\) )?SUCCESS/, ranThemAll],
      ],
    },
  ),
  forms(
    { kind: 'test' },
    {
      fail: [
        /^ *not ok \d+ (?!.*# (?:TODO|SKIP|todo|skip))/,
        /^ ?FAIL {2}.*\.(?:test|spec)\.[cm]?[jt]sx?(?: |$)/,
        /^ *[×✕] .* (?:\d+ms|\(\d+ ms\))$/,
      ],
    },
  ),
].flat();
