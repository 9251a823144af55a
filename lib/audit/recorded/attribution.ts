/** Says who made each recorded change. Where the calls' arguments do not settle that, it names all who may have. */
import { isShallowEqual, sortBy, unique, uniqueBy } from 'remeda';
import { changeOf, type Change } from '@/lib/audit/deeds';
import { Doer } from '@/lib/audit/doer';
import type { EvidenceSources } from '@/lib/audit/evidence';
import type { Ledger } from '@/lib/audit/ledger';
import { OUTSIDER_ID, type Credit, type GitEvent } from '@/lib/audit/model';
import type { Past } from '@/lib/audit/past';
import { likelyTaskIds } from '@/lib/audit/write-findings';
import type { RecordedFile, Settled, Snapshot } from '@/lib/recording';
import { isIncidental } from '@/lib/shell/incidental';
import { Reach } from './reach';
import type { Recording } from './recording';
import { suspectFinder, type Suspect } from './suspects';

/** One file's change between two snapshots. */
export interface FileStep extends Credit {
  /** Its place in the recording. */
  id: string;
  file: RecordedFile;
  time: number;
  /** What it would be as a deed of each member that may have made it. */
  deeds: Change[];
  /** The deed, if it is known which member's work it is. */
  certain?: Change;
  /** Only another session's calls can have made it. */
  byNeighbour?: true;
  /** The members whose background jobs were running, if no call was. */
  jobOwnerIds?: string[];
  /** The same for steps with the same credit. */
  creditKey: string;
}

interface Attributed {
  steps: FileStep[];
  gitEvents: GitEvent[];
}

export interface AttributionSources extends EvidenceSources {
  recording: Recording;
  unrecorded: readonly Required<Suspect>[];
  neighbours: readonly Ledger[];
}

/** It keeps each snapshot's part, so that a longer recording costs little more than what is new in it. */
export class Attributor {
  private known = new WeakMap<Snapshot, Attributed & { inputs: unknown[] }>();
  private context?: string;
  private past?: Past;

  attribute(sources: AttributionSources): Attributed {
    const { recording, ledgers, unrecorded, neighbours, past, workspace, roots } = sources;
    const context = JSON.stringify([workspace, roots, [...ledgers.keys()].map((id) => past.holderOf(id))]);
    if (context !== this.context) this.known = new WeakMap();
    const pastChangedAt = past.firstDifference(this.past);
    [this.context, this.past] = [context, past];

    const suspectsOf = suspectFinder(recording, ledgers, unrecorded, neighbours);
    const parts = recording.snapshots.map((snapshot, number) => {
      const suspects = suspectsOf(snapshot);
      const inputs = suspects.flatMap((one) => [one.kept, one.role, recording.snapshotsDuring(one).length]);
      const known = this.known.get(snapshot);
      if (known && snapshot.to < pastChangedAt && isShallowEqual(inputs, known.inputs)) return known;
      const part = { inputs, ...attributeSnapshot(snapshot, number, suspects, sources) };
      this.known.set(snapshot, part);
      return part;
    });
    return {
      steps: parts.flatMap(({ steps }) => steps),
      gitEvents: parts.flatMap(({ gitEvents }) => gitEvents),
    };
  }
}

