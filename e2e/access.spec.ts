import { readFile } from 'node:fs/promises';
import { request } from 'node:http';
import { text } from 'node:stream/consumers';
import { expect } from '@playwright/test';
import { RECORDED_ANSWERS, RECORDING } from '@/demo/recording';
import { TOKENS_HEADER } from '@/lib/credentials';
import { apiOf } from './support/api';
import { test } from './support/fixtures';

/** `fetch` would not let a test set Host. An open stream is answered by its first chunk. */
function send(dashboard, path, { method = 'GET', headers = {}, chunks = [] } = {}) {
  return new Promise((resolve, reject) => {
    const outgoing = request(dashboard.origin + path, { method, headers, agent: false }, async (response) => {
      const isStream = response.headers['content-type'] === 'text/event-stream';
      const body = isStream
        ? await response[Symbol.asyncIterator]()
            .next()
            .then(({ value }) => String(value))
        : await text(response);
      outgoing.destroy();
      resolve({ status: response.statusCode, headers: response.headers, body });
    }).on('error', reject);
    for (const chunk of chunks) outgoing.write(chunk);
    outgoing.end();
  });
}

test('queries and the stream refuse a missing token, and pages too refuse a foreign Host or Origin', async ({
  serve,
}) => {
  const dashboard = await serve(RECORDING);
  const [id] = Object.keys(JSON.parse(await readFile(RECORDED_ANSWERS, 'utf8')));
  const authorization = `Bearer ${dashboard.tokens.lead}`;
  const stream = `/api/trpc/team.watch?input=${encodeURIComponent(JSON.stringify({ teamId: id }))}`;
  for (const path of ['/', `/teams/${id}`, '/icon.svg', '/api/trpc/teams.list', stream]) {
    const statusWith = async (headers) => (await send(dashboard, path, { headers })).status;
    expect(await statusWith({ authorization }), path).toBe(200);
    expect(await statusWith({ [TOKENS_HEADER]: `wrong,${dashboard.tokens.lead}` }), path).toBe(200);
    const withoutToken = path.startsWith('/api/') ? 401 : 200;
    expect(await statusWith({}), path).toBe(withoutToken);
    expect(await statusWith({ authorization: 'Bearer wrong' }), path).toBe(withoutToken);
    expect(await statusWith({ [TOKENS_HEADER]: 'wrong' }), path).toBe(withoutToken);
    expect((await send(dashboard, path, { headers: { authorization } })).headers, path).toMatchObject({
      'content-security-policy': expect.stringContaining("frame-ancestors 'none'"),
      'x-content-type-options': 'nosniff',
      'cache-control': expect.stringMatching(/no-store|no-cache/),
    });
    expect(await statusWith({ authorization, host: 'evil.example' }), path).toBe(403);
    expect(await statusWith({ authorization, origin: 'http://evil.example' }), path).toBe(403);
    expect(await statusWith({ authorization, origin: 'http://127.0.0.1:1' }), path).toBe(403);
  }
  const stranger = apiOf({ ...dashboard, tokens: { lead: 'wrong' } });
  await expect(stranger.teams.list.query()).rejects.toMatchObject({ data: { code: 'UNAUTHORIZED' } });

  // Compression would hold small events back.
  const compressible = await send(dashboard, stream, {
    headers: { authorization, 'accept-encoding': 'gzip' },
  });
  expect(compressible.body).toContain('event: connected');
});

test('an oversized body is refused, whether or not it declares its length', async ({ serve }) => {
  const dashboard = await serve(RECORDING);
  const headers = { authorization: `Bearer ${dashboard.tokens.lead}`, 'content-type': 'application/json' };
  const body = JSON.stringify({ reason: 'x'.repeat(300_000) });
  for (const path of ['/api/trpc/task.reassign', '/']) {
    const declared = await fetch(dashboard.origin + path, { method: 'POST', headers, body });
    expect(declared.status).toBe(413);
  }
  const chunked = await send(dashboard, '/api/trpc/task.reassign', {
    method: 'POST',
    headers,
    chunks: [body],
  });
  expect(chunked.status).toBe(413);
  expect(JSON.parse(chunked.body).error.data.code).toBe('PAYLOAD_TOO_LARGE');
});

test('a link sets no cookie, and the Reviewer link does not cost the Lead their role', async ({
  page,
  context,
  serve,
}) => {
  const dashboard = await serve(RECORDING);
  await page.goto(dashboard.origin);
  await expect(page.getByRole('heading')).toHaveText('This dashboard needs an access link');

  await page.goto(dashboard.links.reviewer);
  await expect(page).toHaveURL(`${dashboard.origin}/`);
  await page.getByRole('button', { name: 'Role: Reviewer' }).click();
  await expect(page.getByRole('menuitemradio', { name: /^Lead/ })).toBeDisabled();

  await page.goto(dashboard.links.lead);
  await page.goto(dashboard.links.reviewer);
  await page.getByRole('button', { name: 'Role: Lead' }).click();
  await page.getByRole('menuitemradio', { name: /^Reviewer/ }).click();
  await expect(page.getByRole('button', { name: 'Role: Reviewer' })).toBeVisible();
  await page.reload();
  await page.getByRole('button', { name: 'Role: Reviewer' }).click();
  await page.getByRole('menuitemradio', { name: /^Lead/ }).click();
  await expect(page.getByRole('button', { name: 'Role: Lead' })).toBeVisible();

  // The Lead link brings the Lead's role back.
  await page.getByRole('button', { name: 'Role: Lead' }).click();
  await page.getByRole('menuitemradio', { name: /^Reviewer/ }).click();
  await expect(page.getByRole('button', { name: 'Role: Reviewer' })).toBeVisible();
  await page.goto(dashboard.links.lead);
  await expect(page.getByRole('button', { name: 'Role: Lead' })).toBeVisible();
  expect(await context.cookies()).toEqual([]);
});
