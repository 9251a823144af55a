/** The commands that count as checking one's work. `docs/auditing.md` lists them. */
import { stepsIn } from './command-text';

/** These check something only with one of their verbs, which may follow options and a package's name. */
const RUNNERS: [programs: RegExp, verbs: RegExp][] = [
  [/^(?:npm|pnpm|yarn|bun|deno|make|just)$/, /^(?:t|(?:test|lint|check|typecheck|build)(?:s?$|[:-].*))$/],
  [/^(?:cargo|go|dotnet|swift|mix)$/, /^(?:test|nextest|build|check|clippy|vet)$/],
  [/^(?:mvnw?|gradlew?)$/, /^(?:\S*:)?(?:test|verify|check|build)$/],
  [/^node$/, /^--(?:test|check)$/],
  [/^playwright$/, /^test$/],
  [/^ruff$/, /^(?:--)?check$/],
];
const TOOLS = /^(?:vitest|jest|pytest|unittest|tox|mypy|eslint|tsc|rspec|phpunit|ctest)$/;
/** What can stand before the program itself: settings, keywords, and commands that run another. */
const PREFIX =
  /^(?:\w+=\S*|-\S*|\d+[smh]?|if|then|do|!|\{|time|timeout|env|sudo|nice|xvfb-run|npx|bunx|uvx|(?:ba|z)?sh|python[\d.]*|py|uv|poetry|pipenv|pdm|bundle|run|exec)$/;
const CHECKS_NOTHING =
  /^(?:--version|--help|--collect-only|--list|--listTests|--init|--dry-run|install|add|remove|uninstall|view|info)$/;

export const MAX_EXTRA_CHECKS = 100;
export const MAX_CHECK_LENGTH = 200;

export function isCheck(command: string, extra: readonly string[] = []): boolean {
  return checksIn(command, extra).length > 0;
}

/** Names the checks that a command runs, such as `test` or `lint`. Each of `extra` is the first words of one. */
export function checksIn(command: string, extra: readonly string[] = []): string[] {
  return stepsIn(command).flatMap((step) => {
    const words = wordsOf(step);
    if (words.some((word) => CHECKS_NOTHING.test(word)) && !/^mvn/.test(words[0] ?? '')) return [];
    const own = extra.filter((start) => {
      const wanted = wordsOf(start);
      return wanted.length > 0 && wanted.every((word, index) => word === words[index]);
    });
    return [...knownChecks(words), ...own];
  });
}

function knownChecks([path = '', ...args]: string[]): string[] {
  const program = path.replace(/^.*[\\/]|\.(?:exe|cmd|bat)$/g, '');
  if (TOOLS.test(program)) return [program];
  const verbs = RUNNERS.find(([programs]) => programs.test(program))?.[1];
  const found = args.filter((arg) => verbs?.test(arg)).map((verb) => (verb === 't' ? 'test' : verb));
  if (found.length > 0 || !/^(?:npm|pnpm|yarn|bun)$/.test(program)) return found;
  // A package manager also runs a tool by its name.
  return args.filter((arg) => TOOLS.test(arg));
}

/** From the program's name on. Quoted words are one argument, as in a commit message. */
function wordsOf(step: string): string[] {
  const words = step
    .replace(/"[^"]*"|'[^']*'/g, '""')
    .split(/\s+/)
    .filter(Boolean);
  const start = words.findIndex((word) => !PREFIX.test(word));
  return start < 0 ? [] : words.slice(start).map((word) => word.replace(/^\.\//, ''));
}
