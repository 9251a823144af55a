/** The fixtures were written by the code of commit 6485b89, and must never be written again. */
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { folderWith } from '@/e2e/support/hub';
import { DEFAULT_THRESHOLDS } from '@/lib/team/thresholds';
import { loadTokens } from '@/server/auth/tokens';
import { Journal } from './journal';
import { Records } from './records';

const FIXTURES = join('server', 'records', 'fixtures', 'version-1');
const textOf = (name) => readFileSync(join(FIXTURES, name), 'utf8');
const recordsOf = (name) =>
  textOf(name)
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));

test.each([
  ['as it was written', (text) => text],
  ['with a BOM and CRLF', (text) => `\ufeff${text.replaceAll('\n', '\r\n')}`],
])('version 1 data opens whole %s, and can be added to', async (_how, saved) => {
  const folder = folderWith(
    Object.fromEntries(readdirSync(FIXTURES).map((name) => [name, saved(textOf(name))])),
  );
  expect({ version: 1, ...(await loadTokens(folder, false)) }).toEqual(JSON.parse(textOf('tokens.json')));

  const { settings, verdicts } = await new Records(folder).load();
  await settings.setThresholds({ stopped: 2 });
  expect(settings.thresholds).toEqual({ ...DEFAULT_THRESHOLDS, quiet: 5, abandoned: 60, stopped: 2 });
  expect(settings.snoozesOf('lead')).toEqual([{ key: 'overlap:task-1', until: 4102444800000 }]);
  expect(settings.checks).toEqual(['./verify.sh']);
  expect([...settings.teamLinks]).toEqual([['lead', 'kept-salt']]);
  expect(verdicts.of('lead').verdicts).toEqual(recordsOf('verdicts.jsonl').map(({ verdict }) => verdict));

  const stored = recordsOf('journal.jsonl');
  const entries = stored
    .filter(({ type }) => type === 'action')
    .map(({ id, time, teamId, action }) => {
      const outcome = stored.findLast((record) => record.id === id).outcome ?? { status: 'unconfirmed' };
      return { id, time, teamId, actor: { kind: 'person' }, action, outcome };
    });
  expect(entries).toHaveLength(14);
  expect(await new Journal(folder).entriesOf('lead')).toEqual(entries);
});
