/** A Team as the pages, the API and the CLI show it. */
import type { FindingKind, Severity } from '@/lib/findings';
import type { Worded } from '@/lib/i18n/translate';
import type { ModelChoice, Question, Tokens } from '@/lib/session/events';
import type { LoggedTask, Turn } from '@/lib/session/fold';
import type { Repeat } from '@/lib/session/repeats';
import type { Vitals } from '@/lib/session/vitals';
import type { Thresholds } from './thresholds';
import type { BoardVerdict } from './verdicts';

export interface Overlap {
  /** The other task, which is in progress. */
  taskId: string;
  /** The paths that both tasks claim. */
  paths: string[];
}

/** What the recorder has seen a task change. */
export interface Footprint {
  files: number;
  added: number;
  removed: number;
  /** While it runs, the other running tasks in whose scopes it has changed files, with the first of those. */
  crossings?: { taskId: string; path: string; files: number; since: number }[];
}

/** The findings that nobody has waived. */
export interface FindingTally {
  counts: Record<Severity, number>;
  worst?: { kind: FindingKind; severity: Severity };
}

export interface TeamFindings extends FindingTally {
  /** The first error against each of the first few tasks, or against no task. */
  errors: (Worded & { taskId?: string; time: number })[];
}

/** The little of a Team's audit that its board shows. */
export interface AuditDigest {
  findings: TeamFindings;
  tasks: Record<string, Pick<DatedTask, 'changed' | 'findings'>>;
  /** For each acceptance that was looked at, the first of the files that have changed since. */
  changedSince: Record<string, string[]>;
}

/** Why a standing order was not carried out, or not in full. */
export type OrderTrouble = 'owner-failed' | 'owner-gone' | 'task-changed' | 'refused' | 'untold';

/** The Lead's standing order to give a task to a member once it is ready. */
export interface StandingOrder {
  id: string;
  ownerId: string;
  since: number;
  trouble?: { why: OrderTrouble; since: number };
}

export interface DatedTask extends LoggedTask {
  order?: StandingOrder;
  changed?: Footprint;
  findings?: FindingTally;
  /** Each reviewer's latest, and the one among them that says where the task stands. */
  verdicts?: BoardVerdict[];
  verdict?: BoardVerdict;
}

export interface Task extends DatedTask {
  ready: boolean;
  writeScopeWarnings: string[];
  overlaps: Overlap[];
}

/** `unknown` means that no connected dsh has this Team loaded. It never means idle. */
export type MemberStatus = 'running' | 'idle' | 'inactive' | 'provisioning' | 'failed' | 'unknown';

/** What an agent has asked of a person. */
export interface Waiting {
  kind: 'question' | 'approval';
  text: string;
  since: number;
  /** What `lead.answer` takes. Missing where no connected dsh can take the answer. */
  id?: string;
  /** The command, or the file, that an approval is for. */
  command?: string;
  questions?: Question[];
  /** A timed question whose call has returned. Its agent has gone on without the answer. */
  isOverdue?: true;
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
  /** The last turn that ended in an error, even if it has recovered since. */
  lastFailure?: Turn;
  /** The tool call that is open. */
  tool?: string;
  /** What that call is about: the agent's description of a command, or a file. */
  about?: string;
  /** The call that has failed most often in the open turn, with no progress in between. */
  repeating?: Omit<Repeat, 'signature' | 'callsSince'>;
  retrying?: Vitals['retrying'];
  tokens?: Tokens;
  spending?: Vitals['spending'];
  context?: { used: number; window: number };
  /** Set while it has made no request, so that `model` is only what it was configured with. */
  modelUnconfirmed?: true;
  /** What its delegation asked for, where its requests used something else. */
  asked?: ModelChoice;
  /** When anything was last added to its log. Missing if the log is. */
  lastActivityAt?: number;
  /** When its model last answered, or one of its tools returned. */
  lastActedAt?: number;
  /** What it said as its last turn ended. */
  lastWords?: string;
  waiting?: Waiting;
}

