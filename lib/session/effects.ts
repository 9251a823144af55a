/** What a call did, by its arguments and its result together. */
import { resolve } from 'pathe';
import type { Edit, Step } from '@/lib/shell/model';
import { outcomeOf, type Ending, type Outcome } from '@/lib/shell/results';
import type { Summary } from '@/lib/shell/summaries/model';
import { anchored, anyOf, programName } from '@/lib/shell/words';
import type { ToolCall } from './events';
import { OUTCOME_UNKNOWN, type LoggedCall } from './calls';

export type CommandCall = Extract<ToolCall, { type: 'command' }>;

/** The absolute paths that a write tool wrote. A file that was moved counts under both of its names. */
export function pathsWritten({ call, result, cwd }: LoggedCall): string[] {
  if (call.type !== 'write' || !result || result.failed) return [];
  const absolute = (paths: string[]): string[] => paths.map((path) => resolve(cwd, path));
  const listed = absolute(result.paths ?? [call.path ?? []].flat());
  const vacated = (call.moves ?? []).filter(({ to }) => listed.includes(resolve(cwd, to)));
  const others = absolute([...vacated.map(({ from }) => from), ...(result.copiedTo ?? [])]);
  return [...new Set([...listed, ...others])];
}

/** The absolute paths that these steps of a command name as changed. */
export function pathsEdited({ cwd }: LoggedCall, { workdir = '.' }: CommandCall, steps: Step[]): string[] {
  const start = resolve(cwd, workdir);
  return steps.flatMap(({ edits }) => edits).map(({ path }) => resolve(start, anchored(path, start, start)));
}

/** With any other error, dsh refused the call before it ran. */
const STOPPED_PART_WAY = anyOf(`${OUTCOME_UNKNOWN} ABORTED \\w*TIME(?:D_)?OUT`);

function wasRefused({ result, job }: LoggedCall): boolean {
  return result?.ranNothing ?? (result?.failed === true && !job && !STOPPED_PART_WAY.test(result.code ?? ''));
}

const NOT_STARTED: Summary = { passed: false, notStarted: 'no-program' };

/** The job's own record is preferred, since a command can print a line that looks like dsh's marker. */
function endingOf(logged: LoggedCall, { background, script }: CommandCall): Ending {
  const { job, result, laterSummaries = [] } = logged;
  if (wasRefused(logged))
    return { exitCode: result?.ranNothing ? result.exitCode : null, summaries: [NOT_STARTED] };
  const stopped = result?.code === OUTCOME_UNKNOWN ? undefined : null;
  const exitCode = job ? job.exitCode : result?.failed ? stopped : background ? undefined : result?.exitCode;
  const summaries = [...(result?.summaries ?? []), ...laterSummaries];
  if (script.broken && result?.hasSyntaxError) summaries.push(NOT_STARTED);
  return { exitCode, summaries, ...(result?.jobId === undefined && !background && result?.output) };
}

export interface CommandEffects extends Outcome {
  exitCode: Ending['exitCode'];
  /** Those that may have run, with the edits that they may have made. */
  steps: (Step & { index: number })[];
}

/** If one of these fails on its one target, it has changed nothing. */
const ALL_OR_NOTHING = anyOf('g?sed rm mv cp git touch echo printf (?:remove|move|copy|rename)-item');

export function mayChangeFiles({ edits, unlisted, git }: Step): boolean {
  return edits.length > 0 || Boolean(unlisted || git);
}

export function commandEffects(
  logged: LoggedCall,
  call: CommandCall,
  ownChecks?: string[][],
): CommandEffects {
  const ending = endingOf(logged, call);
  const outcome = outcomeOf(call.script, ending, ownChecks);
  const steps = (wasRefused(logged) ? [] : call.script.steps).flatMap((step, index) => {
    if (!mayChangeFiles(step)) return [];
    const fates = outcome.fatesOf(index);
    const { git } = step;
    const said = fates.has('failed') && logged.result?.gitSaid;
    if (said === 'no-commit' && git?.kind.startsWith('commit')) return [];
    // git restores the changes with their conflicts marked, and keeps the stash.
    if (said === 'conflict' && git?.kind === 'pop')
      return { ...step, git: { ...git, kind: 'apply' as const }, index };
    if (fates.has('succeeded')) return { ...step, index };
    const isAtomic =
      ALL_OR_NOTHING.test(programName(step.words[0] ?? '')) && hasOneTarget(step.edits) && !step.unlisted;
    return fates.has('failed') && !isAtomic ? { ...step, index } : [];
  });
  return Object.assign(outcome, { exitCode: ending.exitCode, steps });
}

/** A move is one removal and one edit. */
function hasOneTarget(edits: Edit[]): boolean {
  return new Set(edits.map(({ how }) => how)).size === edits.length;
}

/** The text to quote: a here-document is a file's content, which is shown only with diffs. */
export function bareCommand({
  command,
  withoutDocuments,
}: Pick<CommandCall, 'command' | 'withoutDocuments'>): string {
  return withoutDocuments ?? command;
}
