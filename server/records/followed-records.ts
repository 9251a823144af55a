/** A record file that is mirrored in memory, and that another dashboard may append to. Each record is parsed once. */
import { coalesce } from '@/lib/coalesce';
import type { RecordCursor, RecordFile } from './record-file';

export interface Mirror<T> {
  /** The file was replaced, cut or deleted, so its records come again from the first. */
  clear: () => void;
  /** Returns the Team that the record concerns, or nothing if it may concern any. */
  add: (record: T) => string | void;
}

/** Called once for each Team whose records have changed, or with nothing if any Team's may have. */
export type OnRecords = (teamId?: string) => void;

export class FollowedRecords<T> {
  private cursor?: RecordCursor;

  constructor(
    private readonly file: RecordFile<T>,
    private readonly mirror: Mirror<T>,
    private readonly onChange?: OnRecords,
  ) {}

  /** Takes in whatever was appended since the last read. */
  readonly read: () => Promise<void> = coalesce(async () => {
    const { records, cursor, continued } = await this.file.read(this.cursor);
    const startsAgain = this.cursor !== undefined && !continued;
    if (startsAgain) this.mirror.clear();
    const teamIds = new Set(records.map((record) => this.mirror.add(record) ?? undefined));
    this.cursor = cursor;
    for (const teamId of startsAgain ? [undefined] : teamIds) this.onChange?.(teamId);
  });

  /** The file's order decides between two writers, so a record takes effect by being read back. */
  async append(record: T): Promise<void> {
    await this.file.append(record);
    await this.read();
  }
}
