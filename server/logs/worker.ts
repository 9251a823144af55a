/** The entry point of the thread that finds, decompresses, parses and folds logs. */
import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { workerData } from 'node:worker_threads';
import { serveParent } from '@/server/remote-thread';
import { FoldCache } from './fold-cache';
import { readerWith } from './reader';

const { dataDir } = workerData as { dataDir?: string };

/** This bundle holds all the code that reads and folds, so its hash is a version that nobody can forget to raise. */
function buildHash(): string {
  return createHash('sha256')
    .update(process.version)
    .update(readFileSync(new URL(import.meta.url)))
    .digest('hex');
}

const cache = dataDir === undefined ? undefined : new FoldCache(join(dataDir, 'cache'), buildHash());
serveParent(readerWith({ cache }));
