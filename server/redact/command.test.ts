import { expect, test } from 'vitest';
import { readCommand } from '@/lib/shell/read';
import { redactCommand } from './command';

function shown(source, shell = 'bash') {
  const { script, layout } = readCommand(source, shell);
  return redactCommand(source, script, layout);
}

test.each([
  ['echo PLAIN=horsey >> .env && npm test', 'echo [masked] >> .env && npm test'],
  [
    'cat > "app/.env.local" <<EOF\nPLAIN=horsey\nEOF\nrm a',
    'cat > "app/.env.local" <<EOF\n[masked]\nEOF\nrm a',
  ],
  ["sed -i 's/a/PLAIN=horsey/' .env; ls", 'sed -i [masked] .env; ls'],
  ['printf horsey | sudo tee -a .npmrc', 'printf [masked] | sudo tee -a .npmrc'],
  ['{ echo horsey; echo horsey; } > .env', '{ echo [masked]; echo [masked]; } > .env'],
  ['V=horsey; echo "A=$V" > "$DIR/.env"', 'V=[masked]; echo [masked] > "$DIR/.env"'],
  ['cat .env | grep horsey', 'cat .env | grep [masked]'],
  ['sh -c "echo horsey > .env; ls"', 'sh -c "echo [masked] > .env; ls"'],
  [`node -e "fs.writeFileSync('.env', 'horsey')" && ls`, 'node -e [masked] && ls'],
  [`python -c "open(join(home, '.env'), 'a').write('horsey')"`, 'python -c [masked]'],
  ['echo "horsey > .env', '[masked]'],
  ['F="$PWD/.env"; echo A=horsey >> "$F"', 'F="$PWD/.env"; echo [masked] >> "$F"'],
  ['echo A=horsey >> ${F:-.env}', 'echo [masked] >> ${F:-.env}'],
  ['cd ~/.ssh && echo horsey > deploy', 'cd ~/.ssh && echo [masked] > deploy'],
  ['sed -i s/A=.*/A=horsey/ .env*', 'sed -i [masked] .env*'],
  ['echo horsey | npx wrangler secret put A', 'echo [masked] | npx wrangler secret put A'],
  ['kubectl create secret generic a --from-literal=db=horsey', 'kubectl create secret generic a [masked]'],
  [
    "$p = Join-Path $root '.env'; Add-Content $p A=horsey",
    "$p = Join-Path $root '.env'; Add-Content $p [masked]",
    'pwsh',
  ],
  ['export API_KEY=horsey1;npm test', 'export API_KEY=[masked];npm test'],
  ['echo horsey | docker login --password-stdin', 'echo [masked] | docker login --password-stdin'],
  ['pytest --token=horsey123X', 'pytest --token=[masked]'],
  [
    "Set-Content -Path .env -Value 'A=horsey'; npm test",
    'Set-Content -Path .env -Value [masked]; npm test',
    'pwsh',
  ],
  [
    "$text = @'\nA=horsey\n'@\n$text | Out-File .env",
    "$text = @'\n[masked]\n'@\n$text | Out-File .env",
    'pwsh',
  ],
])('only the secret part of %j is withheld', (source, expected, shell) => {
  const result = shown(source, shell);
  expect(result.command).toBe(expected);
  expect(JSON.stringify(result)).not.toContain('horsey');
});

test.each([
  'mv /tmp/e .env',
  'cp -f /tmp/e app/.env.local',
  'sudo install -m 600 /tmp/e .env',
  'cat /tmp/e >> .env',
  'cat /tmp/e | sort -u | tee .env',
  'envsubst < /tmp/e > .env',
  'while read l; do echo "$l"; done < /tmp/e > .env',
  'dd if=/tmp/e of=.env',
  'cd /tmp && mv e /srv/app/.env',
  'cp /tmp/e /tmp/f.txt; mv /tmp/f.txt credentials',
  'cp /tmp/e ~/.ssh/',
  'cp -r /tmp/ ~/.aws',
  'cat /tmp/* > .env',
  'V=$(cat /tmp/e); echo $V > .env',
  'bash -c "mv /tmp/e .env"',
  'gh secret set A < /tmp/e',
  'kubectl create secret generic a --from-file=/tmp/e',
  `python -c "shutil.copy('/tmp/e', '.env')"`,
])('what goes into a file is withheld when %j follows', (copy) => {
  expect(shown(`cat > /tmp/e <<EOF\nA=horsey\nEOF\n${copy}`).command).toMatch(
    /^cat > \/tmp\/e <<EOF\n\[masked]\nEOF\n/,
  );
});

