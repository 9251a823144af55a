/** Reads the recording in a bundle. Its contents stay compressed until they are asked for. */
import { createInterface } from 'node:readline';
import { Readable } from 'node:stream';
import { inflateSync } from 'node:zlib';
import { once } from 'remeda';
import { Recording } from '@/lib/audit/recorded/recording';
import { RECORDING_LIMITS } from '@/lib/recording';
import { BUNDLE_FILES } from '@/server/logs/bundle-manifest';
import { openZipLog } from '@/server/logs/zip';
import { parseJson } from '@/server/parse-json';
import { recordSchema } from '@/server/review/recording-schema';

/** Tags can make a file of short lines several times as long. */
const maxOutputLength = 16 * RECORDING_LIMITS.fileBytes;

export class BundledRecording {
  recording?: Recording;

  constructor(private readonly path: string) {}

  /** A bundle never grows. */
  readonly catchUp: () => Promise<void> = once(async () => {
    const contents = new Map<string, Buffer>();
    for await (const line of await this.linesOf(BUNDLE_FILES.contents)) {
      const [id = '', content = ''] = line.split(' ');
      contents.set(id, Buffer.from(content, 'base64'));
    }
    const recording = new Recording((id) => unpacked(contents.get(id)));
    for await (const line of await this.linesOf(BUNDLE_FILES.records)) {
      const record = parseJson(line, recordSchema);
      if (record) recording.add(record);
    }
    this.recording = recording;
  });

  private async linesOf(entry: string): Promise<AsyncIterable<string>> {
    return createInterface({ input: Readable.from(await openZipLog(this.path, entry)) });
  }
}

/** Returns nothing if the content is missing or damaged. */
export function unpacked(content?: Buffer): string | undefined {
  try {
    return content && inflateSync(content, { maxOutputLength }).toString('latin1');
  } catch {
    return undefined;
  }
}
