/** The programs, verbs and task names that check something. `docs/commands.md` describes them. */
import type { Check } from './model';
import type { CheckKind } from './summaries/model';
import { anyOf } from './words';

type ByKind = Partial<Record<CheckKind, string>>;

const ALIASES = new Map(
  Object.entries({
    tsc: 'tsgo vue-tsc',
    pytest: 'py.test',
    pester: 'invoke-pester',
    mvn: 'mvnw',
    gradle: 'gradlew',
    make: 'gmake',
    npm: 'run-s run-p npm-run-all',
    test: 't nextest',
    build: 'b',
    check: 'c',
  }).flatMap(([name, aliases]) => aliases.split(' ').map((alias) => [alias, name])),
);

/** The one name of a program or a verb that has several. */
export function canonical(name: string): string {
  return ALIASES.get(name) ?? name;
}

export function nameOfCheck({ runner, target }: Check): string {
  return `${runner}:${target}`;
}

function kindsBy(names: ByKind): (name: string) => CheckKind | undefined {
  const patterns = Object.entries(names).map(([kind, words]) => [kind as CheckKind, anyOf(words)] as const);
  return (name) => patterns.find(([, pattern]) => pattern.test(name))?.[0];
}

/** Whatever these are given, they check it. A name that ends in `lint`, `check` or `test` says so by its form. */
export const kindOfTool = kindsBy({
  types: `tsc tsgo vue-tsc svelte-check mypy pyright basedpyright pytype pyre phpstan psalm dialyzer`,
  test: `vitest jest mocha ava tap tape jasmine uvu pytest py\\.test unittest nose2 tox nox behave rspec phpunit pest
    behat ctest bats prove busted gotestsum ginkgo invoke-pester [\\w-]+[-_]tests?`,
  lint: `flake8 pyflakes pycodestyle bandit rubocop standardrb phpcs revive credo clang-tidy knip xo standard ruff
    invoke-scriptanalyzer [\\w-]*lint(?:er)?(?:-cli\\d?)? (?!npm-)[\\w-]+check`,
  build: `py_compile compileall webpack rollup tsup msbuild ninja javac rustc gcc g\\+\\+ clang clang\\+\\+ cc`,
});

const COMPILED: ByKind = { test: 'test', build: 'build', lint: 'lint' };
const VERBS: Record<string, ByKind> = {
  'cargo cross': { test: 'test t nextest', build: 'build b check c', lint: 'clippy' },
  go: { ...COMPILED, lint: 'vet' },
  'dotnet swift zig bazel bazelisk stack cabal dune lein forge xcodebuild ng nest gleam scarb': COMPILED,
  'mix meson': { test: 'test', build: 'compile', lint: 'credo dialyzer' },
  'dart flutter': { test: 'test', lint: 'analyze', build: 'build' },
  'deno biome astro ty pyrefly cargo-deny': { ...COMPILED, lint: 'lint ci', types: 'check' },
  'vite next nuxt nuxi parcel rspack rsbuild tsdown react-scripts vue-cli-service hardhat': {
    ...COMPILED,
    types: 'typecheck',
  },
  'playwright rails artisan django django-admin helm cypress karma detox node-gyp': {
    test: 'test(?::\\w+)?',
    lint: 'lint',
  },
  'terraform tofu buf': { test: 'test', lint: 'validate lint' },
  'pre-commit golangci-lint': { lint: 'run' },
  cypress: { test: 'run' },
  karma: { test: 'start' },
  bun: { test: 'test' },
  ruff: { lint: 'check' },
};
const verbTables = Object.entries(VERBS).map(
  ([programs, verbs]) => [anyOf(programs), kindsBy(verbs)] as const,
);

export function kindOfVerb(program: string, verb: string): CheckKind | undefined {
  return verbTables
    .map(([programs, kindOf]) => (programs.test(program) ? kindOf(verb) : undefined))
    .find(Boolean);
}

