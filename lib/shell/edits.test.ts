import fc from 'fast-check';
import { normalize } from 'pathe';
import { expect, test } from 'vitest';
import { readCommand } from './read';
import { plain } from './words';

/** A removal starts with `-`, and `?` stands for files that are not named. */
function changesOf(command, shell = 'bash') {
  const { steps, broken } = readCommand(command, shell).script;
  const changes = steps.flatMap(({ edits, unlisted }) => [
    ...edits.map(({ path, how }) => (how === 'removal' ? `-${normalize(plain(path))}` : path)),
    ...(unlisted ? [`?${unlisted.under ?? ''}`] : []),
  ]);
  return [...changes, ...(broken ? ['(broken)'] : [])].join(' ');
}

test.each([
  ['echo a >> NOTES.md 2>&1', 'NOTES.md'],
  ['echo a > a # first\necho $(date) > b', 'a b'],
  ['cd docs && make html | tee -a "my log"', '? docs/my log'],
  ['cat > a.js <<EOF\nconst f = (x) => x > 1;\nEOF\necho b &> b', 'a.js b'],
  ['echo $((1 << n))\necho a > a', 'a'],
  ['{ echo a; echo b; } > c', 'c'],
  ['(cd a && touch x); touch y; pushd b; touch z; popd; touch w', 'a/x y b/z w'],
  ["sed -i 's/a/b/' x y", 'x y'],
  ["sed -i '' -e 's/a/b/' -e 's/c/d/' x", 'x'],
  ["sed -E -i.bak 's/a/b/' x", 'x'],
  ["sudo perl -pi -e 's/a/b/' x", 'x'],
  ["awk -i inplace '{ print }' x", 'x'],
  ['rm -rf -- lib src/{a,b}.js', '-lib -src/a.js -src/b.js'],
  ['cd src && mv money.ts lib/', '-src/money.ts src/lib/money.ts'],
  ['mv a.js b.js lib', '-a.js -b.js lib/a.js lib/b.js'],
  ['cp -r src ../copy; cp -t lib a.js; ln -s ../a b', '../copy lib/a.js b'],
  ['git mv a.js b.js && git -C web rm -r old', '-a.js b.js -web/old'],
  ['git checkout -- a; git checkout HEAD~1 b; git checkout c.js; git restore --source=HEAD d', 'a b c.js d'],
  ['F=src/a.js; sed -i s/a/b/ "$F"; for f in x y; do rm $f.js; done', 'src/a.js -x.js -y.js'],
  ['sh -c "cd a && rm b"', '-a/b'],
  ['dd if=a of=b; curl -so c example.com; truncate -s 0 d', 'b c d'],
  ['gofmt -w a.go; npx prettier --write b.ts; npx eslint --fix c.ts', 'a.go b.ts c.ts'],
  ['patch -p1 <<END\n--- a/x.js\n+++ b/x.js\nEND', 'x.js'],
  ['git apply <<END\n--- a/x.js\n+++ b/x.js\nEND', 'x.js'],
  ["python3 - <<'END'\nf = Path('a.ts')\nf.write_text(f.read_text().upper())\nEND", 'a.ts'],
  [`node -e "require('fs').writeFileSync('a.json', '{}')"`, 'a.json'],
  ["cd src/views && sed -i 's/a/b/' *.ts", '?src/views'],
  ['find src -name "*.js" -exec sed -i s/a/b/ {} +', '?src'],
  ['grep -rl a . | xargs sed -i s/a/b/', '?'],
  ['cd "$DIR" && rm ../a', '?'],
  ['here=$PWD; cd a; rm "$here/b" "$PWD/c"', '-b -a/c'],
  ['cd "$(git rev-parse --show-toplevel)" && rm a', '-a'],
  ['files=(a b); for f in "${files[@]}"; do rm $f; done', '-a -b'],
  ["cat <<'END' | python3\nopen('a.py', 'w')\nEND", 'a.py'],
  [`python -c "os.chdir('src'); open('a.py', 'w')"`, '?'],
  ['cp /tmp/Makefile.new Makefile; git checkout chore/next.js', 'Makefile ?'],
  ['find lib -name "*.js" | xargs rm', '?lib'],
  ['find . -name __pycache__ -exec rm -rf {} +; find . -name "*.pyc" | xargs rm; rm -r dist/*', ''],
  ['if [ -d a ]; then cd a; fi; rm b', '?'],
  [
    'npx prettier --write .; cargo fmt; npm run generate; ./gen.sh; npm install; git pull; npm run lint:fix',
    '? ? ? ? ? ? ?',
  ],
  [`python -c "open(name, 'w')"`, '?'],
  ['echo "a > b"; [[ a > b ]]; (( a > 1 )); ls 2>/dev/null >&2', ''],
  ["sed -n '1,9p' a; grep -i x a; awk '$1 > 2' a; cat a | sort; mkdir -p b; curl -s example.com", ''],
  ['git checkout -b a; git restore --staged a; git rm --cached a; git status; git commit -m "rm a"', ''],
  [`npm test; npx prettier --check .; python -c "print(open('a').read())"; npm ls; node --version`, ''],
  ['echo "open', '(broken)'],
])('%j changes %j', (command, changes) => expect(changesOf(command)).toBe(changes));

