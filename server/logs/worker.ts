/** The entry point of the thread that finds, decompresses, parses and folds logs, and of its helper. */
import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { parentPort, workerData, type MessagePort } from 'node:worker_threads';
import { createBirpc } from 'birpc';
import { FoldCache } from './fold-cache';
import { helperThreads, serveHelping } from './helper-thread';
import { readerWith } from './reader';

const { dataDir, helps } = workerData as { dataDir?: string; helps?: boolean };

/** This bundle holds all the code that reads and folds, so its hash is a version that nobody can forget to raise. */
function buildHash(): string {
  return createHash('sha256')
    .update(process.version)
    .update(readFileSync(new URL(import.meta.url)))
    .digest('hex');
}

function serveReading(port: MessagePort): void {
  const cache = dataDir === undefined ? undefined : new FoldCache(join(dataDir, 'cache'), buildHash());
  createBirpc(readerWith({ cache, helpers: helperThreads(new URL(import.meta.url)) }), {
    post: (message) => port.postMessage(message),
    on: (listener) => port.on('message', listener),
  });
}

if (parentPort) (helps ? serveHelping : serveReading)(parentPort);
