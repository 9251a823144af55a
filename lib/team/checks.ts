/** The commands that count as checking one's work. `docs/operating.md` lists them. */
const CHECKS = [
  /\b(?:npm|pnpm|yarn|bun|deno|make|just)\s+(?:run\s+)?(?:test|lint|check|typecheck|build)\b/,
  /\b(?:cargo|go|dotnet|swift|mix)\s+(?:test|build|check|clippy|vet)\b/,
  /\b(?:mvnw?|gradlew?)\s+(?:\S+\s+){0,3}(?:test|verify|check|build)\b/,
  /\bnode\s+--test\b/,
  /\bplaywright\s+test\b/,
  // A tool's name counts only where a command starts, so that `cat vitest.config.ts` does not.
  /(?:^|[;&|(]\s*|\b(?:npx|exec|run|-m)\s+|\s-m\s+)(?:vitest|jest|pytest|unittest|tox|mypy|ruff|eslint|tsc|rspec|phpunit|ctest)(?=\s|$)/,
];

export function isCheck(command: string): boolean {
  return CHECKS.some((pattern) => pattern.test(command));
}
