/** One log's whole record of work, kept as current as the board's reading of it. */
import { emptyLedger, foldLedger, type Ledger } from '@/lib/audit/ledger';
import type { LogDigest } from '@/lib/audit/model';
import { coalesce } from '@/server/coalesce';
import type { LogReader } from '@/server/logs/reader';
import type { LogCursor } from '@/server/logs/location';
import type { FollowedLog } from '@/server/sources/followed-log';

export class AuditedLog {
  ledger?: Ledger;
  failed = false;
  private cursor?: LogCursor;
  /** Whether reading stopped before the end of what is stored. */
  private cutShort = false;
  private caughtUpWith?: LogCursor;

  constructor(
    readonly log: FollowedLog,
    private readonly reader: LogReader,
  ) {}

  readonly catchUp: () => Promise<void> = coalesce(async () => {
    const { cursor: boardCursor, found } = this.log;
    if (this.ledger && boardCursor === this.caughtUpWith) return;
    const { events, position, continued, torn, problem } = await this.reader.readLog({
      location: found.location,
      cursor: this.cursor,
    });
    this.caughtUpWith = boardCursor;
    this.failed = problem !== undefined;
    this.cutShort = torn || this.failed;
    if (!position.header) return;
    this.ledger = foldLedger((continued && this.ledger) || emptyLedger(position.header), events);
    this.cursor = position;
  });

  async digest(sessionId: string): Promise<LogDigest> {
    const { cursor } = this;
    const { location, path } = this.log.found;
    // A log that is gone since it was read is among the gaps.
    const hash = await this.reader
      .hashLog(location, this.cutShort ? undefined : cursor?.offset)
      .catch(() => undefined);
    return { sessionId, path, format: cursor?.header?.format ?? 0, events: cursor?.nextSeq ?? 0, ...hash };
  }
}
