/** The commands that count as checking one's work. `docs/auditing.md` lists them. */
const CHECKS = [
  /\b(?:npm|pnpm|yarn|bun|deno|make|just)\s+(?:run\s+)?(?:test|lint|check|typecheck|build)\b/,
  /\b(?:cargo|go|dotnet|swift|mix)\s+(?:test|build|check|clippy|vet)\b/,
  /\b(?:mvnw?|gradlew?)\s+(?:\S+\s+){0,3}(?:test|verify|check|build)\b/,
  /\bnode\s+(?:--\S+\s+)*--(?:test|check)\b/,
  /\bplaywright\s+test\b/,
  // A tool's name counts only where a command starts, so that `cat vitest.config.ts` does not.
  /(?:^|[;&|(\n]\s*|\b(?:npx|exec|run|-m)\s+|\s-m\s+|\/\.?bin\/)(?:\w+=\S*\s+)*(?:vitest|jest|pytest|unittest|tox|mypy|ruff|eslint|tsc|rspec|phpunit|ctest)(?=[\s;]|$)/,
];

export const MAX_EXTRA_CHECKS = 100;
export const MAX_CHECK_LENGTH = 200;

/** Each of `extra` is the start of a command, in whole words. */
export function isCheck(command: string, extra: readonly string[] = []): boolean {
  // Quoted words are an argument, as in a commit message, unless they are handed to a shell.
  const run = withoutHeredocs(command).replace(
    /(sh\s+-\w*c\s+)?(?:"([^"]*)"|'([^']*)')/g,
    (_quoted, shell?: string, double?: string, single?: string) => (shell ? `;${double ?? single};` : '""'),
  );
  if (CHECKS.some((pattern) => pattern.test(run))) return true;
  const wordsOf = (text: string): string =>
    `${text
      .trim()
      .replace(/\s+/g, ' ')
      .replace(/"[^"]*"|'[^']*'/g, '""')
      .replace(/^\.\//, '')} `;
  const steps = run
    .split(/[;&|()\n]/)
    .map((step) => wordsOf(step.replace(/^\s*(?:\w+=\S*\s+)*(?:(?:ba)?sh\s+)?/, '')));
  return extra.some((start) =>
    steps.some((step) => step.startsWith(wordsOf(start.replace(/^(?:ba)?sh\s+/, '')))),
  );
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
