/** An audit, as the pages and the exports show it. */
import type { FindingKind, Severity } from '@/lib/findings';
import type { Worded } from '@/lib/i18n/translate';
import type { Omission, RecordedGit } from '@/lib/recording';
import type { CheckResult } from '@/lib/shell/results';
import type { JournalEntry } from '@/lib/team/actions';
import type { Receipt, TaskRecord, Tokens } from '@/lib/session/events';
import type { DatedTask, Member } from '@/lib/team/model';
import type { JudgedVerdict, JudgedWaiver, Waiver } from '@/lib/team/verdicts';
import type { FileDiff } from './diff';

/** The event that something rests on: a log, by its Session id, and a seq in it. */
export interface Citation {
  log: string;
  seq: number;
}

/** An agent's `id` is its Session id. An operator has no identity beyond the Lead role. */
export type Actor =
  | { kind: 'agent'; id: string }
  | { kind: 'operator'; reason?: string; isStandingOrder?: true }
  | { kind: 'unknown' };

export interface Revision {
  taskId: string;
  revision: number;
  /** dsh's name for it, or `assign` where the logs leave open whether it was `claim` or `reassign`. */
  action: string;
  /** Nobody's record names the action, so it is read from what changed. */
  actionInferred?: true;
  time: number;
  actor: Actor;
  task: DatedTask;
  source: Citation;
  /** The tool call that made it. */
  call?: Citation;
}

/** A change that was asked for, and that no revision is known to have come from. */
export interface Attempt {
  taskId?: string;
  action: string;
  expectedRevision?: number;
  time: number;
  actor: Actor;
  outcome: 'refused' | 'unconfirmed';
  code?: string;
  source?: Citation;
}

export interface Holding {
  taskId: string;
  ownerId: string;
  from: number;
  /** Missing while it is still held. */
  to?: number;
  /** The action of the revision that ended it. */
  endedBy?: string;
  source: Citation;
}

/** Something that an agent did. With several `taskIds`, the logs do not say which of them it was for. */
export interface Deed {
  actorId: string;
  /** The actor, or the member that it is a subagent of. */
  holderId: string;
  time: number;
  taskIds: string[];
  source: Citation;
}

export interface Write extends Deed {
  /** Relative to the workspace, or to the same place in `worktree`. */
  path: string;
  worktree?: string;
  tool: string;
  /** Null if the writer held no task that declares a scope. */
  inScope: boolean | null;
  diff?: FileDiff;
  /** The recorder watched this write, and `changes` has what came of it. */
  recorded?: true;
}

export interface ShellWrite extends Write {
  /** It was deleted, or moved away. */
  removed?: true;
}

/** Among `actorIds`, it says that a person or another session may have made the change. */
export const OUTSIDER_ID = 'outside';

/** With several `actorIds`, it was one of them. With none, no call of the Team's did it. */
export interface Credit {
  taskIds: string[];
  actorIds: string[];
}

/** What the recorded changes to one file come to. */
export interface FileChange {
  /** What its diff is asked for by. */
  id: string;
  path: string;
  worktree?: string;
  kind: 'added' | 'modified' | 'deleted' | 'renamed';
  from?: string;
  /** Both are null if the content was not kept. */
  added: number | null;
  removed: number | null;
  /** Why it has no diff. */
  omitted?: Omission | 'other-session';
  taskIds: string[];
  /** Of its last step. */
  time: number;
  diff?: FileDiff;
}

/** One file's net change by one maker under the same tasks. */
export interface TaskChange extends FileChange, Credit {
  inScope: boolean | null;
  /** With no actor, the members whose background jobs were running. */
  jobOwnerIds?: string[];
  sources: Citation[];
}

export interface GitEvent extends RecordedGit, Credit {
  time: number;
}

export interface Command extends Deed {
  command: string;
  background: boolean;
  /** Null if it was killed or could not start. Missing if the log does not say. */
  exitCode?: number | null;
  isCheck: boolean;
  /** How its checks ended, if it has any. One failure fails them all. */
  result?: CheckResult;
  /** Its programs that may write files which it does not name. */
  mayWrite?: string[];
  /** Only a report has it, for a check, on request. */
  output?: CheckOutput;
}

