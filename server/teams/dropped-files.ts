/** Opens what is dropped on the Teams page. What is wrong with a drop is told only to whoever made it. */
import { emptyDropResult, type DropResult } from '@/lib/drop';
import { codeOf } from '@/lib/errors';
import { causeOf, worded } from '@/lib/i18n/translate';
import type { Role } from '@/lib/roles';
import { DATA_UNWRITABLE } from '@/server/records/record-file';
import type { Verdicts } from '@/server/records/verdicts';
import { Drop } from '@/server/sources/drop';
import { discard, DropFolder, removeLeftFolders } from '@/server/sources/drop-folder';
import type { Source } from '@/server/sources/source';
import { outcomeOfDrop } from './drop-outcome';
import type { TeamHub } from './hub';
import { importReviews } from './import-reviews';

/** A page that is closed in the middle of a drop never ends it. */
const ABANDONED_AFTER_MS = 60 * 60 * 1000;

export class DroppedFiles {
  private readonly folder = new DropFolder();
  private readonly arriving = new Map<string, { drop: Drop; expiry: NodeJS.Timeout }>();
  private readonly opened: Source[] = [];

  constructor(
    private readonly hub: TeamHub,
    private readonly verdicts: Verdicts,
  ) {
    void removeLeftFolders();
  }

  /** A `name` alone is a whole drop. Files that share a `drop` id wait until that id comes with no name. */
  async add(query: URLSearchParams, content: AsyncIterable<Uint8Array>, role?: Role): Promise<DropResult> {
    const [name, id] = [query.get('name'), query.get('drop')];
    if (!id) {
      const drop = new Drop(this.folder);
      return (await failureToStore(drop, [name || 'The dropped file'], content)) ?? this.open(drop, role);
    }
    const drop = this.arrivingDrop(id);
    if (name) return (await failureToStore(drop, name.split('/'), content)) ?? emptyDropResult();
    this.forget(id);
    return this.open(drop, role);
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

  private async open(drop: Drop, role?: Role): Promise<DropResult> {
    // An earlier copy that has been cleaned away must not keep this one out.
    await Promise.all(this.opened.map((earlier) => earlier.scan()));
    const added = await Promise.all((await drop.specs()).map((spec) => this.hub.add(spec)));
    const result = await outcomeOfDrop(this.hub, added);
    await this.importFrom(added, result, role);
    for (const source of added) {
      if ([...source.logs.values()].some(({ state }) => state)) this.opened.push(source);
      else {
        this.hub.discard(source);
        await discard(source.spec.root);
      }
    }
    return result;
  }

  /** A bundle that is shown brings its reviews with it. One that is not has come back from a reviewer. */
  private async importFrom(added: Source[], { imported, warnings }: DropResult, role?: Role): Promise<void> {
    const bundles = added.flatMap(({ logs }) =>
      [...logs.values()].flatMap((log) => {
        const { bundle, path } = log.found;
        const isReturned =
          bundle &&
          bundle.teamId === log.state?.header.id &&
          this.hub.assemble(bundle.teamId)?.lead.log !== log;
        return isReturned ? { bundle, path } : [];
      }),
    );
    for (const { bundle, path } of bundles) {
      const { teamId, title } = bundle;
      try {
        imported.push(role === 'lead' ? await importReviews(bundle, this.verdicts) : { teamId, title });
      } catch (error) {
        const words = worded('The verdicts in the bundle were not taken in. {cause}', {
          cause: causeOf(error),
        });
        warnings.push({ code: DATA_UNWRITABLE, ...words, path });
      }
    }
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
