import { expect, test } from 'vitest';
import { startsOf } from './own-checks';
import { readCommand } from './read';
import { outcomeOf } from './results';

const isCheck = (command, shell = 'bash') =>
  outcomeOf(readCommand(command, shell).script, {}, startsOf(['./gate.sh', 'npx acme "run all"'])).result !==
  undefined;
const lines = (text) => text.trim().split(/\s*\n\s*/);

test.each([
  ...lines(String.raw`
    CI=1 npx vitest run
    npx -y vitest@3 run src
    bash -c "cargo test"
    bash -lc 'cd api && go vet ./...'
    cargo test add
    cargo +nightly clippy -- -D warnings
    cargo nextest run
    cargo fmt --check
    go -C api test ./...
    pnpm --filter web test
    pnpm -r run type-check
    pnpm exec tsc
    pnpm vitest run
    yarn workspace web lint
    npm t
    npm --prefix web run test:unit
    npm run -s build
    npm run test:server
    npm run verify
    bun test
    bun run lint
    deno task test
    deno check main.ts
    make -j 4 test
    make
    make -C lib clean check
    just test cart
    mise run test
    mise run lint:go
    mise exec node@22 -- npm test
    task api:test
    npx turbo run build lint
    npx nx run-many -t test
    composer test
    bundle exec rake test
    ./gradlew :app:testDebugUnitTest
    ./mvnw -q clean verify
    mvn -o test
    ./gradlew :server:test
    ./gradlew assembleRelease
    npm run build:dev
    pnpm turbo run test
    pnpm nx test api
    corepack pnpm test
    yarn workspaces foreach -A run test
    npx run-s lint test
    pdm run test
    python tests/runtests.py
    node test/cart.js
    python manage.py check
    coverage run --source src -m pytest
    php bin/phpunit
    sail artisan test
    bundle exec rake
    bin/rails test:system
    sbt clean test
    cargo xtask test
    npx prettier -c .
    pytest -v
    dotnet test
    swift build
    timeout 60 python3 -m pytest -q
    uv run --with httpx pytest
    .venv/bin/python -m unittest discover -s tests
    coverage run -m pytest
    python manage.py test shop
    docker compose exec -T api pytest
    golangci-lint run ./...
    npx tsgo --noEmit
    npx svelte-check
    npx biome check .
    shellcheck deploy.sh
    hadolint Dockerfile
    ruff check .
    npx prettier --check .
    node --test
    node --import tsx --test test/a.ts
    node --check a.js
    node node_modules/vitest/vitest.mjs run
    php vendor/bin/phpunit
    python3 test_totals.py
    node src/cart.test.js
    node test/run.js
    ./run_tests.sh
    bash scripts/test.sh
    ./scripts/lint
    export API_KEY=abcdef1;npm test
    echo $((1 << n)) && npm test
    out=$(npm test 2>&1)
    for d in a b; do (cd $d && npm test); done
    check() { npm test; }; check
    cd web && FAST=1 bash ./gate.sh --all
    pnpm exec acme 'run all'`),
  'make -j4 \\\n  test',
  'x=$((1 << n))\nnpm test',
  "cat > a.md <<'END'\ntext\nEND\nnpm test",
  'bash <<END\nnpm test\nEND',
])('%s is a check', (command) => expect(isCheck(command)).toBe(true));

test.each([
  ...lines(String.raw`
    git commit -m "make test pass"
    gh pr checks 12
    echo npm test
    ls # npm test
    test -f a.js
    cat test_totals.py
    grep -rn pytest .
    which pytest
    command -v eslint
    pytest --version
    pytest -h
    pytest --collect-only
    npx tsc --init
    npx jest -v
    javac -version
    ctest -N
    python analyze.py
    node build-index.js
    npx vitest list
    npx playwright install
    npm install jest
    npm i -D vitest
    pnpm add -D eslint
    yarn add test
    pip install pytest
    python -m pip install mypy
    cargo add test
    cargo install cargo-nextest
    go get example.com/test
    npm ci
    pnpm peers check
    npm run dev
    npm run test:watch
    npm run clean:build
    npm run start-test-server
    npm view test
    make -n test
    make clean
    make install
    mise install
    composer require phpunit
    docker build .
    ruff format .
    npx prettier --write .
    node scripts/gen_test.js
    node test/fixtures/seed.js
    python -c "import test"
    unused() { npm test; }
    cat gate.sh
    ./gate.shell`),
  'cat > a.md <<EOF\nnpm test\nEOF',
  'cat > a.md <<\\END-OF\nnpm test\nEND-OF',
])('%s is no check', (command) => expect(isCheck(command)).toBe(false));

test.each([
  [String.raw`cd E:\Work\Shop; npm.cmd test -- --run 2>&1 | Select-Object -Last 20`, true],
  [String.raw`& "C:\Program Files\nodejs\node.exe" --test`, true],
  [String.raw`.\gradlew.bat test`, true],
  [String.raw`.\.venv\Scripts\python.exe -m pytest tests\a.py`, true],
  [String.raw`powershell -NoProfile -ExecutionPolicy Bypass -File .\run-tests.ps1`, true],
  ["$env:CI = 'true'; $out = npm test 2>&1", true],
  ['cmd /c "npm test"', true],
  ['try { dotnet test } catch { "no" }', true],
  ['Invoke-Pester', true],
  ['& $python -m pytest', true],
  ['"npm test"', false],
  ["Write-Host 'npm test' # npm test", false],
  ["@'\nnpm test\n'@ | Set-Content a.md", false],
  ["Test-Path 'a'", false],
])('in PowerShell, whether %s is a check', (command, expected) =>
  expect(isCheck(command, 'pwsh')).toBe(expected),
);
