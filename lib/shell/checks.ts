/** Recognises the checks that one step runs: by its program, by its verb, or by the name of its task or script. */
import {
  BUILD_TOOLS,
  CHECK_MODE,
  CHECKS_NOTHING,
  FORMATTERS,
  kindOfTool,
  kindOfVerb,
  PACKAGE_MANAGERS,
  readTaskName,
  TASK_RUNNERS,
} from './known-checks';
import type { Check } from './model';
import { selectionOf, VALUED } from './selection';
import type { CheckKind } from './summaries/model';
import { anyOf, firstOperand, pathIn, programName, splitOptions } from './words';

const ALIASES: Record<string, string> = {
  tsgo: 'tsc',
  'vue-tsc': 'tsc',
  'py.test': 'pytest',
  'invoke-pester': 'pester',
  mvnw: 'mvn',
  gradlew: 'gradle',
  gmake: 'make',
  t: 'test',
  nextest: 'test',
  b: 'build',
  c: 'check',
};
const canonical = (name: string): string => (Object.hasOwn(ALIASES, name) ? (ALIASES[name] ?? name) : name);

/** `words` start at the program, with no launcher before it. */
export function checksOf(words: readonly string[], folder: string): Check[] {
  const [path = '', ...args] = words;
  const program = programName(path);
  if (args.some((arg) => CHECKS_NOTHING.test(arg))) return [];
  if (PACKAGE_MANAGERS.test(program)) return packageScript(program, args, folder);
  if (BUILD_TOOLS.test(program)) return buildTargets(canonical(program), args, folder);
  const found =
    toolCheck(program, args, folder) ?? namedTask(program, args, folder) ?? scriptCheck(words, folder);
  return found ? [found] : [];
}

function check(
  runner: string,
  target: string,
  kind: CheckKind | undefined,
  args: string[],
  folder: string,
): Check {
  return { runner, target, kind, folder, ...selectionOf(runner, args) };
}

const NOT_A_RUN = anyOf(
  'init list install uninstall version help clean cache config linters rule completion format fmt',
);

function toolCheck(program: string, given: string[], start: string): Check | undefined {
  const movesTo = program === 'go' && given[0] === '-C' ? given[1] : undefined;
  const args = given.slice(movesTo ? 2 : 0).filter((arg, index) => index > 0 || !arg.startsWith('+'));
  const folder = pathIn(start, movesTo ?? '.');
  const at = firstOperand(args, program === 'xcodebuild' ? /^-[a-z]/ : VALUED);
  const verb = args[at] ?? '';
  const rest = args.toSpliced(at, /^(?:run|discover)$/.test(args[at + 1] ?? '') ? 2 : 1);

  const formats = FORMATTERS.test(program) || /^(?:fmt|format)$/.test(verb);
  if (formats && args.some((arg) => CHECK_MODE.test(arg)))
    return check(program, 'format', 'lint', FORMATTERS.test(program) ? args : rest, folder);
  const ofVerb = kindOfVerb(program, verb);
  if (ofVerb) return check(program, canonical(verb), ofVerb, rest, folder);
  if (program === 'cmake' && args[0] === '--build')
    return check(program, 'build', 'build', args.slice(1), folder);

  const mode = anyOf('node tsx').test(program) && args.slice(0, at).includes('--test') ? '--test' : args[0];
  const others = args.filter((arg) => arg !== mode);
  if (mode === '--test' && /^(?:node|tsx)$/.test(program))
    return check('node', 'test', 'test', others, folder);
  if (/^(?:node --check|node -c|(?:ba)?sh -n|php -l|ruby -c|perl -c)$/.test(`${program} ${mode}`))
    return check(program, 'check', 'build', others, folder);

  const kind = kindOfTool(program);
  if (!kind || NOT_A_RUN.test(verb) || (/^(?:tsc|gcc|cc)$/.test(program) && args[0] === '-v'))
    return undefined;
  return check(
    canonical(program),
    '',
    kind,
    /^(?:run|discover|analy[sz]e)$/.test(verb) ? rest : args,
    folder,
  );
}

const FOLDER = anyOf('-C --prefix --dir --cwd --directory');
const PACKAGE = anyOf('--filter -F -w --workspace');
const EVERY_PACKAGE = anyOf('-r --recursive --workspaces -ws');
/** Commands of a package manager's own whose names look like a check. */
const BUILT_IN = anyOf('ci audit peers test-registry rebuild install-test install-ci-test');

