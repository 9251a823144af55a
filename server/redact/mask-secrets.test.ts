import { createHash } from 'node:crypto';
import { expect, test } from 'vitest';
import { maskSecrets } from './mask-secrets';

const filler = 'a1B2'.repeat(8);
const keyLine = filler.repeat(2);

test.each([
  [`The key is sk-${filler}; keep it.`, 'The key is [masked]; keep it.'],
  [`密钥是sk-${filler}。`, '密钥是[masked]。'],
  [`ghp_${filler}`, '[masked]'],
  [`Authorization: Bearer ${filler}`, 'Authorization: Bearer [masked]'],
  [`DB_PASSWORD="${filler}" npm start`, 'DB_PASSWORD="[masked]" npm start'],
  ['DB_PASSWORD=correcthorse npm start', 'DB_PASSWORD=[masked] npm start'],
  ["const config = { password:  'correcthorse' };", "const config = { password:  '[masked]' };"],
  ['deploy --token Abcdefgh --force', 'deploy --token [masked] --force'],
  ['curl -s -u admin:correcthorse localhost', 'curl -s -u admin:[masked] localhost'],
  ['redis://:horse@cache', 'redis://:[masked]@cache'],
  [
    'export PASSWORD="correct horse"; STRIPE_KEY=correcthorse',
    'export PASSWORD="[masked]"; STRIPE_KEY=[masked]',
  ],
  ['mysql -u root -phorse app', 'mysql -u root -p[masked] app'],
  ['const apiKey: string = "correcthorse";', 'const apiKey: string = "[masked]";'],
  ['os.environ["API_KEY"] = "correcthorse"', 'os.environ["API_KEY"] = "[masked]"'],
  ['<password>correcthorse</password>', '<password>[masked]</password>'],
  ['postgres://app:hunter2@db/app', 'postgres://app:[masked]@db/app'],
  [`before -----BEGIN RSA PRIVATE KEY-----\n${filler}`, 'before [masked]'],
  ['redis-cli -h cache -a horse ping', 'redis-cli -h cache -a [masked] ping'],
  ['gh secret set NAME --body "horse"', 'gh secret set NAME --body "[masked]"'],
  ['echo horse | docker login -u me --password-stdin', 'echo [masked] | docker login -u me --password-stdin'],
  ["printf '%s' 'horse' | gh auth login --with-token", "printf '%s' '[masked]' | gh auth login --with-token"],
  ['process.env.PW || "horse"', 'process.env.PW || "[masked]"'],
  ["process.env.DB_PWD ?? 'horse'", "process.env.DB_PWD ?? '[masked]'"],
  [
    'db:\n  password: |\n    correct\n\n      horse\n  user: app',
    'db:\n  password: |\n    [masked]\n\n      [masked]\n  user: app',
  ],
  [
    ' api_key: >-\r\n-  old\r\n+  new\r\n user: app',
    ' api_key: >-\r\n-  [masked]\r\n+  [masked]\r\n user: app',
  ],
  [
    `${keyLine}\nAbc=\n-----END PRIVATE KEY-----\nafter`,
    '[masked]\n[masked]\n-----END PRIVATE KEY-----\nafter',
  ],
  [`-  "${keyLine}\\n" +\n+  ${keyLine}Abcdef`, '-  "[masked]\\n" +\n+  [masked]'],
])('masks %s', (text, masked) => {
  expect(maskSecrets(text)).toBe(masked);
});

test.each([
  'Finish task-12-before-the-release-of-version-2',
  'The token: refreshed hourly. Send Bearer authentication headers.',
  'See https://example.com:8443/docs and src/sk-learn-helpers-and-other-things.py',
  'DB_PASSWORD=$FROM_VAULT; the --token option; password: input.password',
  'commit 9fceb02d0ae598e95dc970b74767f19372d61af8',
  'redis-cli -a "$REDIS_PASSWORD" ping; redis-cli ping && ls -a docs',
  'echo "$TOKEN" | docker login --password-stdin; echo hello | cat; gh pr create --body Fixes',
  'process.env.PWD || "/srv/app"; process.env.SORT_KEY || "name"; process.env.BYPASS || "false"',
  'run: |\n  npm test\ntoken: |\n  ${{ secrets.TOKEN }}\n',
  `${'9fceb02d'.repeat(8)}\n${'someLongName'.repeat(5)}Name\n`,
])('leaves %s', (text) => {
  expect(maskSecrets(text)).toBe(text);
});

const LETTERS_AND_DIGITS = 'abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789';
const WORDPRESS = `${LETTERS_AND_DIGITS}!@#$%^&*()-_ []{}<>~\`+=,.;:/?|`;

test.each([
  ['token = "@"', 12, 3, LETTERS_AND_DIGITS],
  ['ACME_KEY = "@"', 12, 7, LETTERS_AND_DIGITS],
  ['{"token": "@"}', 64, 2, WORDPRESS],
  ["define( 'NONCE_KEY', '@' );", 64, 2, WORDPRESS],
])(
  'in %s, random values of %i characters are missed less than %i times in 100',
  (form, length, most, signs) => {
    const missed = Array.from({ length: 1000 }, (_, seed) => {
      const bytes = [...createHash('sha512').update(`${seed}`).digest().subarray(0, length)];
      return form.split('@').join(bytes.map((byte) => signs[byte % signs.length]).join(''));
    }).filter((text) => maskSecrets(text) !== form.replace('@', '[masked]'));
    expect(missed.length / 10).toBeLessThan(most);
  },
);

test.each([
  'XMLHttpRequest',
  'getUserById',
  'JSXOpeningElement',
  'Unexpected value (expected one of: a, b or c); see #42!',
  '(?:[A-Za-z_$][0-9A-Za-z_$]*|0[xX][0-9a-fA-F]+)(?![.])',
  'function(e,t){return e.map(n=>n.id+t[0]).join(", ")}',
])('%j is no secret under a vague name', (value) => {
  for (const text of [`token = '${value}'`, `ACME_KEY = '${value}'`]) expect(maskSecrets(text)).toBe(text);
});
