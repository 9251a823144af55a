/** The Next app's static export. It holds no data, so it needs no token. */
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { Readable } from 'node:stream';
import sirv from 'sirv';
import type { Exchange } from './exchange';

/** The one exported page that stands for every Team. It reads the id from the address. */
const TEAM_PAGE = '/teams/team';
/** What may follow the id is a part of the page, which Next's router fetches ahead of a click. */
const TEAM_PATH = /^\/teams\/[^/]+(?:\/|(?<part>\/__next\.[^/]+\.txt))?$/;

export function pagesIn(folder: string): (exchange: Exchange) => Promise<void> {
  const serveFile = sirv(folder, {
    // Looks for each file when it is asked for, because an update may replace the folder under a running server.
    dev: true,
    extensions: [],
    setHeaders(response, path) {
      const hasHashInName = path.startsWith('/_next/static/');
      response.setHeader('cache-control', hasHashInName ? 'max-age=31536000, immutable' : 'no-cache');
    },
  });

  return async (exchange) => {
    const { request, response, method } = exchange;
    if (method !== 'GET' && method !== 'HEAD')
      return void response.writeHead(405, { allow: 'GET, HEAD' }).end();
    request.url = fileFor(exchange);
    // sirv throws on a backward range, and no page needs ranges.
    delete request.headers.range;
    // sirv neither hears a file's errors nor closes it when its reader leaves.
    response.once('pipe', (file: Readable) => {
      file.on('error', () => response.destroy());
      response.once('close', () => file.destroy());
    });
    let found = true;
    serveFile(request, response, () => void (found = false));
    if (found) return;
    const page = await readFile(join(folder, '404.html'));
    response.writeHead(404, { 'content-type': 'text/html; charset=utf-8' }).end(page);
  };
}

function fileFor({ url: { pathname }, headers }: Exchange): string {
  if (pathname === '/') return '/index.html';
  const team = TEAM_PATH.exec(pathname);
  if (!team) return pathname;
  // The router asks for `<id>.txt`. An id may end like that too, so only the header tells them apart.
  return TEAM_PAGE + (team.groups?.part ?? (headers.has('rsc') ? '.txt' : '.html'));
}