export const PACKAGE_MANAGERS = anyOf('npm pnpm yarn bun');
/** These take several targets at once. */
export const BUILD_TOOLS = anyOf(
  'g?make mingw32-make nmake just task rake mage mvnw? gradlew? turbo gulp grunt sbt ant run-[sp] npm-run-all',
);
export const TASK_RUNNERS = anyOf(
  'mise nx lerna moon poe invoke inv composer deno hatch pdm pixi rush wireit',
);

const kindOfTaskWord = kindsBy({
  types: 'typechecks? types tsc mypy pyright',
  test: 'tests? specs? e2e unit unittests? run(?:all)?tests integration coverage cov smoke pytest vitest jest',
  lint: '\\w*lint vet clippy analy[sz]e checkstyle',
  build: 'build compile assemble',
});
/** These check something, and do not say what. */
const ANY_CHECK = anyOf('checks? verify validate ci precommit qa');
/** `test:watch` and `start-test-server` give no verdict. */
const NO_CHECK = anyOf(
  'watch serve start clean install setup seed gen generate update deploy publish open docker image fixtures',
);

/** A task's or a script's name says what it is, as in `test:unit`, `lint-go`, `compileKotlin` or `run_tests`. */
export function readTaskName(name: string): { kind?: CheckKind } | undefined {
  const words = name
    .replace(/type[-_:]?check/i, 'typecheck')
    .split(/[^A-Za-z\d]+|(?<=[a-z])(?=[A-Z])/)
    .map((word) => word.toLowerCase());
  const kind = words.map(kindOfTaskWord).find(Boolean);
  if (words.some((word) => NO_CHECK.test(word))) return undefined;
  return kind || words.some((word) => ANY_CHECK.test(word)) ? { kind } : undefined;
}

/** These check only with `--check` or its like, and otherwise rewrite files. */
export const FORMATTERS =
  anyOf(`prettier black isort autopep8 yapf gofmt gofumpt goimports rustfmt clang-format shfmt
  stylua dprint taplo oxfmt swiftformat pint`);
export const CHECK_MODE = anyOf(
  '--check --check-only --check-formatted --verify-no-changes -check --list-different',
);

/** With one of these, a check only describes itself. */
export const CHECKS_NOTHING = anyOf(`-h --help -help --version -V --collect-only --co --list -list --listTests
  --list-tests --listFiles(?:Only)? --showConfig --show-config --print-config --init --dry-run --just-print --fixtures
  --markers --clearCache --env-info --explain --show-settings`);

/** The language whose `test`, `lint` or `build` task is taken to run a tool. */
export const TOOLS_OF_TASKS: Record<string, RegExp> = {
  npm: anyOf(`vitest jest mocha ava tap tape jasmine uvu node bun tsc svelte-check eslint biome oxlint vite next
    webpack rollup tsup ng react-scripts`),
  composer: anyOf('phpunit pest phpstan psalm phpcs'),
  rake: anyOf('rspec ruby rubocop'),
};

/** What each check also proves when it passes. */
export const INCLUDES: Record<string, RegExp> = {
  'cargo:test': /^cargo:(?:build|check)$/,
  'cargo:build': /^cargo:check$/,
  'cargo:clippy': /^cargo:check$/,
  'go:test': /^go:build$/,
  'go:vet': /^go:build$/,
  'dotnet:test': /^dotnet:build$/,
  'swift:test': /^swift:build$/,
  'mix:test': /^mix:compile$/,
  'mvn:test': /^mvn:(?:test-)?compile$/,
  'mvn:package': /^mvn:(?:(?:test-)?compile|test)$/,
  'mvn:verify': /^mvn:(?:(?:test-)?compile|test|package)$/,
  'mvn:install': /^mvn:(?:(?:test-)?compile|test|package|verify)$/,
  'gradle:test': /^gradle:compile/,
  'gradle:check': /^gradle:(?:compile|test$)/,
  'gradle:build': /^gradle:(?:compile|(?:test|check|assemble)$)/,
  'pytest:': /^(?:unittest:|python:script)$/,
  'node:test': /^node:script$/,
};

/** These print nothing at all when they find nothing. */
export const SILENT_WHEN_CLEAN = anyOf(
  'tsc: eslint: flake8: pyflakes: shellcheck: py_compile: staticcheck: go:build go:vet node:check bash:check',
);