function attributeSnapshot(
  snapshot: Snapshot,
  number: number,
  suspects: Suspect[],
  sources: AttributionSources,
): Attributed {
  const { ledgers, workspace, past, roots, recording } = sources;
  const time = snapshot.to;
  // Of one agent's calls, the latest is the innermost: a command inside `run_code`, or a call beside a job.
  const reaches = sortBy(suspects, [({ seq }) => seq, 'desc']).map((suspect) => {
    const header = ledgers.get(suspect.log)?.header ?? { id: suspect.log, createdAt: time };
    return new Reach(suspect, new Doer(header, workspace, past, roots), recording);
  });
  const momentOf = ({ suspect: { kept, seq } }: Reach): { seq: number; time: number } => ({
    seq,
    // An approval can hold a write up for a long time, so a tool's write is dated by the snapshot.
    time: kept && kept.call.type !== 'write' ? Math.min(kept.time, time) : time,
  });

  const steps = snapshot.files.map((file, place): FileStep => {
    const { candidates, named } = candidatesFor(file, file.omitted === 'was-ignored' ? [] : reaches);
    const { members, mayBeOutsider } =
      asSettled(file.settled, [...candidates, ...reaches]) ?? membersAmong(candidates, named);
    const deeds = members.map((reach) => {
      const { how, step } = reach.mannerOf(file);
      const write = reach.doer.writeAt(momentOf(reach), file, reach.suspect.kept?.tool ?? '');
      const isSideEffect = how !== 'tool' && how !== 'pattern' && isIncidental(file.path, how);
      return changeOf(write, step, how, isSideEffect, 'recorder');
    });
    const credit = creditOf(deeds, (deed) => likelyTaskIds(sources, deed), mayBeOutsider);
    const isCertain = !mayBeOutsider && deeds.every(({ holderId }) => holderId === deeds[0]?.holderId);
    const idsOf = (role: Suspect['role']): string[] =>
      deeds.length > 0
        ? []
        : unique(candidates.flatMap(({ suspect }) => (suspect.role === role ? suspect.log : [])));
    const byNeighbour = file.settled?.byNeighbour ?? (idsOf('neighbour').length > 0 || undefined);
    return {
      id: `${number}.${place}`,
      taskIds: credit.taskIds,
      actorIds: credit.actorIds,
      file,
      time,
      deeds,
      certain: isCertain ? deeds[0] : undefined,
      byNeighbour,
      jobOwnerIds: idsOf('job').length > 0 ? idsOf('job') : undefined,
      creditKey: `${credit.taskIds.join()} ${credit.actorIds.join()} ${byNeighbour ?? ''}`,
    };
  });

  const gitEvents = snapshot.git.map(({ settled, ...event }): GitEvent => {
    const named = reaches.filter((reach) => reach.movesHead());
    const possible =
      named.length > 0 ? named : reaches.filter((reach) => reach.mayHaveChanged({ path: '.git' }));
    const { members, mayBeOutsider } =
      asSettled(settled, [...possible, ...reaches]) ?? membersAmong(possible, named);
    const deeds = members.map((reach) => reach.doer.deed(momentOf(reach)));
    return { ...event, ...creditOf(deeds, ({ taskIds }) => taskIds, mayBeOutsider), time };
  });
  return { steps, gitEvents };
}

function candidatesFor(file: RecordedFile, reaches: Reach[]): { candidates: Reach[]; named: Reach[] } {
  const possible = reaches.filter((reach) => reach.mayHaveChanged(file));
  const named = possible.filter((reach) => reach.names(file));
  if (named.length === 0) return { candidates: possible, named };
  const others = possible.filter((reach) => !named.includes(reach) && reach.mentions(file));
  return { candidates: [...named, ...others], named };
}

/** One call for each agent. A job alone is credited only with what it names, since a person may have been typing. */
function membersAmong(candidates: Reach[], named: Reach[]): { members: Reach[]; mayBeOutsider: boolean } {
  const own = candidates.filter(({ suspect }) => suspect.role !== 'neighbour');
  if (own.every((reach) => reach.suspect.role === 'job' && !named.includes(reach)))
    return { members: [], mayBeOutsider: false };
  const mayPredate = named.length === 0 && own.some(({ suspect }) => suspect.role === 'unwatched');
  return {
    members: uniqueBy(own, ({ suspect }) => suspect.log),
    mayBeOutsider: mayPredate || own.length < candidates.length,
  };
}

function asSettled(
  settled: Settled | undefined,
  reaches: Reach[],
): ReturnType<typeof membersAmong> | undefined {
  if (!settled) return undefined;
  const named = reaches.filter(({ suspect }) => settled.actorIds.includes(suspect.log));
  return {
    members: uniqueBy(named, ({ suspect }) => suspect.log),
    mayBeOutsider: settled.actorIds.includes(OUTSIDER_ID),
  };
}

function creditOf<T extends { actorId: string }>(
  deeds: T[],
  tasksOf: (deed: T) => string[],
  mayBeOutsider: boolean,
): Credit {
  const [only] = deeds;
  return {
    taskIds: only && deeds.length === 1 ? tasksOf(only) : unique(deeds.flatMap(tasksOf)).sort(byNumber),
    actorIds: [...deeds.map(({ actorId }) => actorId).sort(), ...(mayBeOutsider ? [OUTSIDER_ID] : [])],
  };
}

const byNumber = (a: string, b: string): number => a.length - b.length || (a < b ? -1 : 1);
