/** A record file that is mirrored in memory, and that another dashboard may append to. Each record is parsed once. */
import { coalesce } from '@/server/coalesce';
import type { RecordCursor, RecordFile } from './record-file';

export interface Mirror<T> {
  /** The file was replaced, cut or deleted, so its records come again from the first. */
  clear: () => void;
  add: (record: T) => void;
}

export class FollowedRecords<T> {
  /** Goes up whenever the mirror changes. */
  version = 0;
  private cursor?: RecordCursor;

  constructor(
    private readonly file: RecordFile<T>,
    private readonly mirror: Mirror<T>,
  ) {}

  /** Takes in whatever was appended since the last read. */
  readonly read: () => Promise<void> = coalesce(async () => {
    const { records, cursor, continued } = await this.file.read(this.cursor);
    const startsAgain = this.cursor !== undefined && !continued;
    if (startsAgain) this.mirror.clear();
    for (const record of records) this.mirror.add(record);
    if (startsAgain || records.length > 0) this.version += 1;
    this.cursor = cursor;
  });

  /** The file's order decides between two writers, so a record takes effect by being read back. */
  async append(record: T): Promise<void> {
    await this.file.append(record);
    await this.read();
  }
}
