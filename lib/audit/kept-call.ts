/** A call as a ledger keeps it: with what a command did in place of its script and output, which are ten times the size. */
import { pick, unique } from 'remeda';
import type { LoggedCall } from '@/lib/session/calls';
import { commandEffects, pathsWritten, type CommandCall } from '@/lib/session/effects';
import type { ToolCall } from '@/lib/session/events';
import type { GitEffect, Step } from '@/lib/shell/model';
import { printsMoreThan } from '@/lib/shell/other-output';
import type { CheckResult, CheckRun } from '@/lib/shell/results';
import { anyOf, plain, programName } from '@/lib/shell/words';

export interface KeptCommand extends Omit<CommandCall, 'script'> {
  /** Where it leaves a shell that lasts. */
  endFolder?: string;
  /** Some of it could not be read, though the shell could. */
  isUnread?: true;
  exitCode?: number | null;
  result?: CheckResult;
  checks?: CheckRun[];
  /** Beside its checks it prints something else, such as a file. */
  printsMore?: true;
  /** Those that may have run, and that change files or use git. */
  steps?: (Pick<Step, 'edits' | 'unlisted' | 'git'> & { index: number; gitWords?: string })[];
  /** Its programs that may write files which it does not name. */
  mayWrite?: string[];
  /** It runs only programs that write no file but those in its `steps`. */
  namesAllWrites?: true;
  worktrees?: Extract<GitEffect, { kind: 'worktree' }>[];
}

const RESULT_FIELDS = [
  'seq',
  'time',
  'failed',
  'code',
  'unsurePaths',
  'decision',
  'taskId',
  'jobId',
  'worktree',
] as const;

export interface KeptCall extends Omit<
  LoggedCall,
  'callId' | 'about' | 'shape' | 'call' | 'result' | 'laterSummaries'
> {
  call: Exclude<ToolCall, CommandCall> | KeptCommand;
  result?: Pick<NonNullable<LoggedCall['result']>, (typeof RESULT_FIELDS)[number]>;
  /** The absolute paths that a write tool wrote. Missing if neither it nor its result names any. */
  written?: string[];
}

/** Each of `ownChecks` is the first words of one more check. */
export function keepCall(logged: LoggedCall, ownChecks: string[][]): KeptCall {
  const { seq, time, tool, call, root, result, job, abandonedAt, heldSeq } = logged;
  const namesPaths = call.type === 'write' && (result?.paths ?? call.path) !== undefined;
  const kept: KeptCall = {
    seq,
    time,
    tool,
    cwd: '',
    root,
    job,
    abandonedAt,
    heldSeq,
    call: call.type === 'command' ? keepCommand(logged, call, ownChecks) : call,
    result: result && pick(result, RESULT_FIELDS),
    written: namesPaths ? pathsWritten(logged) : undefined,
  };
  // Parsed JSON has no spare room in its arrays, and no fields for what is missing. All calls share one `cwd`.
  return Object.assign(JSON.parse(JSON.stringify(kept)) as KeptCall, { cwd: logged.cwd });
}

function keepCommand(logged: LoggedCall, call: CommandCall, ownChecks: string[][]): KeptCommand {
  const { command, withoutDocuments, background, workdir, script } = call;
  const { exitCode, result, checks, steps } = commandEffects(logged, call, ownChecks);
  const isOwnCheck = (step: (typeof steps)[number]): boolean =>
    step.checks.length === 0 && checks.some((check) => check.step === step.index);
  const ifAny = <T>(items: T[]): T[] | undefined => (items.length > 0 ? items : undefined);
  return {
    type: 'command',
    command,
    withoutDocuments,
    background,
    workdir,
    endFolder: logged.result?.shellLasts && script.endFolder,
    isUnread: (script.broken && !logged.result?.hasSyntaxError) || undefined,
    exitCode,
    result,
    checks: ifAny(checks),
    printsMore:
      (checks.length > 0 &&
        printsMoreThan(
          script,
          checks.map(({ step }) => step),
        )) ||
      undefined,
    steps: ifAny(
      steps.map(({ index, edits, unlisted, git, words }) => {
        return { index, edits, unlisted, git, gitWords: git && words.map(plain).join(' ') };
      }),
    ),
    mayWrite: ifAny(
      unique(steps.flatMap((step) => (step.unlisted && !isOwnCheck(step) ? nameOf(step) : []))),
    ),
    namesAllWrites:
      (!script.broken && script.steps.every(isPlain) && !SED_WRITES_MORE.test(command)) || undefined,
    worktrees: ifAny(script.steps.flatMap(({ git }) => (git?.kind === 'worktree' ? git : []))),
  };
}

const PLAIN_PROGRAMS = anyOf(
  'sleep cat ls grep rg head tail wc echo printf pwd cd true mkdir rm mv cp touch tee sed',
);

/** A backup, or the command `w`. */
const SED_WRITES_MORE = /\bsed\b.*(?: -\w*i[^\sa-zA-Z]| --in-place=|\b[gip]*w )/;

function isPlain({ words: [program = ''], unlisted }: Step): boolean {
  return !unlisted && PLAIN_PROGRAMS.test(program);
}

/** A program with its verb or its script, and never with text that it was given. */
function nameOf({ words: [program, ...given], unlisted }: Step): string {
  if (program === undefined) return '>';
  const args = unlisted?.hasPatterns && program !== 'git' ? [] : given;
  const leading = args
    .slice(0, args[0] === 'run' ? 2 : 1)
    .filter((arg) => /^[\w./\\:@][\w./\\:@-]{0,60}$/.test(arg));
  return [/[\\/]/.test(program) && program.length < 60 ? program : programName(program), ...leading]
    .map(plain)
    .join(' ');
}
