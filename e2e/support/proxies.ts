/** What people put in front of the dashboard, in small. Each listens on loopback, on a port of its own. */
import { once } from 'node:events';
import { request, type IncomingHttpHeaders } from 'node:http';
import { createServer as createTlsServer } from 'node:https';
import { connect, createServer, type AddressInfo, type Server, type Socket } from 'node:net';
import { pipeline } from 'node:stream';
import { buffer } from 'node:stream/consumers';
import { generate } from 'selfsigned';

/** Browsers resolve this to loopback by themselves, and the dashboard does not know it. */
export const PROXY_NAME = 'teams.localhost';

export interface Proxy {
  origin: string;
  close: () => void;
}

export interface ProxyOptions {
  /** The headers that it sets, given the Host that the browser sent. Host is the dashboard's unless it is set. */
  headers: (host: string) => IncomingHttpHeaders;
  /** Holds each answer back until it is complete, whatever its headers ask for. */
  buffers?: boolean;
}

const LOOPBACK = '127.0.0.1';
const ignore = (): void => undefined;

/** Passes bytes on unchanged, as `ssh -L` does. */
export function startTunnel(target: URL): Promise<Proxy> {
  const server = createServer((socket) =>
    pipeline(socket, connect(Number(target.port), LOOPBACK), socket, ignore),
  );
  return listen(server, 'http://localhost');
}

export async function startTlsProxy(target: URL, { headers, buffers }: ProxyOptions): Promise<Proxy> {
  const { private: key, cert } = await generate([{ name: 'commonName', value: PROXY_NAME }], {
    algorithm: 'sha256',
  });
  const server = createTlsServer({ key, cert }, (incoming, response) => {
    const upstream = request(target, {
      method: incoming.method,
      path: incoming.url,
      headers: { ...incoming.headers, host: target.host, ...headers(incoming.headers.host ?? '') },
    });
    upstream.on('response', (answer) => {
      response.writeHead(answer.statusCode ?? 502, answer.headers).flushHeaders();
      if (buffers) buffer(answer).then((body) => response.end(body), ignore);
      else pipeline(answer, response, ignore);
    });
    upstream.on('error', () => response.destroy());
    response.on('close', () => response.writableFinished || upstream.destroy());
    incoming.pipe(upstream);
  });
  return listen(server, `https://${PROXY_NAME}`);
}

async function listen(server: Server, base: string): Promise<Proxy> {
  const sockets = new Set<Socket>();
  server.on('connection', (socket) => sockets.add(socket));
  await once(server.listen(0, LOOPBACK), 'listening');
  return {
    origin: `${base}:${(server.address() as AddressInfo).port}`,
    close() {
      server.close();
      for (const socket of sockets) socket.destroy();
    },
  };
}
