/** What each task's steps, and the whole Team's, come to in each file. */
import { groupBy, sortBy, unique, uniqueBy } from 'remeda';
import type { FileChange, TaskChange } from '@/lib/audit/model';
import { contentIdOf } from '@/lib/recording';
import type { FileStep } from './attribution';
import { placeKey } from './recording';
import { spanOf, type Measure, type Span } from './spans';

export type Measurer = (span: Span) => Measure | undefined;

/** One party's part in one file, or in the two files of a rename. */
export interface Part {
  span: Span;
  steps: FileStep[];
  /** Names it for as long as it stays the same. */
  id: string;
}

/** Git's own threshold. Past this many pairs, only a rename with no edit is found. */
const RENAME = { likeness: 0.5, mostPairs: 400 };

/** Each file's steps, oldest first, with no break between one and the next. */
export function historiesOf(steps: readonly FileStep[]): FileStep[][] {
  const histories = new Map<string, FileStep[]>();
  for (const step of steps) {
    const { file, time } = step;
    const key = placeKey(file);
    const history = histories.get(key) ?? [];
    const last = history.at(-1)?.file;
    // A file that was added and then ignored is no part of the work.
    if (file.nowIgnored) {
      if (history[0]?.file.before === undefined) histories.delete(key);
      continue;
    }
    if (last && last.after !== file.before) {
      // A recorder that was killed before it had noted its place finds the same change again.
      if (last.after === file.after) continue;
      // Or it started afresh, and the file had changed meanwhile.
      const between = { path: file.path, worktree: file.worktree, before: last.after, after: file.before };
      if (!last.omitted && !file.omitted)
        history.push({
          id: `${step.id}b`,
          file: between,
          time,
          deeds: [],
          taskIds: [],
          actorIds: [],
          creditKey: '  ',
        });
    }
    history.push(step);
    histories.set(key, history);
  }
  return [...histories.values()].filter((history) => !isTemporary(history));
}

/** Another member's snapshot can catch a file that a call makes and removes again, as `sed -i` does. */
function isTemporary(history: FileStep[]): boolean {
  const [first, last] = [history[0], history.at(-1)];
  if (!first || !last || first.file.before || last.file.after) return false;
  return first.deeds.some(({ source: { log, seq } }) =>
    last.deeds.some(({ source }) => source.log === log && source.seq === seq),
  );
}

export interface FileParts {
  /** One for each maker under each set of tasks. */
  ofTasks: Part[];
  /** What stands at the end, without what came by git or from another session. */
  ofTeam?: Part;
}

export function partsOf(history: FileStep[], measure: Measurer): FileParts {
  const credited = history.filter(({ file }) => !file.byGit);
  const ofTasks = Object.values(groupBy(credited, ({ taskIds }) => `/${taskIds.join()}`)).flatMap((steps) => {
    const byMaker = Object.values(groupBy(steps, ({ creditKey }) => `/${creditKey}`));
    // One holder of a task can restore what the one before it wrote.
    if (byMaker.length > 1 && steps[0].taskIds.length > 0 && !partOf(history, steps, measure)) return [];
    return byMaker.flatMap((own) => partOf(history, own, measure) ?? []);
  });
  const ofTeam = partOf(
    history,
    credited.filter(({ byNeighbour }) => !byNeighbour),
    measure,
    history.length - 1,
  );
  return { ofTasks, ofTeam };
}

function partOf(history: FileStep[], steps: FileStep[], measure: Measurer, end?: number): Part | undefined {
  const [first, last] = [steps[0], steps.at(-1)];
  if (!first || !last) return undefined;
  const stretch = history.slice(history.indexOf(first), (end ?? history.lastIndexOf(last)) + 1);
  const own = new Set(steps);
  const span = spanOf(stretch, (step) => own.has(step));
  const { before, after, woven } = span;
  const measured = woven && measure(span);
  const hasSameKind = before.version?.split(':')[0] === after.version?.split(':')[0];
  const isNone = measured
    ? measured.added + measured.removed === 0 && hasSameKind
    : before.version === after.version;
  const id = `${end === undefined ? 'task' : 'team'}-${first.id}-${stretch.at(-1)?.id}-${steps.length}`;
  return isNone ? undefined : { span, steps, id };
}

