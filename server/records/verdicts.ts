/** Reviewers' verdicts and waivers. None is ever replaced: whatever ends one is added after it. */
import { randomUUID } from 'node:crypto';
import { join } from 'node:path';
import PQueue from 'p-queue';
import { mapValues } from 'remeda';
import * as z from 'zod';
import { reviewsSchema, verdictSchema } from '@/lib/team/review-schemas';
import type { Reviews, Verdict } from '@/lib/team/verdicts';
import { maskReviews } from '@/server/redact/typed-text';
import { FollowedRecords, type OnRecords } from './followed-records';
import { RecordFile } from './record-file';

const stamp = { teamId: z.string(), requestKey: z.string().optional() };
const recordSchema = z.union([
  reviewsSchema.extend({ version: z.literal(2), ...stamp }),
  z
    .object({ version: z.literal(1), ...stamp, verdict: verdictSchema })
    .transform(({ verdict, ...rest }) => ({ ...rest, ...noReviews(), verdicts: [verdict] })),
]);
type ReviewRecord = z.infer<typeof recordSchema>;

/** Entries that have no id and no time yet. */
export type NewReviews = { [List in keyof Reviews]?: Omit<Reviews[List][number], 'id' | 'time'>[] };

interface OfTeam {
  masked: Reviews;
  typed: Map<string, Verdict>;
  ids: Set<string>;
}

const noReviews = (): Reviews => ({ verdicts: [], waivers: [], closures: [] });

export class Verdicts {
  private readonly byTeam = new Map<string, OfTeam>();
  private readonly byRequest = new Map<string | undefined, Reviews>();
  /** A repeat has to find the first request stored. */
  private readonly writes = new PQueue({ concurrency: 1 });
  private readonly file: FollowedRecords<ReviewRecord>;

  constructor(dataDir: string, onChange?: OnRecords) {
    this.file = new FollowedRecords(
      new RecordFile(join(dataDir, 'verdicts.jsonl'), recordSchema),
      {
        clear: () => [this.byTeam, this.byRequest].forEach((index) => index.clear()),
        add: (record) => this.keep(record),
      },
      onChange,
    );
  }

  /** Takes in whatever has been stored since the last time. */
  async load(): Promise<this> {
    await this.file.read();
    return this;
  }

  /** Oldest first, and masked. */
  of(teamId: string): Reviews {
    return this.byTeam.get(teamId)?.masked ?? noReviews();
  }

  /** With any secret in it. Only the Lead and the task's owner may be given this. */
  asTyped(teamId: string, verdictId: string): Verdict | undefined {
    return this.byTeam.get(teamId)?.typed.get(verdictId);
  }

  /** What the same request stored before, masked. */
  earlier(requestKey?: string): Reviews | undefined {
    return this.byRequest.get(requestKey);
  }

  /** They are on disk together, as typed, before this resolves. Returns them masked. A repeat stores nothing more. */
  add(teamId: string, given: NewReviews, requestKey?: string): Promise<Reviews> {
    return this.inTurn(async () => {
      const earlier = this.earlier(requestKey);
      if (earlier) return earlier;
      const reviews = mapValues({ ...noReviews(), ...given }, (entries) =>
        entries.map((entry) => ({ id: randomUUID(), time: Date.now(), ...entry })),
      ) as Reviews;
      await this.file.append({ version: 2, teamId, requestKey, ...reviews });
      return maskReviews(reviews);
    });
  }

  /** Stores those that are not here yet, marked as imported, and returns them. */
  takeIn(teamId: string, brought: Reviews): Promise<Reviews> {
    return this.inTurn(async () => {
      await this.load();
      const known = this.byTeam.get(teamId)?.ids;
      const reviews = mapValues(brought, (entries) =>
        entries.flatMap((entry) => (known?.has(entry.id) ? [] : { ...entry, importedAt: Date.now() })),
      ) as Reviews;
      if (Object.values(reviews).some(({ length }) => length > 0))
        await this.file.append({ version: 2, teamId, ...reviews });
      return reviews;
    });
  }

  private inTurn(write: () => Promise<Reviews>): Promise<Reviews> {
    return this.writes.add(write, { throwOnTimeout: true });
  }

  private keep({ teamId, requestKey, verdicts, waivers, closures }: ReviewRecord): string {
    const team: OfTeam = this.byTeam.get(teamId) ?? { masked: noReviews(), typed: new Map(), ids: new Set() };
    // Two dashboards can import one bundle at the same moment.
    const isNew = ({ id }: { id: string }): boolean => !team.ids.has(id) && Boolean(team.ids.add(id));
    const fresh = {
      verdicts: verdicts.filter(isNew),
      waivers: waivers.filter(isNew),
      closures: closures.filter(isNew),
    };
    const masked = maskReviews(fresh);
    for (const verdict of fresh.verdicts) team.typed.set(verdict.id, verdict);
    team.masked.verdicts.push(...masked.verdicts);
    team.masked.waivers.push(...masked.waivers);
    team.masked.closures.push(...masked.closures);
    this.byTeam.set(teamId, team);
    if (requestKey) this.byRequest.set(requestKey, masked);
    return teamId;
  }
}
