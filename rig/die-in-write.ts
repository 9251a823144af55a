/** Makes this process crash inside a write. It is loaded into dsh and into the dashboard. */
import { fstatSync, statSync, writeSync } from 'node:fs';
import { open, type FileHandle } from 'node:fs/promises';

export interface CrashPoint {
  path: string;
  /** How many writes to the file succeed first. */
  after?: number;
  /** The share of the fatal write that reaches the file, from 0 to 1. */
  share: number;
}

export async function dieInWrite({ path, after = 0, share }: CrashPoint): Promise<void> {
  const handle = await open(path, 'r');
  await handle.close();
  const prototype = Object.getPrototypeOf(handle) as FileHandle;
  const { ino } = statSync(path);
  let spared = 0;
  for (const method of ['writeFile', 'appendFile'] as const) {
    // eslint-disable-next-line @typescript-eslint/unbound-method -- It is called on its handle below.
    const write = prototype[method];
    prototype[method] = function (this: FileHandle, data: string | Uint8Array): Promise<void> {
      if (fstatSync(this.fd).ino === ino && spared++ === after) {
        const bytes = Buffer.from(data);
        writeSync(this.fd, bytes.subarray(0, Math.floor(share * bytes.length)));
        process.kill(process.pid, 'SIGKILL');
      }
      return write.call(this, data);
    };
  }
}
