/** The forms of test scripts that use no runner: a line of counts, or an uncaught assertion. */
import { alongWith, follows, forms, type Form, type Guard, type Place } from './form';

/** Forms take no flags, so each usual casing is spelled out. */
function cased(words: string): string {
  const casings = words
    .split('|')
    .flatMap((word) => [word, word[0]!.toUpperCase() + word.slice(1), word.toUpperCase()]);
  return `(?:${casings.join('|')})`;
}

const TESTS = cased('tests|test');
const PASSED = cased('passed');
const OUTCOME = cased('passed|failed|failures|failure|errors|error|skipped|pending|todo|total');
const COUNT = String.raw`(?:\d+(?:/\d+)? (?:${TESTS} )?${OUTCOME}|\d+ ${TESTS}|(?:${TESTS} )?${OUTCOME}[:=] *\d+)`;
const LABEL = `(?:${TESTS} )?${cased('tests|results|result|summary|total')}: +`;

/** Indented further, the line would be quoted: in a commit message, or in a log that a runner captured. */
function alone(text: string): RegExp {
  const ornament = '(?:={2,}|-{3,}|[✓✔✅✗✘✖❌]|🎉)';
  const remark = String.raw`(?: \(\d[\w ./]*\)| in [\d.]+ ?m?s|,? (?:out )?of \d+(?: tests| total)?)`;
  return new RegExp(`^ {0,2}(?:${ornament} +)?${text}${remark}?[.!]?(?: ${ornament})?$`);
}

export const COUNTS = alone(`(?:${LABEL})?${COUNT}(?:(?:[,;]| [|/])? +${COUNT}){0,6}`);
const ALL_PASSED = alone(String.raw`${cased('all')} (?:[1-9]\d* )?${TESTS} ${PASSED}`);

/** Reads the count of an outcome, written `Failed: 2` or `2 failed`. */
function counter(outcome: string): (line: string) => number | undefined {
  const labelled = new RegExp(String.raw`\b(?:${outcome})[:=] *(\d+)`, 'i');
  const leading = new RegExp(String.raw`\b(\d+)(?:/\d+)? (?:tests? )?(?:${outcome})\b`, 'i');
  return (line) => {
    const found = labelled.exec(line) ?? leading.exec(line);
    return found ? Number(found[1]) : undefined;
  };
}

const passes = counter('passed');
const failures = counter('failed|failures?');
const errors = counter('errors?');
const skips = counter('skipped');

function readCounts(at: Place): 'fail' | 'pass' | 'partial' | undefined {
  const [line] = at.match;
  const passed = passes(line);
  const failed = failures(line);
  if (passed === undefined) {
    // `failed: 2` alone could be any program's statistics.
    const isOfTests = /\d (?:tests? )?failed|tests/i.test(line) || /passed/i.test(at.before(2) + at.after(2));
    return failed && isOfTests ? 'fail' : undefined;
  }
  if (failed || errors(line)) return 'fail';
  const outOf = /\d\/(\d+) (?:tests? )?passed/i.exec(line)?.[1];
  if (passed + (skips(line) ?? 0) < Number(outOf)) return 'fail';
  if (passed === 0) return undefined;
  return failed === 0 || outOf ? 'pass' : 'partial';
}

const isLogged = follows(/^(?:std(?:out|err) \| | *console\.(?:log|error|warn|info)$)/);
const saysNoneRan = alongWith(
  /^\W*(?:(?:Ran|Running|running) 0 tests|0 (?:tests )?passed|[Nn]o tests (?:ran|found))/,
);

/** These forms are loose, so they are not believed in what the code under test logs, as in `[worker] 3 failed`. */
function ownLine(guard: Guard): Guard {
  return (at) =>
    /^$|^\[?#?\d|\| $|test|spec|e2e|unit|check|\bci\b/.test(at.prefix) && !isLogged(at) && guard(at);
}

const isCounted = (verdict: ReturnType<typeof readCounts>): Guard =>
  ownLine((at) => readCounts(at) === verdict);

/** Playwright's and pytest's own forms had a reason not to believe such a line. */
const RUNNERS_COUNT = /^ {2}\d+ passed \(|^(?:=+ )?\d+ passed.* in [\d.]+s/;

/** An assertion that is logged and survived has output after it. dsh adds the exit code on a line of its own. */
const isLast: Guard = (at) => /^(?:\[exit code: \d+\])?$/.test(at.after(2));
const endsInNodeAssertion = follows(/^ {2}(?:code: 'ERR_ASSERTION',|operator: '[\w=!]+',?)$/m, 4);
const startsWithNodeAssertion = alongWith(/^AssertionError(?: \[ERR_ASSERTION\])?: /);

export const SCRIPTS: Form[] = forms(
  { kind: 'test' },
  {
    fail: [
      [COUNTS, isCounted('fail')],
      [alone(`${cased('some')} ${TESTS} ${cased('failed')}`), ownLine(() => true)],
      [/^AssertionError(?:$|: )/, (at) => isLast(at) && /^(?: {2}|$)/.test(at.before(1))],
      [
        /^Node\.js v\d+\.\d+\.\d+$/,
        (at) => isLast(at) && (endsInNodeAssertion(at) || startsWithNodeAssertion(at)),
      ],
    ],
    pass: [
      [COUNTS, isCounted('pass')],
      [ALL_PASSED, ownLine((at) => !saysNoneRan(at))],
    ],
    partial: [[COUNTS, (at) => isCounted('partial')(at) && !RUNNERS_COUNT.test(at.match[0])]],
  },
);
