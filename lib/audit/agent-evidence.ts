/** What one agent did. As its log grows, only the calls that are new, or whose tasks have changed, are read again. */
import { OUTCOME_UNKNOWN } from '@/lib/session/calls';
import { bareCommand } from '@/lib/session/effects';
import { commandEvidence } from './command-evidence';
import { changeOf, noEvidence, type Evidence, type UnreadCall } from './deeds';
import type { Doer } from './doer';
import type { KeptCall } from './kept-call';

export class AgentEvidence {
  /** Each list is in the order of the calls. */
  readonly found = noEvidence();
  private calls: readonly KeptCall[] = [];
  /** Where a shell that lasts stood after each call. */
  private readonly shellFolders: (string | undefined)[] = [];

  /** The board's past is the same as at the last time, up to `pastChangedAt`. */
  update(calls: readonly KeptCall[], doer: Doer, pastChangedAt: number): void {
    const from = this.firstOutdated(calls, pastChangedAt);
    const lastKept = calls[from - 1]?.seq ?? -1;
    const { writes, ...deeds } = this.found;
    writes.length = writes.findLastIndex(({ write }) => write.source.seq <= lastKept) + 1;
    for (const list of Object.values(deeds))
      list.length = list.findLastIndex(({ source }) => source.seq <= lastKept) + 1;
    this.shellFolders.length = from;
    this.calls = calls;

    const rest = calls.slice(from);
    const approvals = new Map(
      rest.flatMap((kept) => (kept.heldSeq === undefined ? [] : [[kept.heldSeq, kept]])),
    );
    for (const kept of rest) {
      const approval = approvals.get(kept.seq);
      const isHeldUp = approval !== undefined && approval.result?.decision !== 'allowed-once' && !kept.result;
      this.shellFolders.push(this.add(kept, doer, isHeldUp));
    }
  }

  private firstOutdated(calls: readonly KeptCall[], pastChangedAt: number): number {
    const changed = calls.findIndex(
      (kept, index) =>
        kept !== this.calls[index] || Math.max(kept.time, kept.result?.time ?? 0) >= pastChangedAt,
    );
    // An approval decides whether the call that it holds up has run, so the two are read together.
    let from = changed < 0 ? calls.length : changed;
    for (let index = calls.length - 1; index >= from; index -= 1)
      while ((calls[from - 1]?.seq ?? -1) >= (calls[index]?.heldSeq ?? Infinity)) from -= 1;
    return from;
  }

  /** Returns where a shell that lasts stands afterwards. */
  private add(kept: KeptCall, doer: Doer, isHeldUp: boolean): string | undefined {
    const { found } = this;
    const { workspace } = doer;
    const { tool, call, result, seq, cwd } = kept;
    const shellFolder = this.shellFolders.at(-1);
    const target =
      call.type === 'write' && call.path !== undefined ? doer.locate(kept, call.path).path : undefined;
    const isCutOff = !result || result.code === OUTCOME_UNKNOWN;
    // A refused change to a task is part of the history.
    if (result?.failed && call.type !== 'task' && !(isCutOff && call.type === 'write'))
      found.toolErrors.push({ ...doer.deed(kept), tool, code: result.code, path: target });
    if (!isHeldUp) found.unread.push(...unreadIn(kept, doer, target));

    if (call.type === 'approval') {
      const asked = this.calls.findLast((other) => other.seq <= (kept.heldSeq ?? -1))?.call;
      const command = asked?.type === 'command' ? bareCommand(asked) : undefined;
      found.approvals.push({
        ...doer.deed(kept),
        tool,
        request: call.text,
        command,
        outcome: result?.decision,
      });
    } else if (call.type === 'write' && result) {
      for (const path of kept.written ?? []) {
        // It is cited by its call, and dated by its result: an approval can hold a write up for a long time.
        const write = doer.write({ ...kept, time: result.time }, path);
        found.writes.push({ write, request: { callSeq: seq, resultSeq: result.seq, path, cwd } });
        found.changes.push(changeOf(write, 0, 'tool', workspace.isScratch(write.path)));
      }
    } else if (call.type === 'command') {
      const { endFolder } = call;
      const start = workspace.resolve((endFolder !== undefined && shellFolder) || cwd, call.workdir ?? '.');
      commandEvidence(found, doer, { ...kept, cwd: start }, call, isHeldUp);
      if (endFolder !== undefined) return workspace.resolve(start, endFolder);
    }
    return shellFolder;
  }
}

function unreadIn(kept: KeptCall, doer: Doer, target?: string): Evidence['unread'] {
  const { tool, call, result, job, abandonedAt } = kept;
  if (call.type !== 'write' && call.type !== 'command' && call.type !== 'unread') return [];
  const command = call.type === 'command' ? bareCommand(call) : undefined;
  const unread = (why: UnreadCall['why'], path = target): UnreadCall => {
    return { ...doer.deed(kept), tool, why, path, command, isOpen: !result && abandonedAt === undefined };
  };
  if (!result || result.code === OUTCOME_UNKNOWN) return job ? [] : [unread('no-result')];
  if (result.failed) return [];
  if (call.type === 'unread' || (call.type === 'write' && !kept.written)) return [unread('arguments')];
  if (call.type === 'command') return call.isUnread ? [unread('syntax')] : [];
  return (result.unsurePaths ?? []).map((path) => unread('no-result', doer.locate(kept, path).path));
}