/** Joins a deleted file and an added one of the same party, where they are alike. */
export function withRenames(parts: Part[], measure: Measurer): Part[] {
  const deleted = parts.filter(({ span }) => !span.after.version && !span.woven);
  const added = deleted.length > 0 ? parts.filter(({ span }) => !span.before.version && !span.woven) : [];
  const paired = new Set<Part>();
  const renames: Part[] = [];
  const joined = (from: Part, to: Part): Span => ({
    before: from.span.before,
    after: to.span.after,
    omitted: from.span.omitted ?? to.span.omitted,
  });
  function pair(from: Part, to: Part): void {
    const worktreeOf = ({ steps }: Part): string | undefined => steps[0]?.file.worktree;
    if (paired.has(from) || paired.has(to) || worktreeOf(from) !== worktreeOf(to)) return;
    paired.add(from).add(to);
    renames.push({ span: joined(from, to), steps: [...from.steps, ...to.steps], id: `${from.id}-${to.id}` });
  }

  const byContent = groupBy(deleted, ({ span }) => `/${contentIdOf(span.before.version ?? '')}`);
  for (const to of added) {
    const id = contentIdOf(to.span.after.version ?? '');
    const from = id === '' ? undefined : byContent[`/${id}`]?.find((part) => !paired.has(part));
    if (from) pair(from, to);
  }
  const [gone, fresh] = [
    deleted.filter((part) => !paired.has(part)),
    added.filter((part) => !paired.has(part)),
  ];
  const pairs = (gone.length * fresh.length > RENAME.mostPairs ? [] : gone).flatMap((from) =>
    fresh.map((to) => {
      const { kept = 0, added = 1, removed = 1 } = measure(joined(from, to)) ?? {};
      return { from, to, likeness: kept / (kept + Math.max(added, removed)) };
    }),
  );
  for (const { from, to, likeness } of sortBy(pairs, [({ likeness }) => likeness, 'desc']))
    if (likeness >= RENAME.likeness) pair(from, to);
  return [...parts.filter((part) => !paired.has(part)), ...renames];
}

export function fileChangeOf({ id, span, steps }: Part, measure: Measurer): FileChange {
  const { before, after } = span;
  const isRename = before.path !== after.path;
  const measured = measure(span);
  const isForeign = steps.some(({ byNeighbour }) => byNeighbour);
  return {
    id,
    path: after.path,
    worktree: steps[0]?.file.worktree,
    kind: isRename ? 'renamed' : !before.version ? 'added' : after.version ? 'modified' : 'deleted',
    from: isRename ? before.path : undefined,
    added: measured?.added ?? null,
    removed: measured?.removed ?? null,
    omitted: isForeign ? 'other-session' : measured ? undefined : (span.omitted ?? 'lost'),
    taskIds: steps.length === 1 ? (steps[0]?.taskIds ?? []) : unique(steps.flatMap(({ taskIds }) => taskIds)),
    time: steps.reduce((latest, { time }) => Math.max(latest, time), 0),
  };
}

export function taskChangeOf(part: Part, measure: Measurer): TaskChange {
  const { steps } = part;
  const deeds = steps.flatMap((step) => step.deeds);
  const verdicts = new Set(deeds.map(({ inScope }) => inScope));
  const jobOwnerIds = unique(steps.flatMap((step) => step.jobOwnerIds ?? []));
  return Object.assign(fileChangeOf(part, measure), {
    actorIds: steps[0]?.actorIds ?? [],
    // One step outside the scopes is enough if its maker is known. Otherwise all who may have made it must agree.
    inScope:
      steps[0]?.certain && verdicts.has(false)
        ? false
        : verdicts.size === 1
          ? (deeds[0]?.inScope ?? null)
          : null,
    jobOwnerIds: jobOwnerIds.length > 0 ? jobOwnerIds : undefined,
    sources: uniqueBy(
      deeds.map(({ source }) => source),
      ({ log, seq }) => `${log} ${seq}`,
    ),
  });
}
