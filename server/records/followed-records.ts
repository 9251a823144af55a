/** A record file that is mirrored in memory, and that another dashboard may append to. */
import { stat } from 'node:fs/promises';
import { coalesce } from '@/server/coalesce';
import type { RecordFile } from './record-file';

export class FollowedRecords<T> {
  private readStamp?: string;

  /** `onRead` is given every record each time, oldest first. */
  constructor(
    private readonly file: RecordFile<T>,
    private readonly onRead: (records: T[]) => void,
  ) {}

  readonly read: () => Promise<void> = coalesce(async () => {
    const stamp = await this.stamp();
    this.onRead(await this.file.readAll());
    this.readStamp = stamp;
  });

  /** The file's order decides between two writers, so a record takes effect by being read back. */
  async append(record: T): Promise<void> {
    await this.file.append(record);
    await this.read();
  }

  /** Returns whether the file had changed. If it cannot be read just now, what was read before stands. */
  async refresh(): Promise<boolean> {
    if ((await this.stamp()) === this.readStamp) return false;
    return this.read().then(
      () => true,
      () => false,
    );
  }

  private stamp(): Promise<string | undefined> {
    return stat(this.file.path).then(
      ({ size, mtimeMs }) => `${size}:${mtimeMs}`,
      () => undefined,
    );
  }
}
