/** A webhook's other end, on loopback. */
import { once } from 'node:events';
import { createServer, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { text } from 'node:stream/consumers';

export interface Received {
  url: URL;
  headers: Record<string, string>;
  body: string;
  time: number;
}

export interface Receiver {
  /** Its path stands for a service's token. */
  url: string;
  received: Received[];
  answer: (response: ServerResponse, request: Received) => unknown;
  close: () => void;
}

export const HOOK_TOKEN = 'hooktoken4711';

export async function startReceiver(
  answer: Receiver['answer'] = (response) => response.end('ok'),
): Promise<Receiver> {
  const server = createServer((request, response) => {
    void text(request).then((body) => {
      const url = new URL(request.url ?? '', receiver.url);
      const received = { url, headers: request.headers as Record<string, string>, body, time: Date.now() };
      receiver.received.push(received);
      receiver.answer(response, received);
    });
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const receiver: Receiver = {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}/${HOOK_TOKEN}`,
    received: [],
    answer,
    close: () => server.close().closeAllConnections(),
  };
  return receiver;
}
