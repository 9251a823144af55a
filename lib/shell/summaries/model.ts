/** What a runner or a compiler says of its own run. No text of the output is kept. */

export type CheckKind = 'test' | 'lint' | 'types' | 'build';

export interface Summary {
  passed: boolean;
  /** The program whose form it has, such as `vitest`, `tsc` or `go`. Missing if several print that form. */
  tool?: string;
  /** Missing if the form does not say, as when `make` reports that a recipe failed. */
  kind?: CheckKind;
  /** A pass that covers one package, file or count alone, so that a failure could stand on another line. */
  partial?: true;
  /** A failure before anything was checked: the script, target or folder does not exist, or the program does not. */
  notStarted?: 'no-target' | 'no-program';
}
