/** Makes one finding of those that repeat, so that an audit grows no faster than the work that it covers. */
import { groupBy, unique, uniqueBy } from 'remeda';
import type { Value, Worded } from '@/lib/i18n/translate';
import type { Basis, Citation, Finding } from './model';
import type { FindingKind, Severity } from '@/lib/findings';

/** A finding about some files, before it is put into words. */
export interface Draft {
  kind: FindingKind;
  severity: Severity;
  basis: Basis;
  /** Drafts are merged only if they have the same one. */
  words: (values: { name: Value; path: Value; tasks: Value }) => Worded;
  name: Value;
  /** The files as the sentence gives them, and as the audit's writes do. */
  shown: string[];
  paths: string[];
  /** The tasks that it is against, and those that it affects. */
  against: string[];
  affected: string[];
  time: number;
  sources: Citation[];
}

/** Past this many tasks, a finding or a deed is no longer repeated for each of them. */
export const MANY_TASKS = 8;
const REPEATS = 3;
const MANY_FILES = 20;

export function groupFindings(drafts: readonly Draft[]): Finding[] {
  const sentences = new Map(unique(drafts.map(({ words }) => words)).map((words, index) => [words, index]));
  const sort = ({ kind, severity, basis, words, name }: Draft): string =>
    JSON.stringify([kind, severity, basis, sentences.get(words), name]);
  const tasks = ({ against, affected }: Draft): string => `${against.join()} ${affected.join()}`;
  const isWide = ({ against, affected }: Draft): boolean => against.length + affected.length > MANY_TASKS;
  const rounds: [keyOf: (draft: Draft) => string, mostApart: (draft: Draft) => number][] = [
    // One file, again and again under the same tasks.
    [(draft) => `${draft.paths.join()} ${tasks(draft)}`, () => 1],
    // One file under task after task, as an agent's notes are.
    [(draft) => draft.paths.join(), () => REPEATS],
    // Many files under the same tasks, or under a crowd of tasks.
    [(draft) => (isWide(draft) ? '' : tasks(draft)), (draft) => (isWide(draft) ? REPEATS : MANY_FILES)],
  ];
  const grouped = rounds.reduce(
    (sofar, [keyOf, mostApart]) =>
      Object.values(groupBy(sofar, (draft) => `${sort(draft)} ${keyOf(draft)}`)).flatMap((same) =>
        same.length > mostApart(same[0]) ? [merged(same)] : same,
      ),
    drafts,
  );
  return grouped.map(findingOf);
}

function merged(drafts: [Draft, ...Draft[]]): Draft {
  const all = (field: 'shown' | 'paths' | 'against' | 'affected'): string[] =>
    unique(drafts.flatMap((draft) => draft[field]));
  return {
    ...drafts[0],
    shown: all('shown'),
    paths: all('paths'),
    against: all('against'),
    affected: all('affected'),
    time: drafts.reduce((latest, { time }) => Math.max(latest, time), 0),
    sources: uniqueBy(
      drafts.flatMap(({ sources }) => sources),
      ({ log, seq }) => `${log} ${seq}`,
    ),
  };
}

function findingOf({
  kind,
  severity,
  basis,
  words,
  name,
  shown,
  paths,
  against,
  affected,
  time,
  sources,
}: Draft): Finding {
  const listed = (items: string[]): Value => (items.length === 1 ? (items[0] ?? '') : items);
  return {
    kind,
    severity,
    basis,
    ...words({ name, path: listed(shown), tasks: affected.length > 0 ? affected : against }),
    taskIds: unique([...against, ...affected]),
    time,
    path: paths[0],
    paths: paths.length > 1 ? paths : undefined,
    sources,
  };
}
