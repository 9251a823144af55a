/** Keeps what each task has really changed on the board, for the Teams that are at work or on screen. */
import { existsSync } from 'node:fs';
import { setTimeout } from 'node:timers/promises';
import { coalesce } from '@/lib/coalesce';
import { isAbandoned } from '@/lib/team/attention';
import { logError } from '@/server/log-error';
import type { TeamHub } from '@/server/teams/hub';
import type { Auditor } from './auditor';

/** A busy Team's audit is not built again for each of its events. */
const PAUSE_MS = 1000;

export class FootprintKeeper {
  private readonly updaters = new Map<string, () => Promise<void>>();

  constructor(
    private readonly hub: TeamHub,
    private readonly auditor: Auditor,
  ) {}

  follow(): this {
    this.hub.changes.listen(({ teamId, topics }) => {
      if (teamId !== undefined && topics.includes('audit')) this.queue(teamId, false);
    }, this.hub.closed);
    return this;
  }

  /** For a Team that someone has opened, however long ago it stopped. */
  include(teamId: string): void {
    this.queue(teamId, true);
  }

  async update(teamId: string): Promise<void> {
    const team = await this.hub.open(teamId);
    const isRecorded = team && this.isRecorded(teamId);
    this.hub.setFootprints(
      teamId,
      isRecorded ? await this.auditor.ask(team, (builder, input) => builder.footprints(input)) : new Map(),
    );
  }

  private queue(teamId: string, isWanted: boolean): void {
    const updater =
      this.updaters.get(teamId) ?? (isWanted || this.isAtWork(teamId) ? this.updaterOf(teamId) : undefined);
    void updater?.();
  }

  private isRecorded(teamId: string): boolean {
    return existsSync(this.hub.recordingFolderOf(teamId) ?? '');
  }

  /** Whether it is recorded, and has not been abandoned. */
  isAtWork(teamId: string): boolean {
    const record = this.isRecorded(teamId) ? this.hub.assemble(teamId)?.record : undefined;
    return record !== undefined && !isAbandoned(record, Date.now());
  }

  private updaterOf(teamId: string): () => Promise<void> {
    const updater = coalesce(async () => {
      await this.hub.scanned();
      if (!this.hub.closed.aborted)
        await this.update(teamId).catch((error: unknown) =>
          logError('The changes of a Team could not be counted', error),
        );
      await setTimeout(PAUSE_MS, undefined, { ref: false });
    });
    this.updaters.set(teamId, updater);
    return updater;
  }
}
