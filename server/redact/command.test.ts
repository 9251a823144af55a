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
