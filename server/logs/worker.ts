/** The entry point of the thread that finds, decompresses, parses and folds logs, and of its helper. */
import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { parentPort, workerData, type MessagePort } from 'node:worker_threads';
import { createBirpc } from 'birpc';
import { decodeThreads, serveDecoding } from './decode-thread';
import { FoldCache } from './fold-cache';
import { readerWith } from './reader';

const { dataDir, decodes } = workerData as { dataDir?: string; decodes?: boolean };

/** This bundle holds all the code that reads and folds, so its hash is a version that nobody can forget to raise. */
function buildHash(): string {
  return createHash('sha256')
    .update(process.version)
    .update(readFileSync(new URL(import.meta.url)))
    .digest('hex');
}

function serveReading(port: MessagePort): void {
  const cache = dataDir === undefined ? undefined : new FoldCache(join(dataDir, 'cache'), buildHash());
  createBirpc(readerWith({ cache, helpers: decodeThreads(new URL(import.meta.url)) }), {
    post: (message) => port.postMessage(message),
    on: (listener) => port.on('message', listener),
  });
}

if (parentPort) (decodes ? serveDecoding : serveReading)(parentPort);
