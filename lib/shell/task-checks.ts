/** The checks that a task runner or a package manager runs, by the names of its tasks. */
import { BUILD_TOOLS, canonical, readTaskName, TASK_RUNNERS } from './known-checks';
import type { Check } from './model';
import { checkOf, inPackages, VALUED } from './selection';
import type { CheckKind } from './summaries/model';
import { toolCheck } from './tool-checks';
import { anyOf, firstOperand, isKnown, pathIn, splitOptions } from './words';

const FOLDER = anyOf('-C --prefix --dir --cwd --directory');
const PACKAGE = anyOf('--filter -F -w --workspace');
const EVERY_PACKAGE = anyOf('-r --recursive --workspaces -ws');
/** Commands of a package manager's own whose names look like a check. */
const BUILT_IN = anyOf('ci audit peers rebuild install-test install-ci-test');

function taskOf(
  runner: string,
  name: string,
  kind: CheckKind | undefined,
  args: string[],
  folder: string,
): Check {
  // A linter that fixes what it can still fails on the rest.
  return { ...checkOf(runner, name.replace(/[:-]fix$/, ''), kind, args, folder), isTask: true };
}

/** All but npm also run an installed program by its name, which `checksOf` reads. */
export function packageScript(
  program: string,
  given: string[],
  start: string,
  checksOf: (words: string[], folder: string) => Check[],
): Check[] {
  const args = program === 'yarn' ? inPnpmWords(given) : [...given];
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
  const { valueOf, has } = splitOptions(own, anyOf(`${FOLDER.source} ${PACKAGE.source}`));
  const folder = pathIn(start, valueOf(FOLDER) ?? '.');
  const [first = '', ...afterFirst] = args.slice(firstOperand(args));
  const isRun = /^run(?:-script)?$/.test(first);
  const [name = '', ...rest] = isRun ? afterFirst.slice(firstOperand(afterFirst)) : [first, ...afterFirst];

  function read(): Check[] {
    if (program === 'bun' && first === 'test')
      return [toolCheck('bun', ['test', ...rest], folder) ?? []].flat();
    if (/\.[cm]?[jt]sx?$/.test(name)) return checksOf(['node', name, ...rest], folder);
    const isScript = isRun || (program === 'npm' ? /^(?:test|t)$/.test(name) : !BUILT_IN.test(name));
    const isTool = program !== 'npm' && /^(?:vitest|jest|tsc|eslint)$/.test(name);
    const task = isScript && !isTool && readTaskName(canonical(name));
    if (task) return [taskOf('npm', canonical(name), task.kind, rest, folder)];
    return program === 'npm' || name === '' ? [] : checksOf([name, ...rest], folder);
  }
  const isInPackages = has(PACKAGE) || has(EVERY_PACKAGE);
  return read().map((check) => (isInPackages ? inPackages(check, valueOf(PACKAGE)) : check));
}

function inPnpmWords(args: string[]): string[] {
  if (args[0] === 'workspace') return ['--filter', ...args.slice(1)];
  return args[0] === 'workspaces' && args.includes('run')
    ? ['-r', ...args.slice(args.indexOf('run'))]
    : [...args];
}

/** Returns nothing for a program that is no task runner. */
export function taskChecks(program: string, args: string[], folder: string): Check[] | undefined {
  if (BUILD_TOOLS.test(program)) return buildTargets(canonical(program), args, folder);
  if (!TASK_RUNNERS.test(program)) return undefined;
  const words = args.filter(
    (arg) => !/^(?:run|r|task|run-script|run-many|affected|-t|--targets?)$/.test(arg),
  );
  const at = firstOperand(words, VALUED);
  const name = words[at] ?? '';
  const task = readTaskName(name);
  return task ? [taskOf(program, name, task.kind, words.toSpliced(at, 1), folder)] : [];
}

const BUILD_VALUED = anyOf('-[CfPTx] -pl --directory --file --tests --filter --console --settings');
const DEFAULT_TARGETS = new Map<string, CheckKind>([
  ['make', 'build'],
  ['rake', 'test'],
]);

function buildTargets(runner: string, args: string[], start: string): Check[] {
  const end = args.includes('--') ? args.indexOf('--') : args.length;
  const { operands, options, valueOf, has } = splitOptions(args.slice(0, end), BUILD_VALUED);
  if ((runner === 'make' && has(/^-[nv]$/)) || (runner === 'rake' && has(/^-T$/))) return [];
  const folder = pathIn(start, valueOf(FOLDER) ?? '.');
  // A number is that of jobs, and so is a value that the shell works out.
  const given = operands.filter(
    (operand) => !/^\d+$|^run$/.test(operand) && (isKnown(operand) || operand.includes('=')),
  );
  const isDefault = DEFAULT_TARGETS.has(runner) && given.every((name) => name.includes('='));
  const names = isDefault ? ['all', ...given] : given;
  const read = (name: string): { kind?: CheckKind } | undefined => {
    if (name === 'all') return { kind: DEFAULT_TARGETS.get(runner) };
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
  return targets.map((name) => {
    // Gradle's `:app:test` is the part of `test` that lies in one project.
    const [, project, target = name] = (runner === 'gradle' && /^:?(.+):([^:]+)$/.exec(name)) || [];
    return taskOf(runner, target, read(name)?.kind, project ? [project, ...rest] : rest, folder);
  });
}
