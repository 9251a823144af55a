/** Opens what is dropped on the Teams page. What is wrong with a drop is told only to whoever made it. */
import { emptyDropResult, type DropResult } from '@/lib/drop';
import { codeOf } from '@/lib/errors';
import { causeOf, worded } from '@/lib/i18n/translate';
import { Drop } from '@/server/sources/drop';
import { discard, DropFolder, removeLeftFolders } from '@/server/sources/drop-folder';
import type { Source } from '@/server/sources/source';
import { outcomeOfDrop } from './drop-outcome';
import type { TeamHub } from './hub';

/** A page that is closed in the middle of a drop never ends it. */
const ABANDONED_AFTER_MS = 60 * 60 * 1000;

export class DroppedFiles {
  private readonly folder = new DropFolder();
  private readonly arriving = new Map<string, { drop: Drop; expiry: NodeJS.Timeout }>();
  private readonly opened: Source[] = [];

  constructor(private readonly hub: TeamHub) {
    void removeLeftFolders();
  }

  /** A `name` alone is a whole drop. Files that share a `drop` id wait until that id comes with no name. */
  async add(query: URLSearchParams, content: AsyncIterable<Uint8Array>): Promise<DropResult> {
    const [name, id] = [query.get('name'), query.get('drop')];
    if (!id) {
      const drop = new Drop(this.folder);
      return (await failureToStore(drop, [name || 'The dropped file'], content)) ?? this.open(drop);
    }
    const drop = this.arrivingDrop(id);
    if (name) return (await failureToStore(drop, name.split('/'), content)) ?? emptyDropResult();
    this.forget(id);
    return this.open(drop);
  }

  clear(): void {
    this.folder.remove();
  }

  private arrivingDrop(id: string): Drop {
    const drop = this.arriving.get(id)?.drop ?? new Drop(this.folder);
    this.forget(id);
    const expiry = setTimeout(() => {
      this.forget(id);
      void drop.discard();
    }, ABANDONED_AFTER_MS).unref();
    this.arriving.set(id, { drop, expiry });
    return drop;
  }

  private forget(id: string): void {
    clearTimeout(this.arriving.get(id)?.expiry);
    this.arriving.delete(id);
  }

  private async open(drop: Drop): Promise<DropResult> {
    // An earlier copy that has been cleaned away must not keep this one out.
    await Promise.all(this.opened.map((earlier) => earlier.scan()));
    const added = await Promise.all((await drop.specs()).map((spec) => this.hub.add(spec)));
    const result = await outcomeOfDrop(this.hub, added);
    for (const source of added) {
      if ([...source.logs.values()].some(({ state }) => state)) this.opened.push(source);
      else {
        this.hub.discard(source);
        await discard(source.spec.root);
      }
    }
    return result;
  }
}

async function failureToStore(
  drop: Drop,
  path: string[],
  content: AsyncIterable<Uint8Array>,
): Promise<DropResult | undefined> {
  try {
    await drop.store(path[0] ?? '', path.slice(1), content);
    return undefined;
  } catch (error) {
    if (codeOf(error) === undefined) throw error;
    const name = path.join('/');
    const words = worded(
      '{name} was not opened: it could not be kept in the temporary folder ({cause}). Name it on the command line instead.',
      { name, cause: causeOf(error) },
    );
    return { ...emptyDropResult(), warnings: [{ code: 'UPLOAD_FAILED', ...words, path: name }] };
  }
}
