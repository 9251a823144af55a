/** Finds the program behind the commands that only start another, such as `timeout`, `npx` and `uv run`. */
import { foundBy } from './piped';
import { anyOf, firstOperand, pathIn, programName, splitOptions, UNKNOWN } from './words';

export interface Launch {
  /** From the program on. */
  words: string[];
  /** Where it runs, relative to where the launcher does. */
  folder: string;
  /** The launcher can end it early and print nothing. */
  mayBeCut: boolean;
  /** The package of a monorepo that it runs in. */
  inPackage?: string;
  /** The program can fail while the launcher exits with 0. */
  hidesExit: boolean;
}

interface Launcher {
  program: RegExp;
  /** The word that must follow the program's own options. */
  verb?: RegExp;
  valued?: RegExp;
  /** How many operands stand before the command. */
  skips?: number;
}

const FOLDER = anyOf('-C --chdir --directory --project --prefix --dir --cwd');
const PACKAGE = anyOf('--filter -F -w --workspace');

const LAUNCHERS: Launcher[] = [
  {
    program: anyOf(
      'nohup time builtin exec setsid cross-env winpty unbuffer c8 nyc rtk call corepack wsl sail',
    ),
  },
  { program: anyOf('env'), valued: anyOf('-u -C --chdir --unset') },
  { program: anyOf('sudo doas nice ionice stdbuf xvfb-run'), valued: anyOf('-[ugncs]') },
  { program: anyOf('g?timeout'), valued: anyOf('-s -k --signal --kill-after'), skips: 1 },
  { program: anyOf('dotenv'), valued: anyOf('-e -v') },
  { program: anyOf('npx bunx pnpx uvx'), valued: anyOf('-p --package --from --with --python --prefix') },
  {
    program: anyOf('npm pnpm yarn bun'),
    verb: anyOf('exec dlx x'),
    valued: anyOf('-C --dir --prefix --cwd --filter -F --workspace --package'),
  },
  {
    program: anyOf('uv poetry pipenv pdm hatch rye pipx pixi conda mamba micromamba coverage'),
    verb: anyOf('run'),
    valued: anyOf(
      '-[Cnp] --directory --project --with --python --group --extra --package --name --env-file --source',
    ),
  },
  { program: anyOf('bundle composer mise'), verb: anyOf('exec x') },
  { program: anyOf('go'), verb: anyOf('tool') },
];

/** `names` are the files whose names are piped into it. */
export function launched(given: readonly string[], names = UNKNOWN): Launch {
  const launch: Launch = { words: [...given], folder: '.', mayBeCut: false, hidesExit: false };
  for (let words: string[] | undefined = launch.words; words?.length; words = inner(launch, names)) {
    // Settings can follow any launcher, and so can the tools that `mise exec` installs.
    const start = words.findIndex((word) => !/^\w+=|^--$/.test(word));
    launch.words = words.slice(Math.max(start, 0));
  }
  return launch;
}

function inner(launch: Launch, names: string): string[] | undefined {
  const [path = '', ...args] = launch.words;
  const program = programName(path);
  if (program === 'command') return /^-[vV]$/.test(args[0] ?? '') ? undefined : args;
  if (/^(?:python[\d.]*|py|pypy3?)$/.test(program) || (path.startsWith(UNKNOWN) && args[0] === '-m')) {
    const at = firstOperand(args, anyOf('-[WX]'));
    return args[at - 1] === '-m' ? args.slice(at) : undefined;
  }
  if (program === 'node' || program === 'php') {
    const at = firstOperand(args, anyOf('-[rd] --require --import'));
    const tool = /(?:node_modules[\\/](?:\.bin[\\/])?(?:@[\w-]+[\\/])?|vendor[\\/]bin[\\/])([\w-]+)/.exec(
      args[at] ?? '',
    )?.[1];
    const tools: Record<string, string> = { typescript: 'tsc', test: 'playwright' };
    return tool && !args.includes('--test') ? [tools[tool] ?? tool, ...args.slice(at + 1)] : undefined;
  }
  if (program === 'xargs') {
    const at = firstOperand(args, anyOf('-[IdnLPs]'));
    const slot = /^-I ?(\S+)/m.exec(args.slice(0, at).join('\n').replace('-I\n', '-I'))?.[1];
    return slot ? args.slice(at).map((arg) => arg.replace(slot, () => names)) : [...args.slice(at), names];
  }
  if (program === 'find') return forEachFound(launch, args);
  if (/^(?:docker|docker-compose|podman)$/.test(program)) return inContainer(launch, args);

  for (const { program: programs, verb, valued, skips = 0 } of LAUNCHERS) {
    if (!programs.test(program)) continue;
    const verbAt = verb ? firstOperand(args, valued) : -1;
    if (verb && !verb.test(args[verbAt] ?? '')) continue;
    const rest = args.slice(verbAt + 1);
    const start = program === 'mise' ? rest.indexOf('--') + 1 : firstOperand(rest, valued) + skips;
    const { valueOf } = splitOptions(args.slice(0, verbAt + 1 + start), valued);
    // These run the project's own tasks by name too.
    if (
      /^(?:pdm|hatch|pixi)$/.test(program) &&
      /^(?:tests?|lint|check|build|typecheck|cov)(?:$|[:_-])/.test(rest[start] ?? '')
    )
      return undefined;
    launch.inPackage ??= valueOf(PACKAGE);
    launch.folder = pathIn(launch.folder, valueOf(FOLDER) ?? '.');
    launch.mayBeCut ||= program.endsWith('timeout');
    const [name, ...own] = rest.slice(start);
    return name === undefined ? undefined : [name.replace(/(?<=\w)@[\w.^~-]+$/, ''), ...own];
  }
  return undefined;
}

function forEachFound(launch: Launch, args: string[]): string[] | undefined {
  const found = foundBy(args);
  if (args.includes('-delete')) return ['rm', found];
  const first = args.findIndex((arg) => /^-exec(?:dir)?$/.test(arg)) + 1;
  const end = args.findIndex((arg, at) => at > first && /^[;+]$/.test(arg));
  if (first === 0 || end < 0) return undefined;
  launch.hidesExit = args[end] === ';';
  return args.slice(first, end).map((arg) => arg.replace('{}', found));
}

const DOCKER_VALUED = anyOf(
  '-[efpuvw] --env --env-file --file --name --network --user --volume --workdir --mount --entrypoint --platform --profile',
);

/** A container's folders are not the workspace's, so it counts as a folder that is not known. */
function inContainer(launch: Launch, given: string[]): string[] | undefined {
  const args = given[0] === 'compose' ? given.slice(1) : given;
  const verbAt = firstOperand(args, DOCKER_VALUED);
  const rest = args.slice(verbAt + 1);
  const [container, ...words] = rest.slice(firstOperand(rest, DOCKER_VALUED));
  if (!/^(?:exec|run)$/.test(args[verbAt] ?? '') || words.length === 0) return undefined;
  launch.folder = `${UNKNOWN}${container}`;
  launch.hidesExit ||= rest.slice(0, -words.length).some((arg) => /^(?:-d|--detach)$/.test(arg));
  return words;
}
