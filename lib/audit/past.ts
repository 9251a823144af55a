/** The board as it stood when an agent did something. */
import { groupBy, isShallowEqual, sortedLastIndex } from 'remeda';
import type { DatedTask } from '@/lib/team/model';
import type { AuditMember, Citation, Holding, Revision } from './model';
import { indexPeriods } from './periods';

export interface Instant extends Citation {
  time: number;
}

/** A seq orders one log only, and two events can share a millisecond, so each is used where it can be. */
function precedes(
  revision: Pick<Revision, 'time'> & Partial<Revision>,
  { log, seq, time }: Instant,
): boolean {
  if (revision.time !== time) return revision.time < time;
  const own = [revision.source, revision.call].find((citation) => citation?.log === log);
  return !own || own.seq < seq;
}

export class Past {
  readonly revisionsOf: Map<string, Revision[]>;
  readonly holdings: Holding[];
  private readonly ownerIds: Set<string>;
  private readonly holdingsAt: (time: number) => Holding[];
  private readonly members: Map<string, AuditMember>;
  private readonly times: number[];
  /** By owner. Deeds come in order, and mostly between the same two revisions as the one before. */
  private readonly lastRunning = new Map<string | undefined, { after: number; tasks: DatedTask[] }>();

  /** In a subagent `tree` every teammate is some member's subagent, and may never hold a task of its own. */
  constructor(
    private readonly revisions: readonly Revision[],
    members: readonly AuditMember[],
    private readonly isTree: boolean,
  ) {
    this.revisionsOf = new Map(Object.entries(groupBy(revisions, ({ taskId }) => taskId)));
    this.members = new Map(members.map((member) => [member.id, member]));
    this.holdings = [...this.revisionsOf.values()].flatMap(holdingsIn);
    this.ownerIds = new Set(this.holdings.map(({ ownerId }) => ownerId));
    this.holdingsAt = indexPeriods(this.holdings);
    this.times = revisions.map(({ time }) => time).sort((a, b) => a - b);
  }

  /** The time before which this and an earlier reading agree on everything. */
  firstDifference(earlier?: Past): number {
    const [ours, theirs] = [this.revisions, earlier?.revisions ?? []];
    const differs = ours.findIndex((revision, index) => !isSameRevision(revision, theirs[index]));
    const from = differs < 0 ? ours.length : differs;
    return [...ours.slice(from), ...theirs.slice(from)].reduce(
      (first, { time }) => Math.min(first, time),
      Infinity,
    );
  }

  taskAt(taskId: string, instant: Instant): DatedTask | undefined {
    return this.revisionsOf.get(taskId)?.findLast((revision) => precedes(revision, instant))?.task;
  }

  /** The member whose tasks an agent works for: itself, or the nearest one above it that is no mere helper. */
  holderOf(agentId: string): string {
    let member = this.members.get(agentId);
    while (member?.parentId !== undefined && this.isHelper(member))
      member = this.members.get(member.parentId);
    return member?.id ?? agentId;
  }

  /** The tasks that were in progress, in the order of their ids. With `ownerId`, only that member's. */
  runningAt(instant: Instant, ownerId?: string): readonly DatedTask[] {
    const after = sortedLastIndex(this.times, instant.time);
    if (this.times[after - 1] === instant.time) return this.findRunning(instant, ownerId);
    const last = this.lastRunning.get(ownerId);
    if (last?.after === after) return last.tasks;
    const tasks = this.findRunning(instant, ownerId);
    this.lastRunning.set(ownerId, { after, tasks });
    return tasks;
  }

  heldAt(memberId: string, instant: Instant): readonly DatedTask[] {
    return this.runningAt(instant, memberId);
  }

  private findRunning(instant: Instant, ownerId?: string): DatedTask[] {
    const isWanted = (owned: { ownerId?: string }): boolean =>
      ownerId === undefined || owned.ownerId === ownerId;
    const taskIds = new Set(
      this.holdingsAt(instant.time)
        .filter(isWanted)
        .map(({ taskId }) => taskId),
    );
    return [...taskIds]
      .sort((a, b) => a.length - b.length || (a < b ? -1 : 1))
      .map((taskId) => this.taskAt(taskId, instant))
      .filter((task): task is DatedTask => task?.status === 'in_progress' && isWanted(task));
  }

  private isHelper({ id, role }: AuditMember): boolean {
    return (role === 'subagent' || this.isTree) && !this.ownerIds.has(id);
  }
}

const idLists = new WeakMap<object, string[]>();

/** Deeds under the same tasks share one list. */
export function idsOf(tasks: readonly { id: string }[]): string[] {
  const ids = idLists.get(tasks) ?? tasks.map(({ id }) => id);
  idLists.set(tasks, ids);
  return ids;
}

/** In all that says which tasks a deed was done under. A log can be replaced, so a seq alone does not tell. */
function isSameRevision({ task, time, source, call }: Revision, other?: Revision): boolean {
  return (
    time === other?.time &&
    source.seq === other.source.seq &&
    call?.log === other.call?.log &&
    call?.seq === other.call?.seq &&
    task.id === other.task.id &&
    task.status === other.task.status &&
    task.ownerId === other.task.ownerId &&
    isShallowEqual(task.writeScopes, other.task.writeScopes)
  );
}

function holdingsIn(revisions: readonly Revision[]): Holding[] {
  const holdings: Holding[] = [];
  let open: Holding | undefined;
  for (const { task, time, action, source } of revisions) {
    const ownerId = task.status === 'in_progress' ? task.ownerId : undefined;
    if (ownerId === open?.ownerId) continue;
    if (open) Object.assign(open, { to: time, endedBy: action });
    open = ownerId === undefined ? undefined : { taskId: task.id, ownerId, from: time, source };
    if (open) holdings.push(open);
  }
  return holdings;
}
