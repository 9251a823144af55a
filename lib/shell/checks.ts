/** Recognises the checks that one step runs: by its program, by its verb, or by the name of its task or script. */
import { CHECKS_NOTHING, PACKAGE_MANAGERS } from './known-checks';
import type { Check } from './model';
import { scriptCheck } from './script-checks';
import { packageScript, taskChecks } from './task-checks';
import { toolCheck } from './tool-checks';
import { programName } from './words';

/** `words` start at the program, with no launcher before it. */
export function checksOf(words: readonly string[], folder: string): Check[] {
  const [path = '', ...args] = words;
  const program = programName(path);
  if (args.some((arg) => CHECKS_NOTHING.test(arg))) return [];
  if (PACKAGE_MANAGERS.test(program)) return packageScript(program, args, folder, checksOf);
  const tool = toolCheck(program, args, folder);
  return tool ? [tool] : (taskChecks(program, args, folder) ?? [scriptCheck(words, folder) ?? []].flat());
}