function packageScript(program: string, given: string[], start: string): Check[] {
  const args = program === 'yarn' && given[0] === 'workspace' ? ['--filter', ...given.slice(1)] : [...given];
  // npm reads its own options anywhere before `--`, and the others only before the script's name.
  const isOwn = (arg = ''): boolean =>
    FOLDER.test(arg) || (PACKAGE.test(arg) && (arg !== '-w' || program === 'npm'));
  const own: string[] = [];
  for (let at = 0; at < args.length && args[at] !== '--';) {
    const [name = ''] = (args[at] ?? '').split('=');
    if (isOwn(name) || EVERY_PACKAGE.test(name)) own.push(...args.splice(at, isOwn(args[at]) ? 2 : 1));
    else if (program === 'npm' || name.startsWith('-') || name === 'run') at += 1;
    else break;
  }
  const { valueOf, has } = splitOptions(own, /^(?!-r$|--recursive$|--workspaces$|-ws$)/);
  const folder = pathIn(start, valueOf(FOLDER) ?? '.');
  const [first = '', ...afterFirst] = args.slice(firstOperand(args));
  const isRun = /^run(?:-script)?$/.test(first);
  const [name = '', ...rest] = isRun ? afterFirst.slice(firstOperand(afterFirst)) : [first, ...afterFirst];

  const isScript = isRun || (program === 'npm' ? /^(?:test|t)$/.test(name) : !BUILT_IN.test(name));
  const asTool = program === 'bun' && !isRun && name === 'test' ? ['test', ...rest] : undefined;
  const tool = asTool
    ? toolCheck('bun', asTool, folder)
    : program === 'npm'
      ? undefined
      : toolCheck(name, rest, folder);
  const isFile = /\.[cm]?[jt]sx?$/.test(name);
  const task = isScript && !isFile ? readTaskName(canonical(name)) : undefined;
  // A script such as `type-check` has the form of a tool too.
  const found =
    (task && !asTool && !/^(?:vitest|jest|tsc|eslint)$/.test(name)
      ? { ...check('npm', canonical(name), task.kind, rest, folder), isTask: true as const }
      : tool) ?? (isFile ? scriptCheck(['node', name, ...rest], folder) : undefined);
  if (!found) return [];
  const inPackage = valueOf(PACKAGE);
  if (inPackage !== undefined) found.narrowedBy.push(`--filter=${inPackage}`);
  if (inPackage !== undefined || has(EVERY_PACKAGE)) found.widenedBy.push('--workspaces');
  return [found];
}

function buildTargets(runner: string, args: string[], start: string): Check[] {
  const valued = anyOf(`${VALUED.source} -C --directory --tests -x`);
  const end = args.includes('--') ? args.indexOf('--') : args.length;
  const { operands, options, valueOf, has } = splitOptions(args.slice(0, end), valued);
  if (runner === 'make' && has(/^-n$/)) return [];
  const folder = pathIn(start, valueOf(FOLDER) ?? '.');
  const given = operands.filter((operand) => !/^\d+$|^run$/.test(operand));
  const names = runner === 'make' && given.every((name) => name.includes('=')) ? ['all', ...given] : given;
  const read = (name: string): { kind?: CheckKind } | undefined => {
    if (name === 'all') return { kind: 'build' };
    if (runner === 'mvn' && /^(?:package|install)$/.test(name)) return {};
    return /[=/]/.test(name) ? undefined : readTaskName(name);
  };
  // `just test cart` passes an argument, where `make clean test` names two targets.
  const takesArguments = runner === 'just';
  const targets = names.filter(
    (name, index) => read(name) && (!takesArguments || index === 0 || !name.includes('.')),
  );
  const rest = [
    ...options.filter(([name]) => !FOLDER.test(name)).map(([name, value]) => `${name}=${value}`),
    ...names.filter((name) => name.includes('=') || (takesArguments && !targets.includes(name))),
    ...args.slice(end),
  ];
  return targets.map((name) => ({ ...check(runner, name, read(name)?.kind, rest, folder), isTask: true }));
}

function namedTask(program: string, args: string[], folder: string): Check | undefined {
  if (!TASK_RUNNERS.test(program)) return undefined;
  const words = args.filter(
    (arg) => !/^(?:run|r|task|run-script|run-many|affected|-t|--targets?)$/.test(arg),
  );
  const at = firstOperand(words, VALUED);
  const name = words[at] ?? '';
  const task = readTaskName(name);
  return task && { ...check(program, name, task.kind, words.toSpliced(at, 1), folder), isTask: true };
}

export const INTERPRETERS = anyOf(
  'python[\\d.]* py node tsx ts-node ruby php perl lua (?:ba|z|da)?sh pwsh powershell rscript',
);
const SCRIPT_FILE = /\.(?:py|[cm]?[jt]sx?|rb|php|pl|t|lua|sh|bash|ps1|bat|cmd|r)$/i;

/** A script is a check if its name says so, or if it lies in a folder of tests. */
function scriptCheck(words: readonly string[], folder: string): Check | undefined {
  const [first = '', ...args] = words;
  const interpreter = INTERPRETERS.test(programName(first)) ? programName(first) : undefined;
  const at = firstOperand(args, anyOf('-r --require --import --loader -W -X -I -ExecutionPolicy', 'i'));
  if (interpreter && args.slice(0, at).some((arg) => /^(?:-[cep]|--eval|-Command)$/i.test(arg)))
    return undefined;
  const [path = '', ...rest] = interpreter ? args.slice(at) : words;
  if (!SCRIPT_FILE.test(path) && (interpreter ?? !/[\\/]/.test(path)) === true) return undefined;

  const name = path.replace(/^.*[\\/]/, '').replace(SCRIPT_FILE, '');
  if (/^(?:manage|artisan)$/.test(name) && rest[0] === 'test')
    return check(name, 'test', 'test', rest.slice(1), folder);
  const namesTests = /^test[_.-]|[_.-](?:tests?|spec)$/i.test(name);
  const liesInTests =
    /(?:^|[\\/])(?:tests?|specs?|__tests__)[\\/]/.test(path) && /^(?:run|all|index|main)$/.test(name);
  const task =
    (namesTests && !/^(?:gen|make|create|setup|start|seed)/.test(name)) || liesInTests
      ? { kind: 'test' as const }
      : readTaskName(name);
  if (!task) return undefined;
  const runner = /\.py$/.test(path) ? 'python' : /\.[cm]?[jt]sx?$/.test(path) ? 'node' : 'shell';
  const { paths, narrowedBy, widenedBy } = selectionOf(runner, rest);
  return {
    ...check(runner, 'script', task.kind, [path], folder),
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
        ...check('own', start.map(bare).join(' '), undefined, given.slice(start.length), folder),
        isTask: true,
      };
  }
  return undefined;
}
