/** The forms of type checkers, linters and format checkers. */
import { alongWith, firstExceedsSecond, follows, forms, not, type Form } from './form';

/** tsc, ruff and biome all print this line. */
const FOUND_ERRORS = /^Found [1-9]\d* errors?\.$/;
const PRETTIER_WROTE = /^\[warn\] Code style issues fixed in /;

export const STATIC_CHECKS: Form[] = [
  forms(
    { tool: 'tsc', kind: 'types' },
    {
      fail: [
        /^(?:[A-Za-z]:)?[^\s:]+(?:\(\d+,\d+\):|:\d+:\d+ -) error TS\d+: /,
        /^error TS\d+: /,
        /^Found [1-9]\d* errors? in (?:\d+ files\.|the same file, starting at: .*|\S+:\d+)$/,
        /^Errors {2}Files$/,
        [FOUND_ERRORS, alongWith(/error TS\d+: /)],
      ],
    },
  ),
  forms(
    { tool: 'deno', kind: 'types' },
    { fail: [/^TS\d+ \[ERROR\]: /, /^error: (?:Type checking failed|TS\d+ \[ERROR\])/] },
  ),
  forms(
    { tool: 'svelte-check', kind: 'types' },
    {
      fail: [/^svelte-check found [1-9]\d* errors?/, /^\d+ COMPLETED \d+ FILES [1-9]\d* ERRORS /],
      pass: [/^svelte-check found 0 errors/, /^\d+ COMPLETED [1-9]\d* FILES 0 ERRORS /],
    },
  ),
  forms(
    { tool: 'mypy', kind: 'types' },
    {
      fail: [
        /^Found [1-9]\d* errors? in \d+ files? \((?:checked|errors prevented) /,
        /^[^\s:]+\.pyi?:\d+(?::\d+)?: error: /,
      ],
      pass: [/^Success: no issues found in [1-9]\d* source files?$/],
    },
  ),
  forms(
    { tool: 'pyright', kind: 'types' },
    {
      fail: [
        /^[1-9]\d* errors?, \d+ warnings?, \d+ (?:informations?|notes?)$/,
        /^ *\S+\.pyi?:\d+:\d+ - error: /,
      ],
      pass: [/^0 errors, \d+ warnings?, \d+ (?:informations?|notes?)$/],
    },
  ),
  forms(
    { tool: 'phpstan', kind: 'types' },
    { fail: [/^ ?\[ERROR\] Found [1-9]\d* errors?$/], pass: [/^ ?\[OK\] No errors$/] },
  ),
  forms(
    { tool: 'eslint', kind: 'lint' },
    {
      fail: [
        /^✖ \d+ problems? \([1-9]\d* errors?, \d+ warnings?\)$/,
        /^ *\d+:\d+ {2,}error {2,}\S/,
        /^ *[1-9]\d* errors? and \d+ warnings? potentially fixable with /,
        /^ESLint found too many warnings /,
        /^Oops! Something went wrong! :\($/,
      ],
      // With `--max-warnings`, the failure stands on a later line.
      partial: [/^✖ \d+ problems? \(0 errors, \d+ warnings?\)$/],
    },
  ),
  forms(
    { tool: 'biome', kind: 'lint' },
    {
      fail: [
        [FOUND_ERRORS, follows(/^Checked \d+ files? in /)],
        /^ *[×✖] Some (?:errors|warnings) were emitted while /,
      ],
      partial: [/^Checked [1-9]\d* files? in \S+\. (?:No fixes (?:applied|needed)|Fixed \d+ files?)\.$/],
    },
  ),
  forms(
    { tool: 'oxlint', kind: 'lint' },
    {
      fail: [/^Found \d+ warnings? and [1-9]\d* errors?\.$/, /^Exceeded maximum number of warnings\. Found /],
      pass: [/^Found 0 warnings and 0 errors\.$/],
      partial: [/^Found \d+ warnings? and 0 errors\.$/],
    },
  ),
  forms(
    { tool: 'deno', kind: 'lint' },
    { fail: [[/^Checked \d+ files?$/, follows(/^Found [1-9]\d* problems?/)]] },
  ),
  forms(
    { tool: 'prettier', kind: 'lint' },
    {
      fail: [
        /^\[warn\] Code style issues found in /,
        /^Error occurred when checking code style in /,
        /^\[error\] (?:\S+: SyntaxError: |No files matching the pattern were found)/,
        [
          /^Checking formatting\.\.\.$/,
          (at) => /^\[warn\] \S+$/.test(at.after(1)) && !at.has(PRETTIER_WROTE),
        ],
      ],
      pass: [/^All matched files use Prettier code style!$/],
    },
  ),
  forms(
    { tool: 'ruff', kind: 'lint' },
    {
      fail: [
        [
          FOUND_ERRORS,
          alongWith(/^ *--> \S+\.(?:pyi?|ipynb):|\.pyi?:\d+:\d+: [A-Z]+\d|^\[\*\] \d|^No fixes available/),
        ],
        /^Found \d+ errors? \(\d+ fixed, [1-9]\d* remaining\)\.$/,
        /^\[\*\] [1-9]\d* fixable with /,
        /^No fixes available \(\d+ hidden fix/,
        [/^ *--> \S+\.pyi?:\d+:\d+$/, follows(/^[A-Z]+\d{3,4} /)],
        /^[1-9]\d* files? would be reformatted(?:, \d+ files? already formatted)?$/,
        /^Would reformat: \S+$/,
      ],
      pass: [
        [/^All checks passed!$/, not(follows(/^warning: No Python files found/))],
        /^Found \d+ errors? \(\d+ fixed, 0 remaining\)\.$/,
        /^[1-9]\d* files? already formatted$/,
      ],
    },
  ),
  forms(
    { tool: 'black', kind: 'lint' },
    {
      fail: [
        /^Oh no! 💥/,
        /^would reformat \S+$/,
        /^(?:\d+ files? would .*, )?[1-9]\d* files? would (?:be reformatted|fail to reformat)[.,]/,
      ],
      pass: [/^[1-9]\d* files? would be left unchanged\.$/],
    },
  ),
  forms(
    { tool: 'golangci-lint', kind: 'lint' },
    {
      fail: [
        /^[^\s:]+\.go:\d+:\d+: .* \([a-z][a-z\d]{2,}\)$/,
        [/^[1-9]\d* issues:$/, alongWith(/^\* \w+: \d+$/)],
      ],
      pass: [/^0 issues\.$/],
    },
  ),
  forms(
    { tool: 'rubocop', kind: 'lint' },
    {
      fail: [
        [
          /^\d+ files? inspected, (\d+) offenses? detected(?:, (\d+) offenses? corrected)?/,
          firstExceedsSecond,
        ],
      ],
      pass: [/^[1-9]\d* files? inspected, (?:no|\d+) offenses? detected/],
    },
  ),
  // flake8 and ruff's concise format
  forms({ kind: 'lint' }, { fail: [/^[^\s:]+\.pyi?:\d+:\d+: [A-Z]{1,5}\d{3,4} /] }),
  // dart analyze and flutter analyze. Only flutter fails on mere hints.
  forms(
    { kind: 'lint' },
    {
      fail: [/^ *(?:error|warning) [-•] .*\.dart:\d+:\d+ [-•] /, /^[1-9]\d* issues? found\. \(ran in /],
      pass: [
        [
          /^No issues found!(?: \(ran in [\d.]+s\))?$/,
          (at) => at.match[0].endsWith(')') || /^Analyzing /.test(at.before(1)),
        ],
      ],
    },
  ),
  forms({}, { fail: [FOUND_ERRORS] }),
].flat();
