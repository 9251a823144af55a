/** The entry point of the thread that decompresses and parses logs. */
import { parentPort } from 'node:worker_threads';
import { createBirpc } from 'birpc';
import { logReader } from './reader';

createBirpc(logReader, {
  post: (message) => parentPort?.postMessage(message),
  on: (listener) => parentPort?.on('message', listener),
});
