/** Puts one agent's calls in the audit's terms: which tasks it held, and where a path lies. */
import type { Moment } from '@/lib/session/calls';
import type { SessionHeader, TaskRecord } from '@/lib/session/events';
import type { KeptCall } from './kept-call';
import type { Ledger } from './ledger';
import type { Deed, Write } from './model';
import { idsOf, type Past } from './past';
import type { Place, Workspace } from './workspace';

export class Doer {
  private readonly holderId: string;

  constructor(
    private readonly header: Pick<SessionHeader, 'id' | 'createdAt'>,
    readonly workspace: Workspace,
    private readonly past: Past,
    private readonly leadRoots: Ledger['roots'],
  ) {
    this.holderId = past.holderOf(header.id);
  }

  private heldAt({ seq, time }: Moment): readonly TaskRecord[] {
    return this.past.heldAt(this.holderId, { log: this.header.id, seq, time });
  }

  deed(moment: Moment, held = this.heldAt(moment)): Deed {
    const { holderId, header } = this;
    const source = { log: header.id, seq: moment.seq };
    return { actorId: header.id, holderId, time: moment.time, taskIds: idsOf(held), source };
  }

  /** A teammate that was started before the Lead moved the root goes on in the old one. */
  locate({ cwd, root, time }: KeptCall, path: string): Place {
    const absolute = this.workspace.resolve(cwd, path);
    const rootAt = (when: number): string | undefined =>
      this.leadRoots.findLast((move) => move.time <= when)?.root;
    const leadRoot = rootAt(time);
    const isUnderLead =
      leadRoot !== undefined && this.workspace.covers(this.workspace.resolve(leadRoot), absolute);
    return this.workspace.locate(absolute, root ?? (isUnderLead ? leadRoot : rootAt(this.header.createdAt)));
  }

  /** A path that `isFolder` stands for some of the files in it. */
  write(logged: KeptCall, path: string, isFolder = false): Write {
    return this.writeAt(logged, this.locate(logged, path), logged.tool, isFolder);
  }

  writeAt(moment: Moment, { path, worktree }: Place, tool: string, isFolder = false): Write {
    const { workspace } = this;
    const held = this.heldAt(moment);
    const declares = (task: TaskRecord): boolean =>
      isFolder ? workspace.meets(task, path) : workspace.claims(task, path);
    const inScope = held.some(({ writeScopes }) => writeScopes.length > 0) ? held.some(declares) : null;
    const { actorId, holderId, time, taskIds, source } = this.deed(moment, held);
    return { path, worktree, actorId, holderId, time, taskIds, source, tool, inScope };
  }
}
