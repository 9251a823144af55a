/** Lends out the `AuditBuilder` of a thread of its own, so that no audit holds up a board. */
import { setFlagsFromString } from 'node:v8';
import { RemoteThread, ThreadEnded } from '@/server/remote-thread';
import type { AuditBuilder } from './audit-builder';
import type { WithBuilder } from './auditor';

/** Ending the thread is what gives the memory of its ledgers back. */
const IDLE_MS = 10 * 60_000;
/**
 * By default V8 lets a heap grow to four times what is in use before it collects, and keeps a large nursery. A cap
 * on the heap would curb that too, but would make the largest audits fail.
 */
const HEAP_GROWTH = '--heap-growing-percent=12';
const resourceLimits = { maxYoungGenerationSizeMb: 12 };

export function auditThread(workerFile: URL): WithBuilder {
  setFlagsFromString(HEAP_GROWTH);
  const thread = new RemoteThread<AuditBuilder>('The audit thread', workerFile, { resourceLimits });
  let users = 0;
  let idle: NodeJS.Timeout | undefined;
  return async (use) => {
    clearTimeout(idle);
    users += 1;
    try {
      return await use(thread.remote());
    } catch (error) {
      // The thread keeps nothing that it cannot read again.
      if (error instanceof ThreadEnded) return await use(thread.remote());
      throw error;
    } finally {
      users -= 1;
      if (users === 0) idle = setTimeout(() => void thread.stop(), IDLE_MS).unref();
    }
  };
}
