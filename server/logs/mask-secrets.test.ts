import { expect, test } from 'vitest';
import { maskSecrets } from './mask-secrets';

const filler = 'a1B2'.repeat(8);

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
])('masks %s', (text, masked) => {
  expect(maskSecrets(text)).toBe(masked);
});

test.each([
  'Finish task-12-before-the-release-of-version-2',
  'The token: refreshed hourly. Send Bearer authentication headers.',
  'See https://example.com:8443/docs and src/sk-learn-helpers-and-other-things.py',
  'DB_PASSWORD=$FROM_VAULT; the --token option; password: input.password',
  'commit 9fceb02d0ae598e95dc970b74767f19372d61af8',
])('leaves %s', (text) => {
  expect(maskSecrets(text)).toBe(text);
});
