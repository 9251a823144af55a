/** Gathers what an audit needs of a live Team, and puts a question about it to the `AuditBuilder`. */
import PQueue from 'p-queue';
import { omit, sumBy, unique } from 'remeda';
import type { AuditReport } from '@/lib/audit/model';
import type { FeedPage, PageRequest } from '@/lib/session/feed';
import { membershipOf } from '@/lib/team/roster';
import { MINUTE_MS } from '@/lib/team/thresholds';
import type { Records } from '@/server/records/records';
import type { AssembledTeam } from '@/server/teams/assemble-team';
import type { TeamHub } from '@/server/teams/hub';
import { journalOf, messagesOf } from '@/server/teams/messages';
import { mayBearOn } from '@/server/teams/nearby';
import type { AuditBuilder } from './audit-builder';
import { logsToAudit, type AuditInput, type TeamLogs } from './audit-input';

type Builder = Pick<AuditBuilder, keyof AuditBuilder>;
/** Runs `use` with a builder, which may be in another thread. It may run it twice. */
export type WithBuilder = <T>(use: (builder: Builder) => Promise<T>) => Promise<T>;

export interface AuditOptions {
  /** Whether the content of files may be shown at all. */
  diffs: boolean;
  /** Checks for this run alone, besides the stored ones. */
  checks?: readonly string[];
}

export class Auditor {
  private readonly queues = new Map<string, PQueue>();

  constructor(
    private readonly hub: TeamHub,
    private readonly records: Records,
    private readonly withBuilder: WithBuilder,
    readonly options: AuditOptions,
  ) {}

  /** Questions about one Team take turns, so that its ledgers do not move on between two steps of one. */
  ask<T>(team: AssembledTeam, question: (builder: Builder, input: AuditInput) => Promise<T>): Promise<T> {
    const { id } = team.record;
    const queue =
      this.queues.get(id) ?? new PQueue({ concurrency: 1 }).on('idle', () => this.queues.delete(id));
    this.queues.set(id, queue);
    const answer = (): Promise<T> =>
      this.withBuilder(async (builder) => question(builder, await this.caughtUp(team, builder)));
    return queue.add(answer, { throwOnTimeout: true });
  }

  report(team: AssembledTeam, { diffs }: { diffs: boolean }): Promise<AuditReport> {
    return this.ask(team, (builder, input) => builder.report(input, diffs));
  }

  /** It is empty for a member whose log is missing. */
  async feed(team: AssembledTeam, memberId: string, request: PageRequest): Promise<FeedPage> {
    const log = logsToAudit(team).find(({ sessionId }) => sessionId === memberId);
    return log ? this.withBuilder((builder) => builder.feed(log, request)) : { entries: [], span: {} };
  }

  private async caughtUp(asked: AssembledTeam, builder: Builder): Promise<AuditInput> {
    const teamId = asked.record.id;
    const current = async (): Promise<AssembledTeam> => (await this.hub.openSession(teamId)) ?? asked;
    const others = await this.contemporaries(await current());
    for (let team = await current(); ;) {
      const checks = unique([
        ...this.records.settings.checks,
        ...(this.options.checks ?? []),
        ...(team.lead.log.found.bundle?.checks ?? []),
      ]);
      const logs = {
        teamId,
        checks,
        own: logsToAudit(team),
        beside: others.map(logsToAudit),
        recording: this.recordingOf(team),
      };
      const { log, state } = team.lead;
      const revisionCounts = new Map([...state.revisions].map(([id, { length }]) => [id, length]));
      // Revisions from after the read would make the members' logs look cut short, so they are taken only if the
      // Lead's would look so without them.
      if (!(await builder.catchUp(logs, revisionCounts))) return this.inputOf(team, others, logs);
      if (log.found.location.kind !== 'zip') await log.refresh();
      team = await current();
      const known = new Set(logs.own.map(({ sessionId }) => sessionId));
      // A member that has joined meanwhile would pass for one whose log is missing.
      if (team.sessions.every(({ state }) => known.has(state.header.id)))
        return this.inputOf(team, others, logs);
    }
  }

  private async inputOf(team: AssembledTeam, others: AssembledTeam[], logs: TeamLogs): Promise<AuditInput> {
    const { lead, nameOwner } = team;
    const record = omit(team.record, ['tasks']);
    const reached = [team, ...others].map(({ lead }) =>
      sumBy([...lead.state.revisions.values()], ({ length }) => length),
    );
    const { bundle } = lead.log.found;
    const journal = await journalOf(team, this.records.journal);
    const stored = {
      journal,
      reviews: team.reviews,
      carried: bundle?.carried,
      cutIds: bundle?.unseenIds ?? [],
    };
    const statuses = record.members.map(({ status }) => status);
    return {
      ...stored,
      record,
      logs,
      revisions: new Map(
        [...lead.state.revisions].map(([id, all]) => [
          id,
          all.map((one) => ({ ...one, task: nameOwner(one.task) })),
        ]),
      ),
      isTree: membershipOf(lead.state) === 'tree',
      messages: messagesOf(team, journal),
      neighbourBoards: others.map((other) => ({
        cwd: other.record.cwd,
        tasks: [...other.lead.state.revisions.values()],
      })),
      diffs: this.options.diffs,
      stamp: JSON.stringify([stored, record.warnings, record.thresholds, statuses, logs, reached]),
    };
  }

  private recordingOf({ record, lead }: AssembledTeam): TeamLogs['recording'] {
    const { bundle, location, stamp } = lead.log.found;
    if (bundle && location.kind === 'zip')
      return bundle.hasRecording ? { bundle: location.path, stamp } : undefined;
    const folder = this.hub.recordingFolderOf(record.id);
    return folder === undefined ? undefined : { folder };
  }

  /** The workspace's other sessions that changed files or ran tasks, and may have done so while this Team was at work. */
  private async contemporaries(team: AssembledTeam): Promise<AssembledTeam[]> {
    if (team.lead.log.found.bundle) return [];
    const { createdAt, updatedAt, thresholds } = team.record;
    const stoppedAt = updatedAt + thresholds.abandoned * MINUTE_MS;
    const others = this.hub
      .nearby(team)
      .filter(({ record }) => record.updatedAt >= createdAt && record.createdAt < stoppedAt);
    // One at a time, or the logs of a whole workspace would hold up every live update.
    const opened: (AssembledTeam | undefined)[] = [];
    for (const { record } of others) opened.push(await this.hub.openSession(record.id));
    const matters = ({ record, sessions }: AssembledTeam): boolean =>
      record.tasks.length > 0 ||
      sessions.some(({ state: { work } }) => work.writes.length > 0 || work.unnamedChanges);
    return opened.flatMap((other) => (other && matters(other) && mayBearOn(other, team) ? other : []));
  }
}
