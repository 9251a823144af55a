/** Version 0.1.0 kept tokens in cookies, which a browser sends to every port of the host until they expire. */
import { parse, serialize } from 'cookie';

/** Of any port, because a dashboard that had another port before had the same tokens. */
const TOKEN_COOKIE = /^dsh_team_(?:\d+|default)_(?:lead|reviewer|role|team_[\da-f]+)$/;

/** The `Set-Cookie` values that remove them. */
export function expireTokenCookies(headers: Headers): string[] {
  return Object.keys(parse(headers.get('cookie') ?? ''))
    .filter((name) => TOKEN_COOKIE.test(name))
    .map((name) => serialize(name, '', { path: '/', maxAge: 0 }));
}
