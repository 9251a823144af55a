/** Reads sessions through dsh's own storage, for a home whose sessions are not in files. */
import type { SessionList } from './contract';
import type { DshContext } from './dsh';

export async function listSessions(ctx: DshContext): Promise<SessionList> {
  const stored = (await ctx.get('sessionPersistence')?.list()) ?? [];
  return stored.map(({ header, revision }) => ({
    id: header.id,
    createdAt: header.createdAt,
    revision: String(revision),
  }));
}

/** One session as a plain log: all of it with its header, or only the events from a seq on. */
export async function renderLog(ctx: DshContext, id: string, from?: number): Promise<string> {
  const storage = ctx.get('sessionPersistence');
  if (!storage) throw new Error('this dsh has no session storage');
  const handle = await storage.open(id, 'read');
  try {
    const { events } = await handle.read(from ?? 0);
    const rows = from === undefined ? [{ type: 'session', ...handle.header }, ...events] : events;
    return rows.map((row) => `${JSON.stringify(row)}\n`).join('');
  } finally {
    await handle.close();
  }
}
