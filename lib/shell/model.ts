/** What a command line does, as far as its text says. It is plain data, and holds no more text than it must. */
import type { Flow } from './flow';
import type { CheckKind } from './summaries/model';

/** Paths in a script are absolute, or relative to the folder that the line starts in. */
export interface Script {
  steps: Step[];
  flow: Flow;
  /** Where it leaves a shell that lasts. */
  endFolder: string;
  /** Some of it could not be read, or is past a limit. */
  broken?: true;
}

export interface Step {
  /** Its first words, from the program on. */
  words: string[];
  folder: string;
  /** How much of its output reaches the log. `end` includes all of it. */
  shown: 'end' | 'start' | 'some';
  /** The steps that its output goes through on the way there, in order. */
  filters?: number[];
  /** It reads from a pipe. */
  isFilter?: true;
  /** The line does not wait for it, or can stop it without a word. */
  mayBeCut?: true;
  /** Its exit code is an answer, as that of `grep` or `test` is. */
  isQuestion?: true;
  /** The shape of the one line that it prints. */
  echoes?: number;
  /** It may put something other than a check's output in the log, such as a file or a variable. */
  printsOther?: true;
  checks: Check[];
  edits: Edit[];
  unlisted?: UnlistedWrites;
  git?: GitEffect;
}

export interface Check {
  /** A tool, such as `vitest` or `cargo`, or a task runner. `npm` stands for all that run `package.json`'s scripts. */
  runner: string;
  /** Its verb or its task, such as `test` or `lint:go`. */
  target: string;
  /** The project says what this runs. */
  isTask?: true;
  kind?: CheckKind;
  folder: string;
  /** What it is limited to, relative to `folder`. None means all. */
  paths: string[];
  /** Options that make it check less, or whose effect is not known. */
  narrowedBy: string[];
  widenedBy: string[];
}

export interface Edit {
  path: string;
  /** An `output` is written even if the program fails, and so is the `log` of a check. A `removal` can be a folder. */
  how: 'edit' | 'removal' | 'output' | 'log' | 'format';
}

/** Files that a step may write and does not name. */
export interface UnlistedWrites {
  /** It is an edit for certain, and only its targets are not known. */
  isEdit?: true;
  /** Its arguments name them in part, and so may hold anything. */
  hasPatterns?: true;
  /** A folder that holds them all. */
  under?: string;
  /** Where it sets out to rewrite files, as a pattern, a formatter and a merge do. */
  sweeps?: Sweep[];
}

export interface Sweep {
  under: string;
  /** The extension that all of its files have. */
  ending?: string;
  /** It reaches all of the checkout that `under` lies in. */
  isWholeCheckout?: true;
}

/** `repository` is the folder that git runs in. */
export type GitEffect = { repository: string } & (
  | {
      /** `pop`, `apply` and `drop` are those of `git stash`. */
      kind: 'add' | 'commit' | 'commit-all' | 'discard' | 'stash' | 'pop' | 'apply' | 'drop';
      /** None means the whole tree, and for a `commit` what was added. */
      paths: string[];
      /** How many commits a `discard` takes back as well. */
      commits?: number;
    }
  | { kind: 'worktree'; path: string }
);

export type Effects = Partial<Pick<Step, 'edits' | 'unlisted' | 'git'>>;