/** The end of what a check printed. */
export interface CheckOutput {
  lines: string[];
  /** Earlier lines are left out. */
  isCut?: true;
  /** Why it has no lines. `mixed`: the same command printed something else too, such as a file. */
  withheld?: 'mixed' | 'unavailable';
}

export interface Approval extends Deed {
  tool: string;
  /** The tool and the reason that it gave. */
  request: string;
  command?: string;
  /** dsh's word for the answer. Missing while there is none. */
  outcome?: string;
  /** Set where the journal shows that it was answered from the dashboard. dsh does not log who answered. */
  answeredBy?: Actor;
}

export interface ToolError extends Deed {
  tool: string;
  code?: string;
  /** The file that it failed to write. */
  path?: string;
}

export interface AuditMessage {
  id: string;
  sender: Actor;
  /** It says that an operator sent it, and this dashboard's journal has no record of that. */
  unverified?: true;
  targetId: string;
  text: string;
  time: number;
  receipt: Receipt;
  taskIds: string[];
  source: Citation;
}

/** Whether something rests on what the recorder saw, or on the logs alone. */
export type Basis = 'recorder' | 'logs';

export interface Finding extends Worded {
  kind: FindingKind;
  severity: Severity;
  basis: Basis;
  taskIds: string[];
  time: number;
  path?: string;
  /** All of its files, if it has several. `path` is the first. */
  paths?: string[];
  sources: Citation[];
}

export interface AuditedFinding extends Finding {
  /** The same for as long as it rests on the same evidence. */
  id: string;
  waiver?: Waiver;
}

/** Something that a task's owner said of its work. It is a claim, and nothing checks it. */
export interface Statement {
  kind: 'closing' | 'report';
  actorId: string;
  text: string;
  time: number;
  source: Citation;
}

/** Something that this audit could not see. */
export interface Gap extends Worded {
  code: string;
}

export interface AuditedTask extends TaskRecord {
  /** What its holders and their subagents used while it was held. */
  tokens: Tokens;
  /** The other tasks that a holder had at the same time. */
  sharedWith: string[];
  /** Holders, or their subagents, whose logs are missing or could not be read to the end. */
  unseenIds: string[];
  /** The texts of its `statements`, if there are any. */
  account?: string;
  statements: Statement[];
}

export interface LogDigest {
  sessionId: string;
  path: string;
  format: number;
  events: number;
  /** Of the first `bytes` bytes. Both are missing if the log can no longer be read. */
  sha256?: string;
  bytes?: number;
}

export type AuditMember = Pick<Member, 'id' | 'name' | 'label' | 'role' | 'parentId' | 'depth'>;

export interface Audit {
  id: string;
  title: string;
  cwd: string | null;
  /** The time of the last event in any of its logs. */
  updatedAt: number;
  /** The time of the latest evidence, in a log or in the recording. */
  asOf: number;
  members: AuditMember[];
  /** Deleted ones too. */
  tasks: AuditedTask[];
  revisions: Revision[];
  attempts: Attempt[];
  holdings: Holding[];
  writes: Write[];
  /** Read from the text of commands. No log confirms them. */
  shellWrites: ShellWrite[];
  /** How many of the Team's calls the recorder saw. Without it, the next three are empty. */
  recording: 'whole' | 'partial' | 'none';
  changes: TaskChange[];
  teamChanges: FileChange[];
  gitEvents: GitEvent[];
  commands: Command[];
  toolErrors: ToolError[];
  approvals: Approval[];
  messages: AuditMessage[];
  /** Worst first. */
  findings: AuditedFinding[];
  operatorActions: JournalEntry[];
  verdicts: JudgedVerdict[];
  waivers: JudgedWaiver[];
  gaps: Gap[];
}

export interface AuditReport extends Audit {
  logs: LogDigest[];
}
