/** One log that is being followed: where reading stopped, and the state folded so far. */
import { basename } from 'node:path';
import { isDeepEqual } from 'remeda';
import type { TaskText } from '@/lib/team/edits';
import { foldEvents, type SessionState } from '@/lib/session/fold';
import { coalesce } from '@/lib/coalesce';
import { formatOfName } from '@/server/logs/log-names';
import type { Problem } from '@/server/logs/problem';
import type { TaskTextRequest } from '@/server/logs/read-task-text';
import type { LogReader } from '@/server/logs/reader';
import type { FoundLog, LogCursor } from '@/server/logs/location';

export class FollowedLog {
  state?: SessionState;
  cursor?: LogCursor;
  problem?: Problem;
  /** When the log was last written, if it ends inside a frame or line. */
  tornAt?: number;
  /** The seq that the log had reached before it shrank, until it reaches it again. */
  shrankFrom?: number;
  vanished = false;
  /** A subagent's log is read past its header only once its Team is opened. */
  private wanted = false;
  private readInFull = false;

  constructor(
    public found: FoundLog,
    private readonly reader: LogReader,
    private readonly onChange: (log: FollowedLog, before?: SessionState) => void,
  ) {}

  /** Whether `state` holds the log's events, and not only its header. */
  get opened(): boolean {
    return this.readInFull || this.state?.header.parentId === undefined;
  }

  async open(): Promise<void> {
    if (this.opened) return;
    this.wanted = true;
    await this.refresh();
  }

  readTaskText(request: TaskTextRequest): Promise<TaskText | undefined> {
    return this.reader.readTaskText(this.found.location, request);
  }

  /** Whether `found` is the frozen file of a lower format, which is no substitute when this one is deleted. */
  supersedes(found: FoundLog): boolean {
    const isLower = formatOfName(basename(found.path)) < formatOfName(basename(this.found.path));
    return isLower && found.modifiedAt <= this.found.modifiedAt;
  }

  /** Takes note of what a scan found, which may be a file of a higher format, and reads it. */
  moveTo(found: FoundLog): Promise<void> {
    const moved = this.vanished || found.path !== this.found.path;
    this.found = found;
    this.vanished = false;
    if (moved) this.onChange(this);
    return this.refresh();
  }

  /** Reads whatever was appended since the last read. */
  readonly refresh: () => Promise<void> = coalesce(async () => {
    const { found, wanted, cursor: before, state: earlier } = this;
    if (!wanted && !this.opened) return;
    const read = await this.reader.foldLog({
      location: found.location,
      cursor: before,
      skipSubagent: !wanted,
    });
    const { header, nextSeq } = read.position;
    const tornAt = read.torn ? this.found.modifiedAt : undefined;
    const unchanged =
      read.continued &&
      this.shrankFrom === undefined &&
      read.position.offset === before?.offset &&
      wanted === this.readInFull &&
      isDeepEqual([read.problem, tornAt], [this.problem, this.tornAt]);
    if (unchanged) return;

    const sameLog = header?.id === before?.header?.id && header?.format === before?.header?.format;
    const reached = Math.max(this.shrankFrom ?? 0, before?.nextSeq ?? 0);
    this.shrankFrom = (sameLog || !header) && nextSeq < reached ? reached : undefined;
    this.problem = read.problem;
    this.tornAt = tornAt;
    this.readInFull = wanted;
    // A file that has lost even its header has nothing to show in place of what was read before.
    if (header) {
      this.state = read.state ?? (this.state && foldEvents(this.state, read.events));
      this.cursor = read.position;
    }
    this.onChange(this, earlier);
  });
}
