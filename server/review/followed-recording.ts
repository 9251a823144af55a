/** Reads one Team's recording from a dsh home, and goes on from there as it grows. */
import { join } from 'node:path';
import { Recording } from '@/lib/audit/recorded/recording';
import type { RecordingRecord } from '@/lib/recording';
import { readBlob, RECORD_FILE } from '@/plugin/recording-folder';
import { FollowedRecords } from '@/server/records/followed-records';
import { RecordFile } from '@/server/records/record-file';
import { recordSchema } from './recording-schema';

export class FollowedRecording {
  /** Missing while the Team has none. */
  recording?: Recording;
  private readonly file: FollowedRecords<RecordingRecord>;

  constructor(folder: string) {
    // Bytes are compared, so that a file in any encoding is counted right.
    const start = (): Recording => new Recording((id) => readBlob(folder, id)?.toString('latin1'));
    this.file = new FollowedRecords(new RecordFile(join(folder, RECORD_FILE), recordSchema), {
      clear: () => (this.recording = undefined),
      add: (record) => (this.recording ??= start()).add(record),
    });
  }

  /** What cannot be read counts as not recorded, and the logs speak for it. */
  catchUp(): Promise<void> {
    return this.file.read().catch(() => undefined);
  }
}
