/** Puts a Team's recording in the audit's terms, and says which of the logs' guesses it replaces. */
import { groupBy } from 'remeda';
import type { Change } from '@/lib/audit/deeds';
import { Memo } from '@/lib/audit/memo';
import type { Audit, Citation, FileChange, TaskChange, Write } from '@/lib/audit/model';
import { isInWorkspace } from '@/lib/audit/workspace';
import { isPrivateFile } from '@/lib/private-files';
import { Attributor, type AttributionSources, type FileStep } from './attribution';
import {
  fileChangeOf,
  historiesOf,
  taskChangeOf,
  partsOf,
  withRenames,
  type FileParts,
  type Measurer,
  type Part,
} from './net-changes';
import { placeKey, type Recording } from './recording';
import { Measures } from './spans';
import { callAt, isOpen, unrecordedCalls, type Suspect } from './suspects';

export interface RecordedWork extends Pick<Audit, 'changes' | 'teamChanges' | 'gitEvents'> {
  recording: Recording;
  histories: FileStep[][];
  /** The tasks' parts, in the order of `changes`. */
  parts: Part[];
  teamParts: Part[];
  measure: Measurer;
  /** The calls that have ended since the recording began, and of which it has no whole record. */
  missed: Required<Suspect>[];
  /** Whether the recording takes the place of a write that was read from a log. */
  replaces: (write: Write, isShell: boolean) => boolean;
}

export class RecordedWorkMemory {
  readonly attributor = new Attributor();
  readonly measures = new Measures();
  readonly parts = new Memo<FileParts>();
}

/** A part stays the same object for as long as its file's history does. */
const [taskChanges, teamChanges] = [new WeakMap<Part, TaskChange>(), new WeakMap<Part, FileChange>()];

function remembered<T>(known: WeakMap<Part, T>, part: Part, make: () => T): T {
  const value = known.get(part) ?? make();
  known.set(part, value);
  return value;
}

function byPathAndTime(a: Part, b: Part): number {
  const [ours, theirs] = [a.span.after.path, b.span.after.path];
  return ours === theirs ? (a.steps[0]?.time ?? 0) - (b.steps[0]?.time ?? 0) : ours < theirs ? -1 : 1;
}

function taskPartsIn(files: FileParts[], measure: Measurer): Part[] {
  const byMaker = groupBy(
    files.flatMap(({ ofTasks }) => ofTasks),
    ({ steps }) => `/${steps[0]?.creditKey}`,
  );
  return Object.values(byMaker)
    .flatMap((own) => withRenames(own, measure))
    .sort(byPathAndTime);
}

/** The tasks' parts in what has changed after a time. */
export function partsSince({ histories, measure }: RecordedWork, time: number): Part[] {
  const later = histories.map((history) => history.filter((step) => step.time > time));
  return taskPartsIn(
    later.flatMap((history) => (history.length > 0 ? partsOf(history, measure) : [])),
    measure,
  );
}

export function recordedWork(
  sources: Omit<AttributionSources, 'unrecorded'>,
  formedAt: number,
  memory: RecordedWorkMemory,
): RecordedWork {
  const { recording, ledgers } = sources;
  const unrecorded = unrecordedCalls(ledgers.values(), recording);
  const { steps, gitEvents } = memory.attributor.attribute({ ...sources, unrecorded });
  const measure = memory.measures.start(recording);
  const histories = historiesOf(steps);
  const files = histories.map((history) =>
    memory.parts.get(history[0]?.id ?? '', [history], () => partsOf(history, measure)),
  );
  const parts = taskPartsIn(files, measure);
  const ofTeam = withRenames(
    files.flatMap((file) => file.ofTeam ?? []),
    measure,
  ).sort(byPathAndTime);

  const leftJob = (source: Citation): boolean => {
    const call = callAt(ledgers, source)?.call;
    return call?.type === 'command' && call.background;
  };
  function replaces(write: Write, isShell: boolean): boolean {
    const { source, path, worktree } = write;
    const whole = recording.wholeRecordOf(source);
    const isWatched =
      worktree === undefined ||
      whole?.worktrees?.some((root) => placeKey({ path, worktree: root }) === placeKey(write));
    if (!whole || !isWatched || !isInWorkspace(path)) return false;
    if (recording.timesChangedDuring(source, write) > 0) return true;
    // No change was seen, so the file is as it was, or git ignores it. A tool's word, or a secret, is worth keeping.
    return isShell && !isPrivateFile(path) && !leftJob(source);
  }

  return {
    recording,
    histories,
    parts,
    teamParts: ofTeam,
    measure,
    replaces,
    missed: unrecorded.filter(({ kept }) => kept.time >= formedAt && !isOpen(kept)),
    changes: parts.map((part) => remembered(taskChanges, part, () => taskChangeOf(part, measure))),
    teamChanges: ofTeam.map((part) => remembered(teamChanges, part, () => fileChangeOf(part, measure))),
    gitEvents,
  };
}

/**
 * The deeds that findings rest on, oldest first. `all` has each step, and `net` only those of a change that stands.
 * `possible` are the steps of several candidates, as deeds of each that may need a check for it.
 */
export function deedsOf(
  logged: readonly Change[],
  work: RecordedWork | undefined,
): { all: () => readonly Change[] } & Record<'net' | 'possible', readonly Change[]> {
  if (!work) return { all: () => logged, net: logged, possible: [] };
  const fromLogs = logged.filter((change) => !work.replaces(change, change.how !== 'tool'));
  const keyOf = ({ source, path }: Change): string => `${source.log} ${source.seq} ${path}`;
  const told = new Set(fromLogs.map(keyOf));
  const withLogs = (steps: FileStep[]): Change[] =>
    fromLogs
      .concat(
        steps.flatMap(({ certain, file }) =>
          certain && !file.byGit && !(told.size > 0 && told.has(keyOf(certain))) ? certain : [],
        ),
      )
      .sort((a, b) => a.time - b.time);
  const standing = work.parts.flatMap(({ steps }) => steps);
  return {
    all: () => withLogs(work.histories.flat()),
    net: withLogs(standing),
    possible: standing
      .filter(({ certain }) => !certain)
      .flatMap(({ deeds }) => deeds)
      .filter(({ inScope, step }) => inScope !== false && step >= 0),
  };
}
