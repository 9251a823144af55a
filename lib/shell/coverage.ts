/** Whether one run of a check proves all that another would. */
import { INCLUDES, nameOfCheck, TOOLS_OF_TASKS } from './known-checks';
import type { CheckRun } from './results';
import { repeats } from './tally';
import { matches } from './words';

/** Both runs have their folders and paths in one spelling. */
export function coversCheck(wide: CheckRun, narrow: CheckRun): boolean {
  const among = (some: string[], all: string[]): boolean => some.every((option) => all.includes(option));
  const coversPaths =
    wide.paths.length === 0 ||
    (narrow.paths.length > 0 &&
      narrow.paths.every((path) => wide.paths.some((scope) => matches(scope, path))));
  // Leaving the build out takes nothing from a test, but proves nothing of the build.
  const narrowing = wide.narrowedBy.filter(
    (option) => option !== '--no-build=' || wide.target !== narrow.target,
  );
  return (
    wide.folder === narrow.folder &&
    runsTheSame(wide, narrow) &&
    (coversPaths || ranItAgain(wide, narrow)) &&
    among(narrowing, narrow.narrowedBy) &&
    among(narrow.widenedBy, wide.widenedBy)
  );
}

/** What `pytest` finds with no path is the project's choice, and its output can show that `tests` holds as much. */
function ranItAgain({ result, tally }: CheckRun, narrow: CheckRun): boolean {
  return (
    result === 'passed' &&
    narrow.paths.length === 0 &&
    !!tally &&
    !!narrow.tally &&
    repeats(tally, narrow.tally)
  );
}

const MAIN_TASK = /^(?:tests?(?::(?:unit|run|ci|all))?|spec|lint|build|type-?check|types|check)$/;

function runsTheSame(wide: CheckRun, narrow: CheckRun): boolean {
  const [wideName, narrowName] = [nameOfCheck(wide), nameOfCheck(narrow)];
  if (wideName === narrowName || wide.announced.includes(narrowName) || INCLUDES[wideName]?.test(narrowName))
    return true;
  if (wide.isTask === narrow.isTask || (wide.kind ?? narrow.kind) !== narrow.kind) return false;
  const called = ({ announced }: CheckRun, own: string): string[] =>
    announced.filter((name) => name !== own).map((name) => name.split(':')[0] ?? '');
  if (narrow.isTask)
    return (
      MAIN_TASK.test(narrow.target) &&
      [...new Set([...narrow.tools, ...called(narrow, narrowName)])].join() === wide.runner
    );
  if (!MAIN_TASK.test(wide.target)) return false;
  // Agents try one file with the tool, and then all with the project's task. Its output can show that it runs another.
  const shown = [...wide.tools, ...called(wide, wideName)];
  if (shown.length > 0) return shown.includes(narrow.runner);
  return wide.kind !== undefined && TOOLS_OF_TASKS[wide.runner]?.test(narrow.runner) === true;
}
