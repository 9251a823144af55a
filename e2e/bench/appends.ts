/** Appends task edits to a log, as dsh would with no bridge, and times each until a subscriber has it. */
import { EventEmitter, once } from 'node:events';
import { appendFileSync } from 'node:fs';
import { range } from 'remeda';
import type { Dashboard } from '@/rig/dashboard';
import type { Dsh } from '@/rig/dsh';
import { apiOf } from '../support/api';
import type { GeneratedSession } from '../support/generated-session';
import { compressFrames } from './reading-tools';

const GIVE_UP_MS = 60_000;

export function prepareEdits(dsh: Dsh, session: GeneratedSession, count: number): Promise<Buffer[]> {
  const texts = range(0, count).map((edit) => session.renameTask(`Edit ${edit}`));
  return compressFrames(dsh, texts);
}

export interface Appender {
  /** Resolves to the milliseconds that the edit took to arrive. */
  append: (edit: Buffer) => Promise<number>;
  stop: () => void;
}

/** Resolves once the snapshot has arrived. */
export async function appenderFor(dashboard: Dashboard, teamId: string, log: string): Promise<Appender> {
  const updates = new EventEmitter();
  const subscription = apiOf(dashboard).team.watch.subscribe(
    { teamId },
    {
      onData: ({ data }) =>
        updates.emit(
          data.type === 'snapshot' ? 'snapshot' : JSON.stringify(data).includes('"Edit ') ? 'edit' : 'other',
        ),
    },
  );
  const arrival = (what: string): Promise<unknown> =>
    once(updates, what, { signal: AbortSignal.timeout(GIVE_UP_MS) });
  await arrival('snapshot');
  return {
    async append(edit) {
      const started = performance.now();
      appendFileSync(log, edit);
      await arrival('edit');
      return performance.now() - started;
    },
    stop: () => subscription.unsubscribe(),
  };
}