test.each([
  [String.raw`"x" > src\cart\notes.txt`, 'src/cart/notes.txt'],
  ["Set-Content -Path 'a.json' -Value '{}' -Encoding utf8; Add-Content b.txt text", 'a.json b.txt'],
  ["(Get-Content a.js -Raw) -replace 'x', 'y' | Set-Content -NoNewline a.js", 'a.js'],
  ["@'\nrm b > c\n'@ | Out-File -Encoding utf8 -FilePath a.txt", 'a.txt'],
  [
    String.raw`Remove-Item -Recurse -Force 'tools\a.js', b -ErrorAction SilentlyContinue 2>$null`,
    '-tools/a.js -b',
  ],
  [
    String.raw`cd src; Move-Item a.js lib\; Copy-Item -Destination c.js -Path b.js`,
    '-src/a.js src/lib/a.js src/c.js',
  ],
  [
    String.raw`Rename-Item src\a.js b.js; New-Item -ItemType File c.js; New-Item -ItemType Directory d`,
    '-src/a.js src/b.js c.js',
  ],
  [
    String.raw`$p = "E:\Work\a.js"; [System.IO.File]::WriteAllText($p, $text, (New-Object Text.UTF8Encoding $false))`,
    'E:/Work/a.js',
  ],
  ["foreach ($f in 'a', 'b') { del $f }", '-a -b'],
  [String.raw`if (Test-Path a) { rm a } else { git checkout -- src\b.js }`, '-a src/b.js'],
  [String.raw`cmd /c "del /q a\b.js c"`, '-a/b.js -c'],
  [String.raw`Remove-Item src\*.js`, '?src'],
  ['Get-ChildItem *.js | ForEach-Object { Remove-Item $_.FullName }', '?'],
  [
    "Remove-Item Env:CI; Remove-Item a -WhatIf; 'a > b'; Get-Process | Where-Object { $_.CPU -gt 1 } > $null",
    '',
  ],
  ["try { (Invoke-WebRequest 'http://localhost/').StatusCode } catch { 'down' }; $h = @{ a = 1; b = 2 }", ''],
  [
    String.raw`$root = 'E:\W'; $p = Join-Path $root 'a.js'; Set-Content $p x; rm (Resolve-Path b).Path`,
    'E:/W/a.js -b',
  ],
  ["$files = @('a', 'b'); foreach ($f in $files) { del $f }", '-a -b'],
  ['Get-Item a.js | Remove-Item -Force; Get-ChildItem lib -Filter *.js | Remove-Item', '-a.js ?lib'],
  [
    "@'\n*** Update File: a.js\n'@ | apply_patch; $xml.Save('b.csproj'); Set-Content @given",
    'a.js b.csproj ?',
  ],
  ['Write-Host "open', '(broken)'],
])('in PowerShell, %j changes %j', (command, changes) => expect(changesOf(command, 'pwsh')).toBe(changes));

test('any text is read to an end, in both shells', () => {
  const pieces = [
    ...'(){}[]|&;<>"\'`$@#,\n\\=*',
    ' ',
    'if ',
    'a',
    'rm ',
    '<<',
    '$(',
    "@'\n",
    'function f ',
    'foreach ($a in ',
    'f() { f; }; f',
    'xargs ',
    'env ',
  ];
  const text = fc
    .array(fc.constantFrom(...pieces), { maxLength: 30, size: 'max' })
    .map((some) => some.join(''));
  fc.assert(
    fc.property(text, fc.constantFrom('bash', 'pwsh'), (source, shell) => {
      expect(readCommand(source, shell).script.steps.length).toBeLessThanOrEqual(1000);
    }),
    { numRuns: 3000, seed: 13 },
  );
});

test.each([
  ['nested too deeply', '$('.repeat(20_000)],
  ['too long', 'ls;'.repeat(2000)],
])('a command that is %s is marked as not read in full', (_how, command) => {
  expect(['bash', 'pwsh'].map((shell) => readCommand(command, shell).script.broken)).toEqual([true, true]);
});
