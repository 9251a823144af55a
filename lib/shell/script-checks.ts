/** Scripts that are checks: by their names, by where they lie, or because the Lead says so. */
import { kindOfTool, readTaskName } from './known-checks';
import type { Check } from './model';
import { checkOf, selectionOf } from './selection';
import { toolCheck } from './tool-checks';
import { anyOf, firstOperand, programName } from './words';

const INTERPRETERS = anyOf(
  'python[\\d.]* py node tsx ts-node ruby php perl lua (?:ba|z|da)?sh pwsh powershell rscript',
);
const SCRIPT_FILE = /\.(?:py|[cm]?[jt]sx?|rb|php|pl|t|lua|sh|bash|ps1|bat|cmd|r)$/i;
const HELPER = /^(?:gen|make|create|setup|start|seed|update|fixture|util|helper|conftest|server|mock)/i;
/** A task named `build:docs` builds, but a script named `build_index` makes data. */
const MAKES_OR_STUDIES = /^(?:build|compile|assemble)[_.-]|analy[sz]e|^types$/i;

export function scriptCheck(words: readonly string[], folder: string): Check | undefined {
  const [first = '', ...args] = words;
  const isInterpreted = INTERPRETERS.test(programName(first));
  const at = firstOperand(args, anyOf('-r --require --import --loader -W -X -I -ExecutionPolicy', 'i'));
  if (isInterpreted && args.slice(0, at).some((arg) => /^(?:-[cep]|--eval|-Command)$/i.test(arg)))
    return undefined;
  const [path = '', ...rest] = isInterpreted ? args.slice(at) : words;
  if (!isInterpreted && !SCRIPT_FILE.test(path) && !/[\\/]/.test(path)) return undefined;

  const name = path.replace(/^.*[\\/]/, '').replace(SCRIPT_FILE, '');
  if (/^(?:manage|artisan|setup)$/.test(name) && /^(?:test|check)$/.test(rest[0] ?? ''))
    return checkOf(name, rest[0] ?? '', rest[0] === 'test' ? 'test' : 'lint', rest.slice(1), folder);
  if (!SCRIPT_FILE.test(path) && /(?:^|[\\/])bin[\\/]/.test(path) && kindOfTool(name))
    return toolCheck(name, rest, folder);

  const namesTests = /^test[_.-]|[_.-](?:tests?|spec)$/i.test(name);
  const isTestFile =
    (namesTests || /(?:^|[\\/])(?:tests?|specs?|__tests__)[\\/][^\\/]+$/.test(path)) && !HELPER.test(name);
  const task = isTestFile
    ? { kind: 'test' as const }
    : MAKES_OR_STUDIES.test(name)
      ? undefined
      : readTaskName(name);
  if (!task) return undefined;
  // Only a file that a test runner would find is covered by a run of that runner.
  const language = /\.py$/.test(path) ? 'python' : /\.[cm]?[jt]sx?$/.test(path) && 'node';
  const runner = (isTestFile && language) || 'script';
  const { paths, narrowedBy, widenedBy } = selectionOf(runner, rest);
  return {
    ...checkOf(runner, 'script', task.kind, [path], folder),
    narrowedBy: [...narrowedBy, ...paths],
    widenedBy,
  };
}

/** One of the Lead's own checks, which a step runs if it starts with the same words. */
export function ownCheck(
  words: readonly string[],
  starts: readonly string[][],
  folder: string,
): Check | undefined {
  const bare = (word = ''): string => word.replaceAll('\\', '/').replace(/^\.\//, '');
  for (const given of INTERPRETERS.test(programName(words[0] ?? '')) ? [words, words.slice(1)] : [words]) {
    const start = starts.find((wanted) => wanted.every((word, index) => bare(word) === bare(given[index])));
    if (start)
      return {
        ...checkOf('own', start.map(bare).join(' '), undefined, given.slice(start.length), folder),
        isTask: true,
      };
  }
  return undefined;
}
