/** What each agent did, and which tasks it was done under. */
import { resolve } from 'pathe';
import { sortBy } from 'remeda';
import { isCheck } from '@/lib/team/checks';
import type { TaskRecord, Worktree } from '@/lib/team/events';
import { covers } from '@/lib/team/overlap';
import { pathsWritten } from '@/lib/team/work';
import { OUTCOME_UNKNOWN, type Ledger, type LoggedCall, type Moment } from './ledger';
import type { Command, Deed, ToolError, Write } from './model';
import type { Instant, Past } from './past';
import { filesRedirectedTo, worktreesAdded } from './shell';
import { isInWorkspace, locator } from './workspace';

/** A write, with what it takes to read its diff from the log again. */
export interface LoggedWrite {
  write: Write;
  request: { callSeq: number; resultSeq: number; path: string; cwd: string };
}

export interface Evidence {
  writes: LoggedWrite[];
  shellWrites: Write[];
  commands: Command[];
  toolErrors: ToolError[];
  /** Writes with no result, as when dsh stopped during one. They may have happened. */
  openWrites: ToolError[];
}

export interface EvidenceSources {
  cwd: string | null;
  ledgers: ReadonlyMap<string, Ledger>;
  checks: readonly string[];
}

export function instantOf({ source, time }: Pick<Deed, 'source' | 'time'>): Instant {
  return { ...source, time };
}

export function claims({ writeScopes }: TaskRecord, path: string): boolean {
  return writeScopes.some((scope) => covers(scope, path));
}

export function gatherEvidence({ cwd: workspace, ledgers, checks }: EvidenceSources, past: Past): Evidence {
  const evidence: Evidence = { writes: [], shellWrites: [], commands: [], toolErrors: [], openWrites: [] };
  // A subagent can inherit a worktree that only its parent's log names.
  const locate = locator(
    workspace,
    [...ledgers.values()].flatMap(({ calls }) => calls.flatMap(worktreesOf)),
  );

  for (const [actorId, { calls }] of ledgers) {
    const holderId = past.holderOf(actorId);
    const heldAt = ({ seq, time }: Moment): TaskRecord[] =>
      past.heldAt(holderId, { log: actorId, seq, time });
    const deed = (moment: Moment, held = heldAt(moment)): Deed => ({
      actorId,
      holderId,
      time: moment.time,
      taskIds: held.map(({ id }) => id),
      source: { log: actorId, seq: moment.seq },
    });
    const writeOf = (moment: Moment, tool: string, absolute: string): Write => {
      const place = locate(absolute);
      const held = heldAt(moment);
      const scoped = held.filter(({ writeScopes }) => writeScopes.length > 0);
      const inScope = scoped.length === 0 ? null : scoped.some((task) => claims(task, place.path));
      return { ...place, ...deed(moment, held), tool, inScope };
    };

    for (const logged of calls) {
      const { tool, call, cwd, result, seq } = logged;
      const target =
        call.type === 'write' && call.path !== undefined ? locate(resolve(cwd, call.path)).path : undefined;
      const cutOff = !result || result.code === OUTCOME_UNKNOWN;

      if (call.type === 'write' && cutOff) evidence.openWrites.push({ ...deed(logged), tool, path: target });
      // A refused change to a task is part of the history.
      else if (result?.failed && call.type !== 'task')
        evidence.toolErrors.push({ ...deed(logged), tool, code: result.code, path: target });
      else if (call.type === 'write' && result) {
        for (const path of pathsWritten(call, result, cwd)) {
          // It is cited by its call, and dated by its result: an approval can hold a write up for a long time.
          const write = writeOf({ seq, time: result.time }, tool, path);
          evidence.writes.push({ write, request: { callSeq: seq, resultSeq: result.seq, path, cwd } });
        }
      }

      if (call.type !== 'command') continue;
      const { command, background, workdir = '.' } = call;
      const exitCode = exitCodeOf(logged, background);
      evidence.commands.push({
        ...deed(logged),
        command,
        background,
        exitCode,
        isCheck: isCheck(command, checks),
      });
      const redirected = exitCode === 0 ? filesRedirectedTo(command, resolve(cwd, workdir)) : [];
      evidence.shellWrites.push(
        ...redirected.map((path) => writeOf(logged, tool, path)).filter(({ path }) => isInWorkspace(path)),
      );
    }
  }

  const byTime = <T extends Deed>(deeds: T[]): T[] => sortBy(deeds, ({ time }) => time);
  return {
    writes: sortBy(evidence.writes, ({ write }) => write.time),
    shellWrites: byTime(evidence.shellWrites),
    commands: byTime(evidence.commands),
    toolErrors: byTime(evidence.toolErrors),
    openWrites: evidence.openWrites,
  };
}

/** The job's own record is preferred, since a command can print a line that looks like dsh's marker. */
function exitCodeOf({ job, result }: LoggedCall, background: boolean): number | null | undefined {
  if (job) return job.exitCode;
  if (result?.failed) return result.code === OUTCOME_UNKNOWN ? undefined : null;
  return background ? undefined : result?.exitCode;
}

function worktreesOf({ tool, call, cwd, result }: LoggedCall): Worktree[] {
  if (!result || result.failed) return [];
  if (call.type === 'command') return worktreesAdded(call.command, resolve(cwd, call.workdir ?? '.'));
  return tool === 'create_worktree' && result.worktree ? [result.worktree] : [];
}
