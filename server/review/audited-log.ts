/** One log's whole record of work, kept as current as the board's reading of it. */
import { emptyLedger, foldLedger, type Ledger } from '@/lib/audit/ledger';
import type { LogDigest } from '@/lib/audit/model';
import type { LogCursor } from '@/server/logs/location';
import { hashLog } from '@/server/logs/log-bytes';
import { withOpenLog } from '@/server/logs/open-log';
import type { LogToAudit } from './audit-input';

export class AuditedLog {
  ledger?: Ledger;
  failed = false;
  cursor?: LogCursor;
  /** Whether reading stopped before the end of what is stored. */
  private cutShort = false;

  constructor(
    public given: LogToAudit,
    private readonly ownChecks: string[][],
  ) {}

  /** Returns whether it had to read. */
  async catchUp(given: LogToAudit): Promise<boolean> {
    const isCurrent = this.ledger !== undefined && given.stamp === this.given.stamp;
    this.given = given;
    if (isCurrent) return false;
    const request = { location: given.location, cursor: this.cursor };
    const { torn, problem } = await withOpenLog(request, async ({ from, parse }) => {
      let ledger = from && this.ledger;
      const parsed = await parse({
        from,
        onEvents: (events, header) =>
          (ledger = foldLedger(ledger ?? emptyLedger(header), events, this.ownChecks)),
      });
      if (parsed.position.header) [this.ledger, this.cursor] = [ledger, parsed.position];
      return { ...parsed, continued: from !== undefined };
    });
    this.failed = problem !== undefined;
    this.cutShort = torn || this.failed;
    return true;
  }

  async digest(): Promise<LogDigest> {
    const { cursor } = this;
    const { sessionId, location, path } = this.given;
    // A log that is gone since it was read is among the gaps.
    const hash = await hashLog(location, this.cutShort ? undefined : cursor?.offset).catch(() => undefined);
    return { sessionId, path, format: cursor?.header?.format ?? 0, events: cursor?.nextSeq ?? 0, ...hash };
  }
}
