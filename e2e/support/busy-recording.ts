/** Scripted logs with the recording that would go with them. To run the recorder for 200,000 calls would take hours. */
import { appendFileSync, mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { deflateSync } from 'node:zlib';
import type { RecordingRecord } from '@/lib/recording';
import { idOf } from '@/plugin/recorder/read-files';
import { BLOB_FOLDER, RECORD_FILE, recordingFolder } from '@/plugin/recording-folder';
import { ScriptedLogs } from './scripted-logs';
import { numbered } from './workspaces';

const LINES = 100;

export class RecordedLogs extends ScriptedLogs {
  private readonly folder: string;
  private readonly contents = new Map<string, { lines: string[]; version: string }>();
  private readonly records: RecordingRecord[] = [];

  constructor(home: string) {
    super();
    this.folder = recordingFolder(home, 'lead');
    mkdirSync(join(this.folder, BLOB_FOLDER), { recursive: true });
  }

  /** Each write changes one line. */
  override write(log: string, path: string): number {
    const from = this.time;
    const seq = super.write(log, path);
    const lines = numbered(LINES, path).split('\n');
    const before = this.contents.get(path) ?? this.stored(lines);
    const after = this.stored(before.lines.with(seq % LINES, `${log} ${seq}`));
    this.contents.set(path, after);
    const files = [{ path, before: before.version, after: after.version }];
    return this.recorded(log, seq, from, files);
  }

  /** One command changes all of these files, from the first text to the second. */
  rewrite(log: string, command: string, texts: Record<string, [string, string]>): void {
    const from = this.time;
    const seq = super.run(log, command);
    const files = Object.entries(texts).map(([path, sides]) => {
      const [before, after] = sides.map((text) => this.stored([text]).version);
      return { path, before, after };
    });
    this.recorded(log, seq, from, files);
  }

  override run(log: string, ...rest: [string, number?, string?]): number {
    return this.noted(log, super.run(log, ...rest));
  }

  override appendTo(home: string, agents?: Iterable<string>): string {
    const lines = this.records.splice(0).map((record) => `${JSON.stringify(record)}\n`);
    appendFileSync(join(this.folder, RECORD_FILE), lines.join(''));
    return super.appendTo(home, agents);
  }

  private recorded(
    log: string,
    seq: number,
    from: number,
    files: Extract<RecordingRecord, { type: 'snapshot' }>['files'],
  ): number {
    this.records.push({
      version: 1,
      type: 'snapshot',
      from,
      to: this.time,
      calls: [{ log, seq }],
      files,
      git: [],
    });
    return this.noted(log, seq);
  }

  private noted(log: string, seq: number): number {
    this.records.push({ version: 1, type: 'call', log, seq });
    return seq;
  }

  private stored(lines: string[]): { lines: string[]; version: string } {
    const content = Buffer.from(lines.join('\n'));
    writeFileSync(join(this.folder, BLOB_FOLDER, idOf(content)), deflateSync(content));
    return { lines, version: `100644:${idOf(content)}` };
  }
}
