/** Our own small vocabulary for dsh's logs. Every log format and Team generation is turned into these. */
import type { Script } from '@/lib/shell/model';
import type { OutputFacts } from '@/lib/shell/output';
import type { Summary } from '@/lib/shell/summaries/model';

/** The newest log format whose rules are known. Newer logs are read as far as they can be, and flagged. */
export const NEWEST_KNOWN_FORMAT = 4;

export interface SessionHeader {
  id: string;
  format: number;
  createdAt: number;
  cwd: string | null;
  /** Only a subagent has one. An ordinary fork is a root, whatever its log says of a parent. */
  parentId?: string;
  /** Where a fork's inherited events end: at a seq (0 for no fork), or at the last `seed-end` event. */
  inheritsUntil: number | 'seed-end';
}

export type TaskStatus = 'pending' | 'in_progress' | 'completed' | 'deleted';

/** One revision of a task, as dsh stores it. */
export interface TaskRecord {
  id: string;
  revision: number;
  subject: string;
  description: string;
  status: TaskStatus;
  blockedBy: string[];
  writeScopes: string[];
  ownerId?: string;
  ownerName?: string;
}

/** A teammate on the flat, named roster that dsh kept before it had a subagent tree. */
export interface RosterEntry {
  id: string;
  name: string;
  description: string;
  phase: 'provisioning' | 'active' | 'failed';
  error?: string;
}

/** A subagent, as its creator's catalog lists it. */
export interface CatalogEntry {
  id: string;
  mode: string;
  label?: string;
  name?: string;
}

export interface ModelChoice {
  model?: string;
  reasoningEffort?: string;
}

/** A subagent, as its own log describes it. */
export interface Descriptor extends ModelChoice {
  mode: string;
  label?: string;
}

export interface PeerMessage {
  id: string;
  /** Null for a prompt that the dashboard sent. */
  senderId: string | null;
  targetId: string;
  text: string;
  receipt: Receipt;
}

/** How far a message has got. `taken-up` means that the recipient's model saw it, and no more. */
export type Receipt = 'queued' | 'in-inbox' | 'taken-up' | 'discarded';

export type InboxEvent =
  | { kind: 'message'; message: PeerMessage }
  | { kind: 'delivered'; messageId: string }
  | {
      kind: 'splice';
      queue: string;
      start: number;
      removedCount: number;
      canceled: boolean;
      inserted: (PeerMessage | null)[];
    };

/** `input` leaves out the cached input, and `output` includes reasoning. */
export interface Tokens {
  input: number;
  cached: number;
  output: number;
}

export interface Question {
  id: string;
  question: string;
  detail?: string;
  options?: { label: string; description?: string }[];
  multiSelect?: boolean;
}

export interface Todo {
  content: string;
  status: string;
}

/** What we keep of a tool call. An approval is logged much like one. */
export type ToolCall =
  /** A patch has no `path`. Its result lists the files, but a moved one only under its new name. */
  | { type: 'write'; path?: string; moves?: { from: string; to: string }[] }
  /** A `background` command's result does not say how it ended. */
  | {
      type: 'command';
      command: string;
      withoutDocuments?: string;
      script: Script;
      background: boolean;
      workdir?: string;
    }
  /** A tool that writes or runs commands, with arguments of a shape that is not known. */
  | { type: 'unread' }
  | { type: 'job-read'; jobId: string }
  | { type: 'task'; action: string; taskId?: string; expectedRevision?: number }
  | { type: 'question'; text: string; questions?: Question[] }
  | { type: 'approval'; text: string; callId?: string }
  | { type: 'delegate'; label: string; asked: ModelChoice }
  | { type: 'other' };

export interface Worktree {
  path: string;
  /** The checkout that it is a copy of. */
  repositoryRoot: string;
}

/** All that we keep of a tool's output. Only the call says which of these fields mean anything. */
export interface ToolResult {
  callId: string;
  /** The seq of its call, where the log gives it. */
  callSeq?: number;
  failed: boolean;
  /** dsh's code for the failure, if it has one. */
  code?: string;
  /** The files that it wrote, if it says. */
  paths?: string[];
  /** The destinations of moves that were left half done, and the files of which a patch cannot say. */
  copiedTo?: string[];
  unsurePaths?: string[];
  /** Null if the command was killed. Missing if it is still running. */
  exitCode?: number | null;
  summaries?: Summary[];
  output?: OutputFacts;
  /** What git said where its exit code is hidden or misleads. */
  gitSaid?: 'conflict' | 'no-commit';
  /** The shell could not parse the command. */
  hasSyntaxError?: true;
  ranNothing?: true;
  /** It came from a shell that keeps its folder from one call to the next. */
  shellLasts?: true;
  /** The job that the command goes on as. */
  jobId?: string;
  /** How the job that was read has ended. */
  jobExitCode?: number | null;
  /** dsh's word for how an approval was decided. */
  decision?: string;
  /** A timed question has returned with no answer, and stays open. */
  isPending?: true;
  taskId?: string;
  worktree?: Worktree;
}

/** What a call shows of itself while it runs, and what tells it from another of the same tool. */
export interface CallLabel {
  /** The agent's own description of a command, or the file that a tool is given. */
  about?: string;
  /** A hash of arguments that we do not keep. */
  shape?: number;
}

/** These say how an agent is getting on. No audit rests on them. */
export type ProgressEvent =
  | { kind: 'retry'; error?: string; code?: string }
  | { kind: 'context'; window: number }
  | { kind: 'compacted' }
  | { kind: 'todos'; todos: Todo[] }
  | { kind: 'answered'; callId: string };

export type WorkEvent =
  | ({ kind: 'call'; callId: string; tool: string; call: ToolCall } & CallLabel)
  | ProgressEvent
  | ({ kind: 'result' } & ToolResult)
  | { kind: 'job-end'; callId: string; jobId?: string; exitCode: number | null }
  | { kind: 'directory'; cwd: string; isRoot: boolean }
  | { kind: 'usage'; tokens: Tokens }
  /** `isBlank` says without reading `text` that a reply held only calls. */
  | { kind: 'said'; by: 'agent' | 'person'; text: string; isBlank?: boolean };

export type EventBody =
  | WorkEvent
  | InboxEvent
  | { kind: 'task'; teamId: string; task: TaskRecord }
  | { kind: 'roster'; teamId: string; entry: RosterEntry }
  | { kind: 'team-mode'; enabled: boolean }
  | { kind: 'catalog'; entry: CatalogEntry }
  | { kind: 'descriptor'; descriptor: Descriptor }
  | { kind: 'title'; title: string }
  | { kind: 'model'; choice: ModelChoice }
  | { kind: 'turn-start' }
  | { kind: 'turn-end'; outcome: string; error?: string; code?: string }
  | { kind: 'seed-end' }
  /** A Team event whose payload says that it is of a later version than we know. */
  | { kind: 'newer-team-payload' }
  /** A Team event whose payload has a shape that we do not know. */
  | { kind: 'unreadable-team-event'; type: string };

export type SessionEvent = EventBody & { sessionId: string; format: number; seq: number; time: number };
