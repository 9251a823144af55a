import { expect, onTestFinished, test, vi } from 'vitest';
import { folderWith } from '@/e2e/support/hub';
import { startWebServer } from './web-server';

const FILES = ['index.html', '404.html', 'teams/team.html', 'teams/team.txt', 'teams/team/__next._tree.txt'];
const authorization = 'Bearer L';

async function start() {
  const logged = vi.spyOn(console, 'error').mockImplementation(() => undefined);
  const fail = () => {
    throw new Error('a bug\u001b[2J');
  };
  const runtime = {
    tokens: { lead: 'L' },
    teamLinks: new Map(),
    listing: { current: fail },
    droppedFiles: { add: fail },
  };
  const folder = folderWith({
    ...Object.fromEntries(FILES.map((name) => [`app/${name}`, name])),
    beside: 'beside',
  });
  const options = { host: '127.0.0.1', port: 0, allowedHosts: [], appDir: `${folder}/app` };
  const { server, port } = await startWebServer(runtime, options);
  onTestFinished(() => {
    server.close().closeAllConnections();
    logged.mockRestore();
  });
  return { logged, ask: (path, init) => fetch(`http://127.0.0.1:${port}${path}`, init) };
}

test.each([
  ['/?token=any', {}, 200, 'index.html'],
  ['/', { range: 'bytes=5-2' }, 200, 'index.html'],
  ['/teams/a%2Fb', {}, 200, 'teams/team.html'],
  ['/teams/a/', {}, 200, 'teams/team.html'],
  ['/teams/a.txt', {}, 200, 'teams/team.html'],
  ['/teams/a.txt', { rsc: '1' }, 200, 'teams/team.txt'],
  ['/teams/a/__next._tree.txt', {}, 200, 'teams/team/__next._tree.txt'],
  ['/teams', {}, 404, '404.html'],
  ['/teams/a/b', {}, 404, '404.html'],
  ['/..%2Fbeside', {}, 404, '404.html'],
  ['/%E0%00', {}, 404, '404.html'],
])('%s with %j is answered %i, with %s', async (path, headers, status, file) => {
  const response = await (await start()).ask(path, { headers });
  expect([response.status, await response.text()]).toEqual([status, file]);
});

test('an internal error is answered and logged, without the query, and a refusal is not logged', async () => {
  const { ask, logged } = await start();
  expect((await ask('/api/trpc/teams.list')).status).toBe(401);
  expect((await ask('/api/trpc/team.record', { headers: { authorization } })).status).toBe(400);
  expect(logged).not.toHaveBeenCalled();

  const headers = { authorization, 'content-type': 'application/octet-stream' };
  for (const response of [
    await ask('/api/trpc/teams.list', { headers: { authorization } }),
    await ask('/api/open?name=private', { method: 'POST', headers, body: 'x' }),
  ]) {
    expect(response.status).toBe(500);
    expect((await response.json()).error.data.code).toBe('INTERNAL_SERVER_ERROR');
  }
  expect(logged.mock.calls.flat()).toEqual([
    expect.stringMatching(/^teams\.list failed: Error: a bug\ufffd.*\n +at /),
    expect.stringMatching(/^POST \/api\/open failed: Error: a bug\ufffd/),
  ]);
});
