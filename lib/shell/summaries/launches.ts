/** The forms of commands that never started, and of task runners that report a failed step. */
import { follows, forms, not, precedes, type Form } from './form';

/** How a shell names itself before a complaint: `bash: line 1: `, `sh: 1: `, `./run.sh: line 3: `, `zsh:1: `. */
const SHELL = String.raw`(?:[^\s:]*sh(?:\.exe)?|\(eval\)):(?:\d+:)? (?:(?:eval: )?(?:line )?\d+: )?(?:exec: )?`;
const fromShell = (complaint: RegExp): RegExp => new RegExp(`^${SHELL}${complaint.source}`);

const NOT_STARTED = forms(
  {},
  {
    noTarget: [
      /^npm (?:error|ERR!) (?:[Mm]issing script: |To see a list of scripts, run:$| {2}npm run$)/,
      /^npm (?:error|ERR!) enoent .*no such file or directory, open '.*package\.json'$/,
      /^\s?\[?ERR_PNPM_(?:NO_SCRIPT|NO_IMPORTER_MANIFEST_FOUND|RECURSIVE_RUN_NO_SCRIPT)\b/,
      /^(?:error |\s?\[?ERR_PNPM_RECURSIVE_EXEC_FIRST_FAIL\]?\s+)?Command "[^"]+" not found(?:\.|$)/,
      /^(?:error|Usage Error:) Couldn't find a (?:package\.json file in|script named) /,
      /^error: Script not found "/,
      /^(?:g|mingw32-)?make: \*\*\* No (?:rule to make target [`'][^']*'\.|targets specified and no makefile found)/,
      /^error: (?:[Jj]ustfile does not contain recipe|No justfile found)/,
      /^task: (?:Task "[^"]+" does not exist|No Taskfile found)/,
      /^mise ERROR no task \S+ found/,
      /^ *(?:`->|╰─▶)? *[x×] Could not find task `/,
      /^ninja: error: (?:unknown target '|loading 'build\.ninja')/,
      /^error: could not find `Cargo\.toml` in /,
      /^ERROR: (?:file or directory )?not found: \S/,
      /^(?:Error: )?No test files found(?:, exiting with code 1|: ".*)?$/,
      /^(?:No tests found, exiting with code 1|Error: No tests found\.?|error: No test modules found)$/,
      /^ *✘ Couldn’t find any files to test/,
      /^(?:The following filters did not match any test files|Test filter ".*" had no matches)/,
      /^Could not find '(?:\/|[A-Z]:\\)[^']*'$/,
      /^\S*[pP]ython[\d.]*(?:\.exe)?: can't open file '/,
      /^ruby: No such file or directory -- /,
      /^Could not open input file: \S+$/,
      // A module that the script itself imports is followed by who asked for it.
      [/^Error: Cannot find module '(?:\/|[A-Z]:\\)[^']*'$/, not(precedes(/^Require stack:/))],
      /^ {2}requireStack: \[\]$/,
      fromShell(/cd: (?:.*: (?:No such file or directory|Not a directory)$|can't cd to )/),
      /^(?:zsh:|\(eval\):)?cd:(?:\d+:)? no such file or directory: /,
      /^(?:Set-Location|cd) ?: Cannot find path '/,
      [/^ *\| Cannot find path '/, follows(/^Set-Location:/m, 4)],
      fromShell(
        /(?:\.\/[^\s:/]+|[^\s:]+\.(?:sh|bash|py|[cm]?js|rb)): (?:No such file or directory|not found)$/,
      ),
      fromShell(/(?:cannot open \S+: No such file|no such file or directory: \S+$)/),
      /^The argument '.*' (?:is not recognized as the name of a script file|to the -File parameter does not exist)/,
    ],
    noProgram: [
      fromShell(/(?:[^\s:]+: (?:command )?not found$|command not found: \S+$)/),
      fromShell(/[^\s:]*bin\/[^\s:/]+: No such file or directory$/),
      /^(?:[^\s:]+: line \d+: )?[\w./-]+: command not found$/,
      /^(?:\/usr\/bin\/)?(?:env:|timeout: failed to run command) \S+: No such file or directory$/,
      /^g?make(?:\[\d+\])?: [\w-]+: (?:No such file or directory|Command not found)$/,
      /^\S*[pP]ython[\d.]*(?:\.exe)?: No module named \S+$/,
      /^'[^']+' is not recognized as an internal or external command/,
      /^(?:\S+ ?: | *\| )?The term '[^']+' is not recognized as /,
      /^npm (?:error|ERR!) could not determine executable to run$/,
      /^error: (?:no such command: `|Failed to spawn: `)/,
    ],
  },
);

const TASK_RUNNERS = forms(
  {},
  {
    fail: [
      /^(?:g|mingw32-)?make(?:\[\d+\])?: \*\*\* (?:\[.*\] Error \d+$|No rule to make target )/,
      /^npm (?:error|ERR!) (?:Lifecycle script `.*` failed|code ELIFECYCLE$|command (?:failed$|sh -c )|Test failed\.)/,
      /^\s?\[?ELIFECYCLE\]?\s+(?:Command|Test) failed/,
      /^\s?\[?ERR_PNPM_RECURSIVE_(?:RUN|EXEC)_FIRST_FAIL\b/,
      /^error Command failed with (?:exit code [1-9]|signal )/,
      /^error: script "[^"]+" exited with code [1-9]/,
      /^error: [Rr]ecipe `[^`]+` failed /,
      /^task: Failed to run task "/,
      /^(?:\[[^\s\]]+\]|mise) ERROR task failed$/,
      /^ ?ERROR +run failed: command +exited \(/,
      /^Failed: {4}\S+#\S/,
      /^ ?(?:> +)?NX +Running targets? .* failed$/,
    ],
  },
);

export const LAUNCHES: Form[] = [...NOT_STARTED, ...TASK_RUNNERS];
