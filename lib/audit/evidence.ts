/** What each agent did, and which tasks it was done under. */
import { sortBy } from 'remeda';
import { OUTCOME_UNKNOWN, type LoggedCall, type Moment } from '@/lib/session/calls';
import { bareCommand, pathsWritten } from '@/lib/session/effects';
import type { Worktree } from '@/lib/session/events';
import { commandEvidence, worktreesAdded, type CommandEvidence } from './command-evidence';
import type { UnreadCall } from './deeds';
import { Doer } from './doer';
import type { Ledger } from './ledger';
import type { Approval, Deed, ToolError, Write } from './model';
import type { Past } from './past';
import type { Workspace } from './workspace';

/** A write, with what it takes to read its diff from the log again. */
export interface LoggedWrite {
  write: Write;
  request: { callSeq: number; resultSeq: number; path: string; cwd: string };
}

export interface Evidence extends CommandEvidence {
  writes: LoggedWrite[];
  toolErrors: ToolError[];
  approvals: Approval[];
  unread: UnreadCall[];
}

export interface EvidenceSources {
  workspace: Workspace;
  past: Past;
  ledgers: ReadonlyMap<string, Ledger>;
  /** The Lead's moves of the workspace's root. */
  roots: Ledger['roots'];
  /** The first words of each of the Lead's own checks. */
  ownChecks: string[][];
}

export function gatherEvidence({ workspace, past, ledgers, roots, ownChecks }: EvidenceSources): Evidence {
  const all: Evidence = {
    writes: [],
    shellWrites: [],
    changes: [],
    commands: [],
    bareTexts: new Map(),
    checks: [],
    git: [],
    toolErrors: [],
    approvals: [],
    unread: [],
  };
  // A subagent can inherit a worktree that only its parent's log names.
  workspace.addWorktrees(
    [...ledgers.values()].flatMap(({ calls }) => calls.flatMap((logged) => worktreesOf(logged, workspace))),
  );

  for (const { header, calls } of ledgers.values()) {
    const doer = new Doer(header, workspace, past, roots);
    const approvals = new Map(
      calls.flatMap((logged) => (logged.call.type === 'approval' ? [[logged.heldSeq, logged] as const] : [])),
    );
    const held = new Map(
      calls.flatMap((logged) => (approvals.has(logged.seq) ? [[logged.seq, logged.call] as const] : [])),
    );
    let shellFolder: string | undefined;

    for (const logged of calls) {
      const { tool, call, result, seq } = logged;
      const approval = approvals.get(seq);
      const isHeldUp = approval !== undefined && approval.result?.decision !== 'allowed-once' && !result;
      const target =
        call.type === 'write' && call.path !== undefined ? doer.locate(logged, call.path).path : undefined;
      const isCutOff = !result || result.code === OUTCOME_UNKNOWN;
      // A refused change to a task is part of the history.
      if (result?.failed && call.type !== 'task' && !(isCutOff && call.type === 'write'))
        all.toolErrors.push({ ...doer.deed(logged), tool, code: result.code, path: target });
      if (!isHeldUp) all.unread.push(...unreadIn(logged, doer, target));

      if (call.type === 'approval') {
        const asked = held.get(logged.heldSeq ?? -1);
        const command = asked?.type === 'command' ? bareCommand(asked) : undefined;
        all.approvals.push({
          ...doer.deed(logged),
          tool,
          request: call.text,
          command,
          outcome: result?.decision,
        });
      } else if (call.type === 'write' && result) {
        // It is cited by its call, and dated by its result: an approval can hold a write up for a long time.
        const moment: Moment = { seq, time: result.time };
        for (const path of pathsWritten(logged)) {
          const write = doer.write({ ...logged, ...moment }, path);
          all.writes.push({ write, request: { callSeq: seq, resultSeq: result.seq, path, cwd: logged.cwd } });
          all.changes.push({ ...write, step: 0, how: 'tool', isIncidental: workspace.isScratch(write.path) });
        }
      } else if (call.type === 'command') {
        const start = workspace.resolve(
          (result?.shellLasts && shellFolder) || logged.cwd,
          call.workdir ?? '.',
        );
        if (result?.shellLasts) shellFolder = workspace.resolve(start, call.script.endFolder);
        commandEvidence(all, doer, { ...logged, cwd: start }, call, { ownChecks, isHeldUp });
      }
    }
  }

  const byTime = <T extends Deed>(deeds: T[]): T[] => sortBy(deeds, ({ time }) => time);
  return {
    writes: sortBy(all.writes, ({ write }) => write.time),
    shellWrites: byTime(all.shellWrites),
    changes: byTime(all.changes),
    commands: byTime(all.commands),
    bareTexts: all.bareTexts,
    checks: byTime(all.checks),
    git: byTime(all.git),
    toolErrors: byTime(all.toolErrors),
    approvals: byTime(all.approvals),
    unread: byTime(all.unread),
  };
}

function unreadIn(logged: LoggedCall, doer: Doer, target?: string): UnreadCall[] {
  const { tool, call, result, job, abandonedAt } = logged;
  if (call.type !== 'write' && call.type !== 'command' && call.type !== 'unread') return [];
  const command = call.type === 'command' ? bareCommand(call) : undefined;
  const unread = (why: UnreadCall['why'], path = target): UnreadCall => {
    return { ...doer.deed(logged), tool, why, path, command, isOpen: !result && abandonedAt === undefined };
  };
  if (!result || result.code === OUTCOME_UNKNOWN) return job ? [] : [unread('no-result')];
  if (result.failed) return [];
  if (call.type === 'unread' || (call.type === 'write' && !result.paths && call.path === undefined))
    return [unread('arguments')];
  // A line that the shell could not parse either hides nothing.
  if (call.type === 'command') return call.script.broken && !result.hasSyntaxError ? [unread('syntax')] : [];
  return (result.unsurePaths ?? []).map((path) => unread('no-result', doer.locate(logged, path).path));
}

function worktreesOf(logged: LoggedCall, workspace: Workspace): Worktree[] {
  const { tool, call, result } = logged;
  if (!result || result.failed) return [];
  if (call.type === 'command')
    return worktreesAdded(call, workspace.resolve(logged.cwd, call.workdir ?? '.'), workspace);
  return tool === 'create_worktree' && result.worktree ? [result.worktree] : [];
}
