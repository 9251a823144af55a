import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from '@playwright/test';
import { apiOf } from './support/api';
import { RecordedLogs } from './support/busy-recording';
import { cli } from './support/cli';
import { test } from './support/fixtures';

test('bundle does not write over reviews that have not been imported', async ({ serve, scratch }) => {
  const team = new RecordedLogs(join(scratch, 'logs'));
  team.create();
  for (const action of ['claim', 'complete']) team.act('ada', action, 1);
  const [logs, output] = [team.appendTo(join(scratch, 'logs')), join(scratch, 'team.dshreview')];
  const run = (...args) => cli(join(scratch, 'lead'), [...args, '--data-dir', join(scratch, 'data')]);
  const bundle = (from = logs) => run('bundle', from, '--output', output);
  expect((await bundle()).status).toBe(0);

  const { audit } = apiOf(await serve(output));
  const verdict = { taskId: 'task-1', revision: 3, decision: 'accepted', reviewer: 'Reviewer' };
  await audit.review.mutate({ teamId: 'lead', ...verdict });
  const returned = Buffer.from((await audit.bundle.query({ teamId: 'lead' })).base64, 'base64');
  writeFileSync(output, returned);
  expect(await bundle()).toMatchObject({ status: 2, stderr: expect.stringContaining('not been imported') });
  expect(readFileSync(output)).toEqual(returned);

  // Made from itself, it keeps its reviews.
  expect((await bundle(output)).status).toBe(0);
  expect((await run('import', output)).stdout).toContain('Imported 1 verdict');
  expect((await bundle()).status).toBe(0);
});
