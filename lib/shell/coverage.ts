/** Whether one run of a check proves all that another would. */
import { covers } from '@/lib/paths';
import { INCLUDES, TOOLS_OF_TASKS } from './known-checks';
import type { Check } from './model';

/** Its folder and paths are in one spelling, so that they can be compared. */
export interface PlacedCheck extends Check {
  /** The tools whose summaries its output had. They say what a task really runs. */
  tools: string[];
}

export function coversCheck(wide: PlacedCheck, narrow: PlacedCheck): boolean {
  const among = (some: string[], all: string[]): boolean => some.every((option) => all.includes(option));
  const coversPaths =
    wide.paths.length === 0 ||
    (narrow.paths.length > 0 &&
      narrow.paths.every((path) => wide.paths.some((scope) => covers(scope, path))));
  return (
    wide.folder === narrow.folder &&
    runsTheSame(wide, narrow) &&
    coversPaths &&
    among(wide.narrowedBy, narrow.narrowedBy) &&
    among(narrow.widenedBy, wide.widenedBy)
  );
}

const nameOf = ({ runner, target }: Check): string => `${runner} ${target}`;
const MAIN_TASK = /^(?:tests?|spec|lint|build|type-?check|types|check)$/;

function runsTheSame(wide: PlacedCheck, narrow: PlacedCheck): boolean {
  if (nameOf(wide) === nameOf(narrow) || INCLUDES[nameOf(wide)]?.includes(nameOf(narrow))) return true;
  if (wide.isTask === narrow.isTask || (wide.kind ?? narrow.kind) !== narrow.kind) return false;
  if (narrow.isTask) return MAIN_TASK.test(narrow.target) && narrow.tools.join() === wide.runner;
  if (!MAIN_TASK.test(wide.target)) return false;
  // Agents try one file with the tool, and then all with the project's task. Its output can show that it runs another.
  if (wide.tools.length > 0) return wide.tools.includes(narrow.runner);
  return wide.kind !== undefined && TOOLS_OF_TASKS[wide.runner]?.test(narrow.runner) === true;
}
