/** The feeds of the last few members that someone has looked at. Each is extended as its log grows. */
import PQueue from 'p-queue';
import { Feed, type FeedPage, type PageRequest } from '@/lib/session/feed';
import type { LogCursor } from '@/server/logs/location';
import { withOpenLog } from '@/server/logs/open-log';
import type { LogToAudit } from './audit-input';

const KEPT_FEEDS = 8;

interface Kept {
  feed?: Feed;
  cursor?: LogCursor;
  stamp?: string;
  /** Two reads from one cursor would add each event twice. */
  reads: PQueue;
}

export class MemberFeeds {
  private readonly kept = new Map<string, Kept>();

  async page(log: LogToAudit, request: PageRequest): Promise<FeedPage> {
    const key = `${log.sessionId} ${log.path}`;
    const kept = this.kept.get(key) ?? { reads: new PQueue({ concurrency: 1 }) };
    this.kept.delete(key);
    this.kept.set(key, kept);
    for (const old of [...this.kept.keys()].slice(0, -KEPT_FEEDS)) this.kept.delete(old);
    await kept.reads.add(() => catchUp(kept, log));
    return kept.feed?.page(request) ?? { entries: [], span: {} };
  }
}

async function catchUp(kept: Kept, { location, stamp }: LogToAudit): Promise<void> {
  if (kept.stamp === stamp) return;
  await withOpenLog({ location, cursor: kept.cursor }, async ({ from, parse }) => {
    let feed = from && kept.feed;
    const parsed = await parse({
      from,
      onEvents: (events, header) => (feed ??= new Feed(header)).add(events),
    });
    if (parsed.position.header) Object.assign(kept, { feed, cursor: parsed.position, stamp });
    return { ...parsed, continued: from !== undefined };
  });
}