export type ContactState =
  | 'live'
  | 'lead-not-loaded'
  | 'no-team-service'
  | 'unknown-team-service'
  | 'bridge-incompatible'
  | 'no-bridge'
  | 'copy';

/** How the dashboard reaches the dsh that runs a Team. */
export interface Contact {
  state: ContactState;
  /** When the bridge was lost, if this dashboard saw it go. */
  since?: number;
  dshVersion?: string;
  /** dsh Web's address, without its login token. */
  webUrl?: string;
  /** Whether a connected dsh can load the session, if it is not loaded. */
  canResume?: boolean;
  /** When that dsh was started. */
  startedAt?: number;
  canAddMember?: boolean;
  /** A person has stopped the Team, and dsh starts no turn in it until one speaks to it. */
  isHalted?: true;
}

export interface Warning extends Worded {
  code: string;
  path?: string;
}

export type AttentionKind =
  | 'lead-waiting'
  | 'question-open'
  | 'lead-failed'
  | 'owner-failed'
  | 'owner-gone'
  | 'owner-looping'
  | 'owner-retrying'
  | 'team-stuck'
  | 'order-failed'
  | 'finished'
  | 'owner-stopped'
  | 'never-started'
  | 'changes-requested'
  | 'audit-error'
  | 'blocker-reopened'
  | 'scope-crossed'
  | 'overlap'
  | 'owner-quiet'
  | 'ready-unclaimed';

export type Fix =
  | { kind: 'reassign'; taskId: string; ownerId?: string }
  | { kind: 'tell'; taskId: string; memberId: string }
  | { kind: 'reply' | 'retry' | 'continue' | 'message' | 'interrupt' | 'hand-over'; memberId: string }
  | { kind: 'cancel-order'; taskId: string }
  | { kind: 'open' | 'send-back'; taskId: string }
  | { kind: 'review'; taskId?: string }
  | { kind: 'answer' | 'add-member' };

export interface AttentionItem {
  /** The same for as long as the situation lasts. */
  key: string;
  kind: AttentionKind;
  message: string;
  evidence: string;
  since: number;
  taskIds: string[];
  /** The member that it is about, if it is about one. */
  memberId?: string;
  /** How many unfinished tasks wait for these. */
  holdsUp: number;
  fix: Fix;
  /** The next best remedy. */
  otherFix?: Fix;
}

/** An item with as much of its Team as its row needs. */
export interface InboxItem extends AttentionItem {
  team: Pick<TeamFacts, 'id' | 'title' | 'link' | 'archived' | 'enabled'>;
}

export interface Attention {
  attention: AttentionItem[];
  snoozed: AttentionItem[];
  /** For a Team that was abandoned, how many tasks it left unfinished. */
  stoppedWithOpen?: number;
}

export interface Snooze {
  key: string;
  until: number;
}

/** Whether dsh takes its teammates from a flat, named roster or from the subagent tree. */
export type Membership = 'roster' | 'tree';

export interface TeamFacts {
  id: string;
  title: string;
  cwd: string | null;
  createdAt: number;
  updatedAt: number;
  membership: Membership;
  /** False while Team mode is off. */
  enabled: boolean;
  archived: boolean;
  /** Its Lead is a fork of another session, whose title it may still carry. */
  forked: boolean;
  /** This is its name in the documented JSON. Everywhere else, a link is an address that a person opens. */
  link: Contact;
  warnings: Warning[];
  /** Missing until the Team has been audited. */
  findings?: TeamFindings;
  thresholds: Thresholds;
  snoozes: Snooze[];
}

/** What the logs and the bridge say. Everything else about a Team is derived from this. */
export interface TeamRecord extends TeamFacts {
  members: Member[];
  tasks: DatedTask[];
}

export interface Team extends TeamRecord, Attention {
  tasks: Task[];
}
