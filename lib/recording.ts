/** What the recorder inside dsh stores of one Team, and an audit reads. Each record is a line of `record.jsonl`. */

export const RECORDING_LIMITS = {
  files: 100_000,
  /** The workspace, the repositories inside it and the worktrees in use. */
  checkouts: 32,
  fileBytes: 2 * 1024 * 1024,
  /** Of the changes that one snapshot finds. */
  keptFiles: 5000,
  keptBytes: 64 * 1024 * 1024,
} as const;

/** Why a change is listed without its content. */
export const OMISSIONS = [
  'private',
  'large',
  'binary',
  'repository',
  'too-many',
  'was-ignored',
  'lost',
] as const;
export type Omission = (typeof OMISSIONS)[number];

export const GAP_CAUSES = [
  'late',
  'no-git',
  'too-large',
  'store-full',
  'disk-full',
  'new-worktree',
  'failed',
] as const;
export type GapCause = (typeof GAP_CAUSES)[number];

/** A tool call, by its agent's Session id and its seq in that agent's log. */
export interface CallRef {
  log: string;
  seq: number;
}

/** `<git's file mode>:<id>`. The id of ordinary content is git's, and names its blob in the store. */
export type FileVersion = string;

export const contentIdOf = (version: FileVersion): string => version.slice(version.indexOf(':') + 1);

/** Only in a bundle: who may have done it, as worked out with other sessions' logs, which a bundle does not hold. */
export interface Settled {
  actorIds: string[];
  byNeighbour?: true;
}

export interface RecordedFile {
  /** Relative to the workspace, or to the same place in `worktree`. */
  path: string;
  worktree?: string;
  /** Each is missing where there was no such file. */
  before?: FileVersion;
  after?: FileVersion;
  omitted?: Omission;
  /** Among overlapping calls, those that name it and whose arguments do not hold all the lines that it gained. */
  beyond?: CallRef[];
  /** Git changed it, as it went to another commit. */
  byGit?: true;
  /** It is still there, and git ignores it from now on. */
  nowIgnored?: true;
  settled?: Settled;
}

export interface RecordedGit {
  /** A `move` is a switch, a pull, a merge, a rebase or a reset. */
  kind: 'commit' | 'move';
  /** The commit that was made, or that was moved to. */
  commit: string;
  /** As the reflog has it. */
  text: string;
  /** How many files a move changed. */
  files?: number;
  worktree?: string;
}

/** What changed between two looks at the workspace. A look that finds nothing leaves no record. */
export interface Snapshot {
  version: 1;
  type: 'snapshot';
  from: number;
  to: number;
  /** The Team's calls that ran at any time in between. With `asJob`, only as the job that they left running. */
  calls: (CallRef & { asJob?: true })[];
  files: RecordedFile[];
  git: (RecordedGit & { settled?: Settled })[];
}

/** A call with a snapshot on either side, so that all it changed is among the snapshots before this record. */
export interface RecordedCall extends CallRef {
  version: 1;
  type: 'call';
  /** Those that were watched besides the workspace. */
  worktrees?: string[];
}

export interface RecordedGap {
  version: 1;
  type: 'gap';
  cause: GapCause;
  time: number;
}

export type RecordingRecord = Snapshot | RecordedCall | RecordedGap;
