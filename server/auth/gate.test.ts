import { expect, test } from 'vitest';
import { accessOf } from './access';
import { judgeRequest } from './gate';

const tokens = { lead: 'L', reviewer: 'R' };
const cookie = 'dsh_team_3081_lead=L';
const json = { 'content-type': 'application/json' };

function judge(line, headers, options = {}) {
  const [method, path] = line.split(' ');
  const request = {
    method,
    url: new URL(`http://x${path}`),
    headers: new Headers({ host: '127.0.0.1:3081', ...headers }),
  };
  return judgeRequest(request, {
    tokens,
    teamLinks: new Map(),
    host: '127.0.0.1',
    allowedHosts: [],
    ...options,
  });
}

test.each([
  ['pass', 'GET /', { cookie, host: 'localhost:3081' }],
  ['pass', 'GET /', { cookie, 'sec-fetch-site': 'cross-site', 'sec-fetch-dest': 'document' }],
  ['pass', 'POST /api/trpc/x', { cookie, ...json, origin: 'http://127.0.0.1:3081' }],
  ['pass', 'POST /api/trpc/x', { authorization: 'Bearer R', ...json }],
  ['pass', 'GET /', { cookie, host: 'proxy.example:3081' }, { allowedHosts: ['Proxy.example'] }],
  ['pass', 'GET /', { cookie, host: '192.0.2.1:3081' }, { host: '0.0.0.0' }],
  [403, 'GET /', { cookie, host: '192.0.2.1:3081' }],
  [403, 'GET /', { cookie, host: 'evil.example:3081' }, { host: '0.0.0.0' }],
  [403, 'GET /', { cookie, host: 'localhost.evil.example:3081' }],
  [403, 'GET /', { cookie, origin: 'null' }],
  [403, 'GET /api/trpc/x', { cookie, 'sec-fetch-site': 'same-site', 'sec-fetch-dest': 'script' }],
  [403, 'POST /api/trpc/x', { cookie, ...json }],
  [401, 'GET /', { cookie: 'dsh_team_3082_lead=L' }],
  [401, 'GET /', { cookie: 'dsh_team_3081_lead=R' }],
  [401, 'GET /?token=wrong', { cookie }],
  [401, 'GET /api/trpc/x?token=L', {}],
  [415, 'POST /api/trpc/x', { authorization: 'Bearer L', 'content-type': 'multipart/form-data; boundary=x' }],
])('%s: %s with %j', (expected, line, headers, options) => {
  const verdict = judge(line, headers, options);
  expect(verdict.status ?? verdict.kind).toBe(expected);
});

test.each([
  ['pass', { origin: 'https://teams.example', 'sec-fetch-site': 'same-origin' }],
  ['pass', { origin: 'http://teams.example:8080', 'x-forwarded-host': 'Teams.example:8080, inner' }],
  ['pass', { origin: 'http://teams.example', forwarded: 'for=192.0.2.1;host="teams.example"' }],
  [403, { origin: 'https://teams.example' }],
  // dsh Web, behind the same proxy on another port.
  [
    403,
    {
      origin: 'https://teams.example:8443',
      'sec-fetch-site': 'same-site',
      'x-forwarded-host': 'teams.example',
    },
  ],
  [403, { origin: 'https://other.example', 'sec-fetch-site': 'same-origin' }],
  [403, { origin: 'null', 'sec-fetch-site': 'same-origin' }],
])('%s: a change through a proxy that rewrites Host, with %j', (expected, headers) => {
  const verdict = judge(
    'POST /api/trpc/x',
    { cookie, ...json, ...headers },
    { allowedHosts: ['teams.example'] },
  );
  expect(verdict.status ?? verdict.kind).toBe(expected);
});

test.each([
  [true, { forwarded: 'proto=https;host=a, proto=http' }],
  [false, { 'x-forwarded-proto': 'http' }],
])('the cookie is Secure: %s, with %j', (secure, headers) => {
  expect(judge('GET /?token=R', headers).cookies[0].includes('; Secure')).toBe(secure);
});

test('signing in keeps the rest of the link, and never redirects to another host', () => {
  expect(judge('GET /teams/a?task=task-1&token=R').location).toBe('/teams/a?task=task-1');
  expect(judge('GET //evil.example/?token=R').location).toBe('/evil.example/');
});

test('the role cookie grants nothing', () => {
  const headers = new Headers({
    host: 'localhost:3081',
    cookie: 'dsh_team_3081_reviewer=R; dsh_team_3081_role=lead',
  });
  expect(accessOf(headers, { tokens, teamLinks: new Map() }).role).toBe('reviewer');
});
