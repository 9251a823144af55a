/** Whether a command line prints more than its checks do. Only a check's output may be shown. */
import { isPrivateFile } from '@/lib/private-files';
import type { Script, Step } from './model';
import { anyOf, isKnown, programName } from './words';

/** These print nothing, or no more than the names of files. */
const QUIET = anyOf(
  'cd pushd popd export unset source \\. set mkdir rm mv cp touch chmod ln sleep wait true false : test \\[\\[? exit pwd ls date clear kill pkill ' +
    '(?:set|push|pop)-location (?:new|remove|copy|move)-item start-sleep out-null',
);
const QUIET_GIT = anyOf('status add commit stash checkout switch restore mv rm fetch pull merge rebase');
const PRINTS = anyOf('echo printf write-(?:output|host)');
/** They may write files, and what they print is whatever they were asked for. */
const FETCHES = anyOf(
  'env printenv curl wget ssh aws gcloud az gh kubectl vault psql mysql sqlite3 invoke-\\w+ iwr irm',
);
const INLINE_SCRIPT = /^(?:-[cepr]?|--eval|--print|eval)$/;

export function printsMoreThan({ steps, broken }: Script, checkSteps: readonly number[]): boolean {
  const ofChecks = new Set(checkSteps.flatMap((at) => [at, ...(steps[at]?.filters ?? [])]));
  return broken === true || steps.some((step, at) => !ofChecks.has(at) && mayPrintContent(step));
}

function mayPrintContent({ words: [path, ...args], isFilter, echoes, edits, unlisted }: Step): boolean {
  if (path === undefined) return false;
  const program = programName(path);
  if (QUIET.test(program)) return (program === 'set' || program === 'export') && args.length === 0;
  if (program === 'git')
    return !args.some((arg) => QUIET_GIT.test(arg)) || args.some((arg) => /^(?:-[pv]+|show)$/.test(arg));
  if (edits.length > 0 && program !== 'tee') return FETCHES.test(program);
  if (PRINTS.test(program)) return echoes === undefined && !args.every(isKnown);
  if (args.some(isPrivateFile)) return true;
  if (isFilter) return false;
  // An installer, a build or a generator is part of getting a check to run.
  return (
    !unlisted ||
    FETCHES.test(program) ||
    (args.length === 0 && /^(?:python[\d.]*|node)$/.test(program)) ||
    INLINE_SCRIPT.test(args[0] ?? 'none')
  );
}
