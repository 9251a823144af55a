/** What each agent did, and which tasks it was done under. */
import type { Worktree } from '@/lib/session/events';
import { isKnown } from '@/lib/shell/words';
import { AgentEvidence } from './agent-evidence';
import type { Evidence } from './deeds';
import { Doer } from './doer';
import type { KeptCall } from './kept-call';
import type { Ledger } from './ledger';
import type { Deed } from './model';
import type { Past } from './past';
import type { Workspace } from './workspace';

export interface EvidenceSources {
  workspace: Workspace;
  past: Past;
  ledgers: ReadonlyMap<string, Ledger>;
  /** The Lead's moves of the workspace's root. */
  roots: Ledger['roots'];
}

/** It keeps each agent's part, so that gathering again costs little more than what has changed. */
export class EvidenceGatherer {
  private agents = new Map<string, AgentEvidence>();
  private past?: Past;

  gather({ workspace, past, ledgers, roots }: EvidenceSources): Evidence {
    // A subagent can inherit a worktree that only its parent's log names.
    const worktrees = [...ledgers.values()].flatMap(({ calls }) =>
      calls.filter(addsWorktree).flatMap((kept) => worktreesOf(kept, workspace)),
    );
    workspace.addWorktrees(worktrees);
    const pastChangedAt = past.firstDifference(this.past);
    const earlier = this.agents;
    this.past = past;
    this.agents = new Map();
    for (const { header, calls } of ledgers.values()) {
      // All of an agent's evidence rests on these.
      const key = JSON.stringify([header, past.holderOf(header.id), workspace.root, worktrees, roots]);
      const agent = earlier.get(key) ?? new AgentEvidence();
      agent.update(calls, new Doer(header, workspace, past, roots), pastChangedAt);
      this.agents.set(key, agent);
    }

    const parts = [...this.agents.values()].map(({ found }) => found);
    const all = <T>(listOf: (part: Evidence) => T[]): T[] => ([] as T[]).concat(...parts.map(listOf));
    const byTime = <T extends Deed>(listOf: (part: Evidence) => T[]): T[] =>
      all(listOf).sort((a, b) => a.time - b.time);
    return {
      writes: all(({ writes }) => writes).sort((a, b) => a.write.time - b.write.time),
      shellWrites: byTime(({ shellWrites }) => shellWrites),
      changes: byTime(({ changes }) => changes),
      sweeps: byTime(({ sweeps }) => sweeps),
      commands: byTime(({ commands }) => commands),
      bareCommands: all(({ bareCommands }) => bareCommands),
      checks: byTime(({ checks }) => checks),
      git: byTime(({ git }) => git),
      toolErrors: byTime(({ toolErrors }) => toolErrors),
      approvals: byTime(({ approvals }) => approvals),
      unread: byTime(({ unread }) => unread),
    };
  }
}

function addsWorktree({ tool, call, result }: KeptCall): boolean {
  const asks = call.type === 'command' ? call.worktrees !== undefined : tool === 'create_worktree';
  return asks && result?.failed === false;
}

function worktreesOf({ call, result, cwd }: KeptCall, workspace: Workspace): Worktree[] {
  if (call.type !== 'command') return result?.worktree ? [result.worktree] : [];
  const start = workspace.resolve(cwd, call.workdir ?? '.');
  return (call.worktrees ?? []).flatMap(({ path, repository }) =>
    isKnown(path)
      ? { path: workspace.resolve(start, path), repositoryRoot: workspace.resolve(start, repository) }
      : [],
  );
}
