/** How much a check's arguments make it cover. An option that is not known is taken to narrow it. */
import type { Check } from './model';
import { anyOf, pathIn, splitOptions } from './words';

/** These change how a run looks or how fast it is, and not what it proves. */
const NEUTRAL = anyOf(`-[vqsx]+ -j.+ -[TB]\\d*C? -ntp -U -json -failfast -coverprofile -count -timeout
  --(?:no-?)?(?:verbose|quiet|silent|colou?rs?|cache|daemon|progress|header|logo|watch|watchAll|restore)
  --no-cov(?:erage)? --(?:no-?)?(?:capture|fail-fast|summary|isolate|sandbox|warnings|incremental|file-parallelism)
  --run --ci --bail --noEmit --pretty --runInBand --forceExit --detectOpenHandles --passWithNoTests --exitfirst
  --disable-warnings --showlocals --offline --locked --frozen --batch-mode --info --stacktrace --continue --rerun-tasks
  --output-on-failure --if-present --fix --write --show-output --headless --force --parallel --release --check --noinput --keepdb`);
const NEUTRAL_WITH_VALUE =
  anyOf(`--reporters? --test-reporter --tb --maxfail --durations --cov-report --junitxml --import --require --loader
  --ext --format --output-format --message-format --(?:test)?[tT]imeout --test-timeout --maxWorkers --workers --jobs -j -n
  --test-threads --test-concurrency --pool --loglevel --log-level --verbosity --logger --console --outputFile -o -W -parallel`);
const WIDENING =
  anyOf(`--all --workspace --all-features --all-targets --all-files --(?:include-)?ignored -race -P.+ -b --build --noUnused\\w+ --noImplicit\\w+
  --?(?!no|skip)[\\w-]*(?:strict|warnaserror|slow|integration|e2e)[\\w-]*
  -Werror -Wall --tests --doc-tests`);
const WIDENING_WITH_VALUE = anyOf('--features -P -tags --max-warnings -D --deny --cov-fail-under');
/** A run with another of these is another check, neither wider nor narrower. */
const VARIANT_WITH_VALUE = anyOf(
  '-c --config -f --file --manifest-path --target --configuration --rootDir --root',
);
const NARROWING_WITH_VALUE = anyOf(`-[kmtgpe] -run -skip --grep --filter --testNamePattern --test-name-pattern
  --testPathPatterns? --project --package --test --bin --deselect --ignore --exclude --shard -pl -R -E --select`);

const ALL_VALUED = [NEUTRAL_WITH_VALUE, WIDENING_WITH_VALUE, VARIANT_WITH_VALUE, NARROWING_WITH_VALUE];
export const VALUED = new RegExp(
  [...ALL_VALUED, anyOf('-count -timeout')].map(({ source }) => source).join('|'),
);

/** Where a runner gives a common option a meaning of its own. */
const OWN: Record<string, { valued?: RegExp; neutral?: RegExp; variant?: RegExp; narrowing?: RegExp }> = {
  tsc: { variant: anyOf('-p --project') },
  pytest: { neutral: anyOf('-p -l -r[a-zA-Z]+'), valued: anyOf('--cov --color') },
  mvn: { neutral: anyOf('-e -X') },
  jest: { neutral: anyOf('-i') },
  go: { neutral: anyOf('-p') },
  dotnet: { valued: anyOf('-v') },
  gradle: { valued: anyOf('--tests -x'), narrowing: anyOf('--tests -x') },
  cargo: { valued: anyOf('--color'), narrowing: anyOf('--tests') },
  unittest: { valued: anyOf('-s'), narrowing: anyOf('-s') },
};

export const COVERAGE = '--coverage';

export function checkOf(
  runner: string,
  target: string,
  kind: Check['kind'],
  args: string[],
  folder: string,
): Check {
  return { runner, target, kind, folder, ...selectionOf(runner, args) };
}

/** The same check in one package of a monorepo, or in each of them. Neither is the check at its root. */
export function inPackages(check: Check, name?: string): Check {
  const narrowedBy = [...check.narrowedBy, ...(name === undefined ? [] : [`--filter=${name}`])];
  return { ...check, narrowedBy, widenedBy: [...check.widenedBy, '--workspaces'] };
}

/** Settings such as `SKIP_E2E=1` and `RUN_SLOW=1` choose tests as an option does. */
export function withSettings(check: Check, names: readonly string[]): Check {
  const skips = (name: string): boolean => /^(?:SKIP|DISABLE)_/.test(name);
  const adds = names.filter(
    (name) => !skips(name) && /^(?:RUN|WITH|ENABLE)_|E2E|INTEGRATION|SLOW/.test(name),
  );
  return {
    ...check,
    narrowedBy: [...check.narrowedBy, ...names.filter(skips)],
    widenedBy: [...check.widenedBy, ...adds],
  };
}

export function selectionOf(
  runner: string,
  args: string[],
): Pick<Check, 'paths' | 'narrowedBy' | 'widenedBy'> {
  const own = OWN[runner];
  const valued = own?.valued ? anyOf(`${VALUED.source} ${own.valued.source}`) : VALUED;
  // What follows `--` goes to the tool behind a task, and is read the same way.
  const { operands, options } = splitOptions(
    args.filter((arg) => arg !== '--'),
    valued,
  );
  const narrowedBy: string[] = [];
  const widenedBy: string[] = [];
  for (const [name, value] of options) {
    const option = `${name}=${value}`;
    if (/^(?:--coverage|--cov|-cover)$/.test(name)) widenedBy.push(COVERAGE);
    else if (runner === 'tsc' && /^(?:-p|--project)=(?:\.\/?|(?:\.\/)?tsconfig\.json)$/.test(option))
      continue;
    else if (own?.narrowing?.test(name)) narrowedBy.push(option);
    else if (own?.neutral?.test(name) || NEUTRAL.test(name) || NEUTRAL_WITH_VALUE.test(name)) continue;
    else if (WIDENING.test(name) || WIDENING_WITH_VALUE.test(name)) widenedBy.push(option);
    else {
      narrowedBy.push(option);
      if (own?.variant?.test(name) || VARIANT_WITH_VALUE.test(name)) widenedBy.push(option);
    }
  }
  return { paths: pathsOf(runner, operands), narrowedBy, widenedBy };
}

/** Stands for the files of a Go package without those of the packages below it. */
const PACKAGE_ALONE = '(package)';

function pathsOf(runner: string, operands: string[]): string[] {
  const named = runner === 'go' && operands.length === 0 ? ['.'] : operands;
  const paths = named.map((operand) => {
    if (runner === 'go')
      return operand.endsWith('...') ? operand.slice(0, -3) : `${operand}/${PACKAGE_ALONE}`;
    // One test of a file is below that file, as is one line of it.
    const nested = operand.replaceAll('::', '/').replace(/:(?=\d+$)/, '/');
    return runner === 'unittest' && !nested.includes('/')
      ? nested.replace(/\.py$/, '').replaceAll('.', '/')
      : nested;
  });
  const normal = paths.map((path) => pathIn('.', path).replace(/(?<=.)\/$|\.py(?=\/|$)/, ''));
  return normal.some((path) => /^\.$|^[^/]+\.slnx?$/.test(path)) ? [] : normal;
}
