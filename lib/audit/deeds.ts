/** What findings are made from: an audit's deeds, with what only the findings need to know of them. */
import type { Edit, GitEffect } from '@/lib/shell/model';
import type { CheckRun } from '@/lib/shell/results';
import type { Approval, Basis, Command, Deed, ShellWrite, ToolError, Write } from './model';
import type { Instant } from './past';

/** A deed, and its place among the steps of its command. */
export interface Stepped extends Deed {
  step: number;
}

export interface Change extends Write, Stepped {
  /** The `path` of a `pattern` is the folder that holds its files, which are not known. */
  how: 'tool' | 'pattern' | Edit['how'];
  /** Build output, a log or a scratch file, which is no part of the work. */
  isIncidental: boolean;
  basis: Basis;
}

/** A command that rewrites files without naming them. Its `path` is a folder that holds them, or empty for all. */
export interface SweepDeed extends Write {
  ending?: string;
}

export interface CheckDeed extends Stepped {
  /** With its folder and paths in one spelling. */
  run: CheckRun;
  command: Command;
  /** The command, without its here-documents. */
  text: string;
}

export interface GitDeed extends Stepped {
  kind: Exclude<GitEffect['kind'], 'worktree'>;
  /** Relative to the workspace. An empty path stands for all of it, and a pattern for what fits it. */
  paths: string[];
  /** Where it was run, relative to the workspace. It can be a folder above. */
  folder: string;
  commits?: number;
  /** Whether the command named them. */
  hasPaths: boolean;
  worktree?: string;
  words: string;
}

/** A call that may have changed files, and that could not be read. */
export interface UnreadCall extends Deed {
  tool: string;
  why: 'arguments' | 'syntax' | 'no-result';
  /** The file or the command, where that is known. */
  path?: string;
  command?: string;
  /** Its turn is still open, so a result may yet come. */
  isOpen: boolean;
}

/** A write, with what it takes to read its diff from the log again. */
export interface LoggedWrite {
  write: Write;
  request: { callSeq: number; resultSeq: number; path: string; cwd: string };
}

export interface Evidence {
  writes: LoggedWrite[];
  shellWrites: ShellWrite[];
  /** The writes of tools and commands together. */
  changes: Change[];
  sweeps: SweepDeed[];
  commands: Command[];
  /** Each command that has here-documents, with its text without them. */
  bareCommands: { source: Deed['source']; text: string }[];
  checks: CheckDeed[];
  git: GitDeed[];
  toolErrors: ToolError[];
  approvals: Approval[];
  unread: UnreadCall[];
}

export function noEvidence(): Evidence {
  return {
    writes: [],
    shellWrites: [],
    changes: [],
    sweeps: [],
    commands: [],
    bareCommands: [],
    checks: [],
    git: [],
    toolErrors: [],
    approvals: [],
    unread: [],
  };
}

/** An audit holds many thousands of deeds. Made by spreading, each would carry a description of its own shape. */
export function changeOf(
  write: Write,
  step: number,
  how: Change['how'],
  isIncidental: boolean,
  basis: Basis = 'logs',
): Change {
  const { path, worktree, actorId, holderId, time, taskIds, source, tool, inScope } = write;
  return {
    path,
    worktree,
    actorId,
    holderId,
    time,
    taskIds,
    source,
    tool,
    inScope,
    step,
    how,
    isIncidental,
    basis,
  };
}

export function instantOf({ source, time }: Pick<Deed, 'source' | 'time'>): Instant {
  return { log: source.log, seq: source.seq, time };
}

/** A seq orders one log only. */
export function isAfter(a: Stepped, b: Stepped): boolean {
  if (a.actorId !== b.actorId) return a.time >= b.time;
  return a.source.seq === b.source.seq ? a.step > b.step : a.source.seq > b.source.seq;
}

const QUOTED_LENGTH = 120;

/** A command on one line. A long one keeps both of its ends, since a check mostly comes last. */
export function quoted(command: string): string {
  const line = command.replace(/\s*\n\s*/g, ' ↵ ');
  const half = QUOTED_LENGTH / 2;
  return line.length <= QUOTED_LENGTH ? line : `${line.slice(0, half)} … ${line.slice(-half)}`;
}
