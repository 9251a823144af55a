/** The commands that count as checking one's work. `docs/auditing.md` lists them. */
const CHECKS = [
  /\b(?:npm|pnpm|yarn|bun|deno|make|just)\s+(?:run\s+)?(?:test|lint|check|typecheck|build)\b/g,
  /\b(?:cargo|go|dotnet|swift|mix)\s+(?:test|build|check|clippy|vet)\b/g,
  /\b(?:mvnw?|gradlew?)\s+(?:\S+\s+){0,3}(?:test|verify|check|build)\b/g,
  /\bnode\s+(?:--\S+\s+)*--(?:test|check)\b/g,
  /\bplaywright\s+test\b/g,
  // A tool's name counts only where a command starts, so that `cat vitest.config.ts` does not.
  /(?:^|[;&|(\n]\s*|\b(?:npx|exec|run|-m)\s+|\s-m\s+|\/\.?bin\/)(?:\w+=\S*\s+)*(?:vitest|jest|pytest|unittest|tox|mypy|ruff|eslint|tsc|rspec|phpunit|ctest)(?=[\s;]|$)/g,
];

export const MAX_EXTRA_CHECKS = 100;
export const MAX_CHECK_LENGTH = 200;

export function isCheck(command: string, extra: readonly string[] = []): boolean {
  return checksIn(command, extra).length > 0;
}

/** Names the checks that a command runs, such as `test` or `lint`. Each of `extra` is the start of one, in whole words. */
export function checksIn(command: string, extra: readonly string[] = []): string[] {
  // Quoted words are an argument, as in a commit message, unless they are handed to a shell.
  const run = withoutHeredocs(command).replace(
    /(sh\s+-\w*c\s+)?(?:"([^"]*)"|'([^']*)')/g,
    (_quoted, shell?: string, double?: string, single?: string) => (shell ? `;${double ?? single};` : '""'),
  );
  const known = CHECKS.flatMap((pattern) =>
    [...run.matchAll(pattern)].map(([words]) => /\w+$/.exec(words)?.[0] ?? ''),
  );
  const wordsOf = (text: string): string =>
    `${text
      .trim()
      .replace(/\s+/g, ' ')
      .replace(/"[^"]*"|'[^']*'/g, '""')
      .replace(/^\.\//, '')} `;
  const steps = run
    .split(/[;&|()\n]/)
    .map((step) => wordsOf(step.replace(/^\s*(?:\w+=\S*\s+)*(?:(?:ba)?sh\s+)?/, '')));
  const own = extra.filter((start) =>
    steps.some((step) => step.startsWith(wordsOf(start.replace(/^(?:ba)?sh\s+/, '')))),
  );
  return [...known, ...own];
}

/** The operator with its delimiter, the rest of that line, and then the body. */
const HEREDOC = /(<<-?\s*(['"]?)([A-Za-z_]\w*)\2)([^\n]*)\n[\s\S]*?(?:\n[ \t]*\3(?=\n|$)|$)/g;

/** A here-document's body is the content of a file, whatever it looks like. */
export function withoutHeredocs(command: string): string {
  return command.replace(HEREDOC, '$4');
}

export function elideHeredocs(command: string): string {
  return command.replace(HEREDOC, '$1$4\n…\n$3');
}
