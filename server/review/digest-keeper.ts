/** Keeps each Team's findings and real changes on its board, for the Teams that are at work or that someone looks at. */
import { setTimeout } from 'node:timers/promises';
import PQueue from 'p-queue';
import { coalesce } from '@/lib/coalesce';
import { isAbandoned } from '@/lib/team/attention';
import { concerns, type Change } from '@/server/changes';
import { logError } from '@/server/log-error';
import type { TeamHub } from '@/server/teams/hub';
import type { Auditor } from './auditor';

/** A busy Team's audit is not built again for each of its events. */
const PAUSE_MS = 1000;

export class DigestKeeper {
  private readonly updaters = new Map<string, () => Promise<void>>();
  /** A page of old Teams must not have all their logs read at once. */
  private readonly listed = new PQueue({ concurrency: 1 });

  constructor(
    private readonly hub: TeamHub,
    private readonly auditor: Auditor,
  ) {}

  follow(): this {
    this.hub.changes.listen((change) => {
      const { teamId, topics } = change;
      if (!topics.includes('audit')) return;
      if (teamId === undefined) {
        for (const [id, updater] of this.updaters) if (this.bearsOn(change, id)) void updater();
      } else if (this.updaters.has(teamId) || this.isAtWork(teamId)) void this.include(teamId);
    }, this.hub.closed);
    return this;
  }

  /** For a Team that someone has opened, however long ago it stopped. */
  include(teamId: string): Promise<void> {
    return (this.updaters.get(teamId) ?? this.updaterOf(teamId))();
  }

  /** For a Team whose row has come on screen. */
  includeInTurn(teamId: string): void {
    const update = async (): Promise<void> => {
      if (this.updaters.has(teamId) || !this.hub.leadsTeam(teamId)) return;
      this.updaterOf(teamId);
      await this.tryUpdate(teamId);
    };
    void this.listed.add(update);
  }

  async update(teamId: string): Promise<void> {
    const team = await this.hub.open(teamId);
    if (team)
      this.hub.setDigest(teamId, await this.auditor.ask(team, (builder, input) => builder.digest(input)));
  }

  /** A chat in the home directory must not have every old Team below it audited again. */
  private bearsOn(change: Change, id: string): boolean {
    if (!change.beside) return true;
    const cwd = this.hub.workspaceOf(id) ?? null;
    return concerns(change, { id, cwd }) && (change.beside.cwd === cwd || this.isAtWork(id));
  }

  private isAtWork(teamId: string): boolean {
    const record = this.hub.assemble(teamId)?.record;
    return record !== undefined && !isAbandoned(record, Date.now());
  }

  private async tryUpdate(teamId: string): Promise<void> {
    await this.hub.scanned();
    if (this.hub.closed.aborted) return;
    await this.update(teamId).catch((error: unknown) => logError('A Team could not be audited', error));
  }

  private updaterOf(teamId: string): () => Promise<void> {
    const updater = coalesce(async () => {
      await this.tryUpdate(teamId);
      await setTimeout(PAUSE_MS, undefined, { ref: false });
    });
    this.updaters.set(teamId, updater);
    return updater;
  }
}
