/** Logs and ZIPs that were dropped on the Teams page. They are kept in a temporary folder until we exit. */
import { randomUUID } from 'node:crypto';
import { createWriteStream, mkdtempSync, rmSync } from 'node:fs';
import { rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pipeline } from 'node:stream/promises';
import type { DropResult } from '@/lib/drop';
import { leadsTeam } from '@/lib/session/fold';
import type { TeamHub } from './hub';

export class DroppedFiles {
  private folder?: string;

  constructor(private readonly hub: TeamHub) {}

  /** `name` is only ever displayed. The file is stored under a name of our own. */
  async add(name: string, content: AsyncIterable<Uint8Array>): Promise<DropResult> {
    this.folder ??= mkdtempSync(join(tmpdir(), 'dsh-team-dashboard-'));
    const root = join(this.folder, randomUUID());
    let kept = false;
    try {
      await pipeline(content, createWriteStream(root, { mode: 0o600 }));
      const source = await this.hub.add({ name, root, dropped: true });
      const sessions = [...source.logs.values()].flatMap(({ state }) => state ?? []);
      const warnings = this.hub.warningsOf([source]);
      kept = sessions.length > 0;
      if (!kept) this.hub.discard(source);
      return {
        sessionCount: sessions.length,
        teamIds: sessions.filter(leadsTeam).map(({ header }) => header.id),
        warnings,
      };
    } finally {
      if (!kept) await rm(root, { force: true });
    }
  }

  clear(): void {
    if (this.folder) rmSync(this.folder, { recursive: true, force: true });
  }
}
