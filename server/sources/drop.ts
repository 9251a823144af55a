/** The files of one drop, laid out again as they were, so that each file or folder opens as its path would. */
import { createWriteStream } from 'node:fs';
import { mkdir } from 'node:fs/promises';
import { dirname, join, sep } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { discard, type DropFolder } from './drop-folder';
import { specOfPath, type SourceSpec } from './source-spec';

export class Drop {
  /** What was dropped, each under the name that it is shown by and at a path of our own. */
  private readonly items: { name: string; path: string; isFolder: boolean; hasFile?: boolean }[] = [];

  constructor(private readonly folder: DropFolder) {}

  /** `inside` is the file's path in the folder `name`. With none, `name` is the file itself. */
  async store(name: string, inside: string[], content: AsyncIterable<Uint8Array>): Promise<void> {
    const isFolder = inside.length > 0;
    let item = this.items.find((one) => isFolder && one.isFolder && one.name === name);
    if (!item) this.items.push((item = { name, path: this.folder.newPath(), isFolder }));
    const file = join(item.path, ...inside.map(plainName));
    await mkdir(dirname(file), { recursive: true, mode: 0o700 });
    try {
      await pipeline(content, createWriteStream(file, { mode: 0o600 }));
      item.hasFile = true;
    } catch (error) {
      await discard(file);
      throw error;
    }
  }

  /** One for each file or folder that was dropped, and is still there. */
  async specs(): Promise<SourceSpec[]> {
    const specs: SourceSpec[] = [];
    for (const { name, path } of this.items.filter(({ hasFile }) => hasFile)) {
      const { root, home } = await specOfPath(path).catch(() => ({ root: path, home: undefined }));
      specs.push({ name: name + root.slice(path.length).replaceAll(sep, '/'), root, home, dropped: true });
    }
    return specs;
  }

  async discard(): Promise<void> {
    await Promise.all(this.items.map(({ path }) => discard(path)));
  }
}

/** One step down on every system, whatever the sender called it. */
function plainName(name: string): string {
  return /^[. ]*$/.test(name) ? '_' : name.replace(/[\\:*?"<>|\p{Cc}]/gu, '_');
}
