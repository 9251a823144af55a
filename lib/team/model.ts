/** A Team as the pages, the API and the CLI show it. */
import type { ModelChoice, TaskRecord } from './events';

export interface Overlap {
  /** The other task, which is in progress. */
  taskId: string;
  /** The paths that both tasks claim. */
  paths: string[];
}

export interface Task extends TaskRecord {
  ready: boolean;
  writeScopeWarnings: string[];
  overlaps: Overlap[];
}

/** `unknown` means that no connected dsh has this Team loaded. It never means idle. */
export type MemberStatus = 'running' | 'idle' | 'inactive' | 'provisioning' | 'failed' | 'unknown';

export interface Turn {
  /** `open`, or how dsh says that it ended: `completed`, `aborted`, `error` and so on. */
  outcome: string;
  time: number;
  error?: string;
}

export interface Member extends ModelChoice {
  id: string;
  /** `lead`, a teammate's name, or a path such as `api/tests`. Null where dsh gives none. */
  name: string | null;
  /** A `subagent` works for its parent and cannot hold a task. */
  role: 'lead' | 'teammate' | 'subagent';
  parentId?: string;
  depth: number;
  label?: string;
  assignable: boolean;
  status: MemberStatus;
  /** Why it could not be started. */
  error?: string;
  lastTurn?: Turn;
  lastActivityAt?: number;
}

export type LinkState =
  | 'live'
  | 'lead-not-loaded'
  | 'no-team-service'
  | 'unknown-team-service'
  | 'bridge-incompatible'
  | 'no-bridge'
  | 'copy';

/** How the dashboard reaches the dsh that runs a Team. */
export interface Link {
  state: LinkState;
  /** When the bridge was lost, if this dashboard saw it go. */
  since?: number;
  dshVersion?: string;
}

export interface Warning {
  code: string;
  message: string;
  path?: string;
}

export interface AttentionItem {
  kind: 'owner-failed' | 'overlap';
  message: string;
  taskIds: string[];
}

export interface TeamFacts {
  id: string;
  title: string;
  cwd: string | null;
  createdAt: number;
  updatedAt: number;
  /** False while Team mode is off. */
  enabled: boolean;
  archived: boolean;
  /** Its Lead is a fork of another session, whose title it may still carry. */
  forked: boolean;
  link: Link;
  warnings: Warning[];
}

/** What the logs and the bridge say. Everything else about a Team is derived from this. */
export interface TeamRecord extends TeamFacts {
  members: Member[];
  tasks: TaskRecord[];
}

export interface Team extends TeamRecord {
  tasks: Task[];
  attention: AttentionItem[];
}