test.each([
  ['T=$(mktemp); echo A=horsey > "$T"; mv "$T" .env'],
  ['echo A=horsey | tee $OUT; cp $OUT .env'],
  ["sed 's/A=.*/A=horsey/' a.txt > b.txt && mv b.txt .env"],
  ["Set-Content $env:TEMP\\e 'A=horsey'; Move-Item $env:TEMP\\e -Destination .env", 'pwsh'],
  ["'A=horsey' > e.txt; Get-Content e.txt | Add-Content .env", 'pwsh'],
  ["'A=horsey' > e.txt; Rename-Item e.txt .env", 'pwsh'],
])('%j does not show what it passes through another file', (source, shell?) => {
  expect(JSON.stringify(shown(source, shell))).not.toContain('horsey');
});

test.each([
  'echo hello > a.txt; cp .env.example .env',
  'echo hello > a.txt; mv a.txt b.txt; cat b.txt .env',
  'echo hello > a.js; node --env-file .env a.js > log',
  'echo hello > a.txt; ls . > secrets.txt',
  'echo hello > web/e; mv e .env',
  'mv /tmp/e .env; echo hello > /tmp/e',
  'grep -rn item.key src && rm -rf lib',
  'grep DATABASE_URL .env',
  'rg -t ts process.env src',
  `node -e "fs.writeFileSync('a.js', 'item.key')"`,
  'cp .env.example .env; echo done',
  'source .env && npm test 2>&1',
  'node -e "console.log(process.env)" > out',
  'echo .env >> .gitignore',
])('%j is shown whole', (source) => expect(shown(source).command).toBe(source));

test('a here-document is shortened, and can be left out', () => {
  const { command, withoutDocuments } = shown(
    `cat > a <<EOF\n${'line\n'.repeat(2000)}EOF\necho $((1 << n))\nnpm test`,
  );
  expect(command).toMatch(/^cat > a <<EOF\n(line\n){200}…\nEOF\necho .*\nnpm test$/);
  expect(withoutDocuments).toBe('cat > a <<EOF\n…\nEOF\necho $((1 << n))\nnpm test');
});

test.each([
  'npm test -- --token MARK8abcdefgh123456',
  'npm test -- sk-MARK4abcdefgh0123456789abcd',
  'pytest --password MARK22abc123 tests',
  'make test DATABASE_URL=postgres://u:MARK7abc123@h/db',
  './gradlew test -Ptoken=MARK3abcdefgh123456',
  'PASSWORD=MARK20abc123; npm test -- $PASSWORD',
  'PASSWORD=MARK20abc123; make test-$PASSWORD; $PASSWORD',
  'TOKEN=MARK1abcdefgh123456; cd /tmp/$TOKEN && git add $TOKEN && rm $TOKEN/*.js > $TOKEN.log; npm test',
  'V=MARKplain; echo A=$V > .env; pytest $V',
])('no string of the script of %j holds its secret', (source) => {
  expect(JSON.stringify(shown(source))).not.toMatch(/MARK/i);
});

test('a password that is also a word of the command is hidden where it is the password', () => {
  const { script } = shown('pytest postgres://postgres:postgres@db/app');
  expect(JSON.stringify(script)).not.toContain('postgres@');
});

test('the hash of an echoed secret is not kept', () => {
  const { steps } = shown('PASSWORD=MARK20abc123; echo $PASSWORD; echo done').script;
  expect(steps.map(({ echoes }) => echoes !== undefined)).toEqual([false, true]);
});

test('what stands beside a secret stays in the script', () => {
  const { steps } = shown(
    'D=tests; cd web && API_KEY=MARK5abcdefgh123456 pytest $D/a.py::one --cov > out/t.log',
  ).script;
  expect(steps.at(-1)).toMatchObject({
    checks: [{ runner: 'pytest', folder: 'web', paths: ['tests/a/one'], widenedBy: ['--coverage'] }],
    edits: [{ path: 'web/out/t.log' }],
  });
});
