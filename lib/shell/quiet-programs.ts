/** The programs whose output may be shown beside a check's. One that is not listed may print anything. */
import { FORMATTERS } from './known-checks';
import type { Step } from './model';
import { inlineCode } from './unlisted-writes';
import { anyOf, firstOperand, isKnown, programName, splitOptions, UNKNOWN } from './words';

/** These print nothing, or no more than names, counts and times. */
const QUIET =
  anyOf(`cd pushd popd unset source \\. mkdir rmdir rm rimraf mv cp touch chmod chown ln sleep wait true
  false : test \\[\\[? exit pwd ls date clear kill pkill which wc du df uname whoami nproc mktemp basename dirname
  realpath seq shopt ulimit break continue shift venv virtualenv patch apply_patch tsc
  (?:set|push|pop|get)-location (?:new|remove|copy|move)-item (?:set|add)-content out-(?:null|file) start-sleep
  get-(?:date|command) (?:test|join|split|resolve)-path \\0\\$lastexitcode`);
const PRINTS = anyOf('echo printf write-(?:output|host)');
/** An exit code, a folder, a pattern, or the output of a command, which is judged by itself. */
const HARMLESS_VALUE = /^(?:\$\{?(?:\?|(?:PIPESTATUS|LASTEXITCODE|PWD|SECONDS)\b)|(?:\$\(|`)\s*\w|[*?])/i;
const HAS_VERSION = anyOf('node npm pnpm yarn bun deno python[\\d.]* pip3? ruby php java go cargo rustc mvn');
const SHELL_OPTION = anyOf('-[aeufCE]*o? \\+\\w+ pipefail errexit nounset');

/** Installers and builds are part of getting a check to run. */
const VERBS: [programs: RegExp, verbs: RegExp][] = [
  [
    anyOf('npm pnpm yarn bun'),
    anyOf('ci i install add remove uninstall rebuild link run run-script build generate'),
  ],
  [
    anyOf('pip[\\d.]* uv poetry pipenv pdm conda bundle gem composer'),
    anyOf('install sync add lock venv activate'),
  ],
  [anyOf('apt(?:-get)? apk brew playwright'), anyOf('install update add')],
  [
    anyOf('cargo go dotnet swift mix deno'),
    anyOf('build clean fetch fmt format generate get install mod restore'),
  ],
  [anyOf('nvm fnm corepack'), anyOf('use install enable')],
  [anyOf('prisma'), anyOf('generate migrate')],
];
const BUILDS = anyOf('make cmake ninja mvnw? gradlew? eslint ruff biome rubocop');
const INTERPRETERS = anyOf('python[\\d.]* py node tsx ts-node ruby php perl (?:ba|z|da)?sh pwsh');
const SCRIPT_FILE = /\.(?:py|[cm]?[jt]s|rb|php|pl|sh|ps1)$/i;
const CODE_PRINTS =
  /print|console|std(?:out|err)|\b(?:puts|pp?|echo|dump|log\w*|warn|exit|system|subprocess|exec\w*)\b/i;

export function isQuiet({ words, input }: { words: string[]; input?: string }, step: Step): boolean {
  const [path, ...args] = words;
  if (path === undefined) return true;
  const program = programName(path);
  if (QUIET.test(program) || (FORMATTERS.test(program) && step.edits.length + Number(!!step.unlisted) > 0))
    return true;
  if (args.length === 1 && args[0] === '--version') return true;
  if (HAS_VERSION.test(program) && /^(?:-[vV]|-?version)$/.test(args.join(' '))) return true;
  if (PRINTS.test(program))
    return (
      step.echoes !== undefined ||
      args.every((arg) => arg.split(UNKNOWN).every((part, at) => at === 0 || HARMLESS_VALUE.test(part)))
    );
  if (program === 'set') return args.length > 0 && args.every((arg) => SHELL_OPTION.test(arg));
  if (/^(?:export|local|readonly)$/.test(program)) return args.length > 0 && !args.includes('-p');
  if (program === 'command') return /^-[vV]$/.test(args[0] ?? '');
  if (program === 'git') return isQuietGit(args);
  if (/^(?:g?sed|perl|yq)$/.test(program) && args.some((arg) => /^(?:-[a-zE]*i|--in-?place)/.test(arg)))
    return step.edits.some(({ how }) => how === 'edit') || step.unlisted?.isEdit === true;
  const code = inlineCode(program, args, input);
  if (code !== undefined)
    return (
      isKnown(code) &&
      step.edits.some(({ how }) => how === 'edit') &&
      !CODE_PRINTS.test(code) &&
      !args.some((arg) => /^(?:-[a-z]*p[a-z]*|--print)$/.test(arg))
    );
  return preparesChecks(path, program, args);
}

function preparesChecks(path: string, program: string, args: string[]): boolean {
  if (BUILDS.test(program)) return !args.some((arg) => /^-[pn]$|print|help:|properties|^env$/.test(arg));
  if (INTERPRETERS.test(program)) return SCRIPT_FILE.test(args.find((arg) => !/^-[eu]+$/.test(arg)) ?? '');
  if (SCRIPT_FILE.test(path) || path.startsWith('./')) return true;
  const { operands, has } = splitOptions(args, anyOf('-[Cf] --prefix --filter --cwd --file'));
  const [verb = '', next] = /^(?:compose|pip)$/.test(operands[0] ?? '') ? operands.slice(1) : operands;
  if (/^(?:docker(?:-compose)?|podman)$/.test(program))
    return (
      /^(?:build|pull|down|start|stop|rm)$/.test(verb) || (verb === 'up' && has(/^(?:-d|--detach|--wait)$/))
    );
  // `npm run env` is built in, and prints the environment.
  if (next === 'env') return false;
  if (program === 'yarn' && verb === '') return true;
  return VERBS.some(([programs, verbs]) => programs.test(program) && verbs.test(verb));
}

const QUIET_GIT =
  anyOf(`status add commit stash checkout switch restore reset clean mv rm fetch pull push merge rebase
  revert cherry-pick apply init clone worktree branch rev-parse describe ls-files merge-base`);
const SUMMARY = anyOf('--(?:short|num)?stat(?:=.*)? --name-(?:only|status) --quiet');
const PATCH =
  /^(?:-[a-zA-Z]*[pvL]|-U|--(?:patch|unified|verbose|cc|word-diff|binary|check|show-current-patch))/;

function isQuietGit(given: string[]): boolean {
  const [verb = '', ...args] = given.slice(firstOperand(given, anyOf('-[Cc] --git-dir --work-tree')));
  if (args.some((arg) => PATCH.test(arg))) return false;
  if (/^(?:diff|log|stash)$/.test(verb) && args.some((arg) => /^(?:-[uc]|show)$/.test(arg)))
    return verb === 'stash' && !args.includes('show') && !args.includes('list');
  if (verb === 'diff') return args.some((arg) => SUMMARY.test(arg));
  return verb === 'log' ? args.includes('--oneline') : QUIET_GIT.test(verb);
}

/** Each with its options that take a value. */
const FILTERS: [programs: RegExp, valued: RegExp][] = [
  [anyOf('cat tac uniq nl less more column'), anyOf('-[fw]')],
  [anyOf('head tail'), anyOf('-[nc] --lines --bytes')],
  [anyOf('sort cut'), anyOf('-[ktdfcb]')],
  [anyOf('get-content gc type'), anyOf('-tail -head -totalcount -encoding', 'i')],
];
/** These read no file, whatever their arguments. */
const PIPE_ONLY = anyOf('tee tee-object tr select(?:-object)? out-(?:string|host|default)');
const SEARCHES = anyOf('[ef]?grep rg select-string sls');
const READS_MORE =
  /getline|ENVIRON|system|\benv\b|\$ENV|\b(?:input_filename|import|include)\b|(?:^|[;{}\s\d$/])[rRe](?:\s|$)/;

/** For a program that passes on its input or some files, those files. */
export function filesRelayed([path = '', ...args]: string[]): string[] | undefined {
  const program = programName(path);
  const files = (operands: string[]): string[] => operands.filter((operand) => operand !== '-');
  if (PIPE_ONLY.test(program)) return [];
  const valued = FILTERS.find(([programs]) => programs.test(program))?.[1];
  if (valued) return files(splitOptions(args, valued).operands);
  if (SEARCHES.test(program)) {
    const pattern = anyOf('-[a-zA-Z]*e --regexp -[pP]attern');
    const { operands, has } = splitOptions(args, anyOf(`${pattern.source} -[ABCm] --max-count -[cC]ontext`));
    const readsMore = program.startsWith('s')
      ? /^-(?:literal)?path$/i
      : /^-[a-zA-Z]*[rRdf]|^--(?:.*recursive|directories|file)|^-e./;
    return has(readsMore) ? undefined : files(operands.slice(has(pattern) ? 0 : 1));
  }
  if (!/^(?:g?sed|[gm]?awk|jq)$/.test(program)) return undefined;
  const { operands, has } = splitOptions(args, anyOf('-[eF]'));
  if (has(/^(?:-f|--(?:from-|raw|slurp)?file)$/) || args.some((arg) => READS_MORE.test(arg) || !isKnown(arg)))
    return undefined;
  return files(operands.slice(has(/^-e$/) && program !== 'jq' ? 0 : 1));
}

/** They can say on standard error what they sent or were given. */
const FETCHES = anyOf(
  'set curl wget ssh aws gcloud az gh kubectl vault psql mysql (?:ba|z|da)?sh invoke-\\w+ iwr irm',
);

export const printsWhenDiverted = ([path = '']: string[]): boolean => FETCHES.test(programName(path));
