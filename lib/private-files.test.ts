import { expect, test } from 'vitest';
import { isPrivateFile } from './private-files';

const PRIVATE = `
  .env app/.ENV.local prod.env .envrc .dev.vars C:\\a\\.npmrc .yarnrc.yml _netrc .pgpass .git-credentials
  id_rsa id_ed25519_deploy kubeconfig prod.kubeconfig credentials config/secrets.yml secrets.prod.json
  service-account-ci.json client_secret_1.json secrets/db_password secrets/db.txt tls/server.key a.pem a.p12
  prod.tfvars prod.tfvars.json a.auto.tfvars.json terraform.tfstate .ssh/config .aws/config .kube/cache/a
`
  .trim()
  .split(/\s+/);

const COPY_MARKS = [
  ...'.bak .BAK .old .orig ~ .1 .enc .backup .gpg .save .tmp .gz .bak.2 .old~ .~3~ -old _backup'.split(' '),
  ...['.2026-01-31', '.bak-20260131', '.1700000000.backup', '.backup.tar.gz', ' copy', ' copy 2', ' (1)'],
];

test.each(PRIVATE)('%s is private, and so are its copies', (path) => {
  expect(['', ...COPY_MARKS].filter((mark) => !isPrivateFile(path + mark))).toEqual([]);
});

test.each([
  'secrets copy.json',
  'credentials (1).json',
  'secrets - 副本.yml',
  'secrets_old.yaml',
  'credentials-prod.json',
  'Copy of secrets.json',
  '#secrets.yml#',
  '.id_rsa.swp',
  'terraform.tfstate.d/prod/terraform.tfstate',
  '.ssh.bak/config',
])('%s is private', (path) => {
  expect(isPrivateFile(path)).toBe(true);
});

test.each(
  `
  secrets.ts src/secrets.ts.bak secrets.test.ts src/secrets/index.ts src/secrets/index.ts.orig env.js env.d.ts
  environment.md keys.ts key.py credentials.go credentials_test.go id_rsa.pub main.tf main.tf.bak tfvars.md
  a.tfstate.ts package.json.old notes.bak backup .bak ~ 1 src/ssh/client.ts docker/Dockerfile monkey a.key.ts
  `
    .trim()
    .split(/\s+/),
)('%s is shown', (path) => {
  expect(isPrivateFile(path)).toBe(false);
});
