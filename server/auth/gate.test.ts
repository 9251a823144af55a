import { expect, test } from 'vitest';
import { ROLE_HEADER, TOKENS_HEADER } from '@/lib/credentials';
import { accessOf } from './access';
import { judgeRequest } from './gate';
import { teamToken } from './team-links';

const tokens = { lead: 'L', reviewer: 'R' };
const held = { [TOKENS_HEADER]: 'L' };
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
  ['pass', 'GET /', { ...held, host: 'localhost:3081' }],
  ['pass', 'GET /', { ...held, 'sec-fetch-site': 'cross-site', 'sec-fetch-dest': 'document' }],
  ['pass', 'POST /api/trpc/x', { ...held, ...json, origin: 'http://127.0.0.1:3081' }],
  ['pass', 'POST /api/trpc/x', { authorization: 'Bearer R', ...json }],
  ['pass', 'GET /', { ...held, host: 'proxy.example:3081' }, { allowedHosts: ['Proxy.example'] }],
  ['pass', 'GET /', { ...held, host: '192.0.2.1:3081' }, { host: '0.0.0.0' }],
  [403, 'GET /', { ...held, host: '192.0.2.1:3081' }],
  [403, 'GET /', { ...held, host: 'evil.example:3081' }, { host: '0.0.0.0' }],
  [403, 'GET /', { ...held, host: 'localhost.evil.example:3081' }],
  [403, 'GET /', { ...held, origin: 'null' }],
  [403, 'GET /api/trpc/x', { ...held, 'sec-fetch-site': 'same-site', 'sec-fetch-dest': 'script' }],
  [403, 'POST /api/trpc/x', { ...held, ...json, origin: 'http://127.0.0.1:3080' }],
  ['pass', 'GET /', {}],
  ['pass', 'GET /api/trpc/x', { ...held, authorization: 'Basic YTpi' }],
  ['pass', 'POST /api/trpc/session.signIn', json],
  [403, 'POST /api/trpc/session.signIn', { ...json, origin: 'http://127.0.0.1:3080' }],
  [415, 'POST /api/trpc/session.signIn', { 'content-type': 'text/plain' }],
  [401, 'POST /api/trpc/session.signIn,link.create?batch=1', json],
  [401, 'POST /api/open', { 'content-type': 'application/octet-stream' }],
  [401, 'GET /api/trpc/x', { [TOKENS_HEADER]: 'wrong', [ROLE_HEADER]: 'lead' }],
  [401, 'GET /api/trpc/x', { ...held, authorization: 'Bearer wrong' }],
  [401, 'GET /api/trpc/x', { cookie: 'dsh_team_3081_lead=L' }],
  [401, 'GET /api/trpc/x?token=L', {}],
  [415, 'POST /api/trpc/x', { authorization: 'Bearer L', 'content-type': 'multipart/form-data; boundary=x' }],
])('%s: %s with %j', (expected, line, headers, options) => {
  const denial = judge(line, headers, options);
  expect(denial?.status ?? 'pass').toBe(expected);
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
  const denial = judge(
    'POST /api/trpc/x',
    { ...held, ...json, ...headers },
    { allowedHosts: ['teams.example'] },
  );
  expect(denial?.status ?? 'pass').toBe(expected);
});

const keys = { tokens, teamLinks: new Map(['a', 'b'].map((teamId) => [teamId, 'salt'])) };
const [a, b] = [teamToken(keys, 'a'), teamToken(keys, 'b')];
const reviewer = { role: 'reviewer', roles: ['reviewer'] };

test.each([
  [['R'], 'lead', reviewer],
  [[a], 'lead', { ...reviewer, teamIds: ['a'] }],
  [[a, 'ended', b], '', { ...reviewer, teamIds: ['a', 'b'] }],
  [[a, 'R'], '', reviewer],
  [[a, 'R', 'L'], '', { role: 'lead', roles: ['lead', 'reviewer'] }],
  [['L'], 'reviewer', { role: 'reviewer', roles: ['lead', 'reviewer'] }],
])(
  'a browser with the links %j that asks for the role “%s” gets no more than they grant',
  (links, role, access) => {
    expect(accessOf(new Headers({ [TOKENS_HEADER]: links.join(), [ROLE_HEADER]: role }), keys)).toEqual(
      access,
    );
  },
);
