/** The board as it stood when an agent did something. */
import { groupBy } from 'remeda';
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
  const own = [revision.source, revision.call].find((citation) => citation?.log === log);
  return own && revision.time === time ? own.seq < seq : revision.time <= time;
}

export class Past {
  readonly revisionsOf: Map<string, Revision[]>;
  readonly holdings: Holding[];
  private readonly ownerIds: Set<string>;
  private readonly holdingsAt: (time: number) => Holding[];
  private readonly members: Map<string, AuditMember>;

  /** In a subagent `tree` every teammate is some member's subagent, and may never hold a task of its own. */
  constructor(
    revisions: readonly Revision[],
    members: readonly AuditMember[],
    private readonly isTree: boolean,
  ) {
    this.revisionsOf = new Map(Object.entries(groupBy(revisions, ({ taskId }) => taskId)));
    this.members = new Map(members.map((member) => [member.id, member]));
    this.holdings = [...this.revisionsOf.values()].flatMap(holdingsIn);
    this.ownerIds = new Set(this.holdings.map(({ ownerId }) => ownerId));
    this.holdingsAt = indexPeriods(this.holdings);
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
  runningAt(instant: Instant, ownerId?: string): DatedTask[] {
    const isWanted = (owned: { ownerId?: string }): boolean =>
      ownerId === undefined || owned.ownerId === ownerId;
    const taskIds = new Set(
      this.holdingsAt(instant.time).flatMap((holding) => (isWanted(holding) ? holding.taskId : [])),
    );
    return [...taskIds]
      .sort((a, b) => a.length - b.length || (a < b ? -1 : 1))
      .flatMap((taskId) => this.taskAt(taskId, instant) ?? [])
      .filter((task) => task.status === 'in_progress' && isWanted(task));
  }

  heldAt(memberId: string, instant: Instant): DatedTask[] {
    return this.runningAt(instant, memberId);
  }

  private isHelper({ id, role }: AuditMember): boolean {
    return (role === 'subagent' || this.isTree) && !this.ownerIds.has(id);
  }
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
