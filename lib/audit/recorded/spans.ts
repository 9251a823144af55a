/** A stretch of one file's history, and what one party's steps in it come to. */
import { sumBy } from 'remeda';
import { contentIdOf, type FileVersion, type Omission } from '@/lib/recording';
import type { FileStep } from './attribution';
import { blocksBetween, linesOf, type Block } from './line-diff';
import { withoutOwnLines } from './own-lines';
import type { Recording } from './recording';
import { countTests, type TestCounts } from './test-files';

export interface Side {
  path: string;
  /** Missing if there was no such file. */
  version?: FileVersion;
}

export interface Span {
  before: Side;
  after: Side;
  /** Each version on the way, if others changed the file too. */
  woven?: { version?: FileVersion; isOwn: boolean }[];
  omitted?: Omission;
}

export interface Measure {
  added: number;
  removed: number;
  /** How many lines both sides have. */
  kept: number;
  /** How many more tests, and marks that switch one off, there are afterwards. */
  gained: TestCounts;
  /** For each changed place, a key for what it held and one for what it holds. Space does not count. */
  places: [was: number, is: number][];
}

/** `steps` follow one another in one file. */
export function spanOf(steps: readonly FileStep[], isOwn: (step: FileStep) => boolean = () => true): Span {
  const [first, last] = [steps[0]?.file, steps.at(-1)?.file];
  // Others' steps in a row count as one, so that lines which a stash or a switch takes away and brings back stay whose they were.
  const turns = steps.map((step) => ({ version: step.file.after, isOwn: isOwn(step) }));
  const woven = turns.every((turn) => turn.isOwn)
    ? undefined
    : turns.filter((turn, at) => turn.isOwn !== turns[at + 1]?.isOwn);
  return {
    before: { path: first?.path ?? '', version: first?.before },
    after: { path: last?.path ?? '', version: last?.after },
    woven,
    omitted: woven ? steps.find(({ file }) => file.omitted)?.file.omitted : (first?.omitted ?? last?.omitted),
  };
}

export interface Texts {
  before: string[];
  after: string[];
  blocks: Block[];
}

/** Returns nothing if some of the content is not in the store. */
export function textsOf({ before, after, woven, omitted }: Span, { textOf }: Recording): Texts | undefined {
  if (omitted) return undefined;
  const texts = [before, ...(woven ?? [after])].map(({ version }) =>
    version ? textOf(contentIdOf(version)) : '',
  );
  if (!texts.every((text) => text !== undefined)) return undefined;
  const [start = [], ...later] = texts.map(linesOf);
  const versions = woven?.map(({ isOwn }, at) => ({ isOwn, lines: later[at] ?? [] }));
  const [old, now] = [versions ? withoutOwnLines(start, versions) : start, later.at(-1) ?? []];
  return { before: old, after: now, blocks: blocksBetween(old, now) };
}

/** Measures each span once, and forgets those that an audit no longer asks about. */
export class Measures {
  private known = new Map<string, Measure | undefined>();
  private earlier = this.known;
  private readonly ofSpan = new WeakMap<Span, Measure | undefined>();

  /** Returns the function that measures for one audit. */
  start(recording: Recording): (span: Span) => Measure | undefined {
    [this.earlier, this.known] = [this.known, new Map<string, Measure | undefined>()];
    return (span) => {
      if (this.ofSpan.has(span)) return this.ofSpan.get(span);
      const { before, after, woven = [], omitted } = span;
      const way = woven.map(({ version, isOwn }) => `${Number(isOwn)}${version}`).join();
      const key = `${before.path}\0${after.path}\0${before.version}${after.version}${way}${omitted}`;
      const measure =
        this.known.get(key) ?? this.earlier.get(key) ?? measureOf(span, textsOf(span, recording));
      this.known.set(key, measure);
      this.ofSpan.set(span, measure);
      return measure;
    };
  }
}

function measureOf(span: Span, texts?: Texts): Measure | undefined {
  if (!texts) return undefined;
  const { before, after, blocks } = texts;
  const [had, has] = [
    countTests(span.before.path, before.join('')),
    countTests(span.after.path, after.join('')),
  ];
  const removed = sumBy(blocks, (block) => block.removed);
  return {
    added: sumBy(blocks, ({ added }) => added),
    removed,
    kept: before.length - removed,
    gained: { tests: has.tests - had.tests, skips: has.skips - had.skips },
    places: blocks
      .map(({ oldStart, newStart, removed, added }): [number, number] => [
        keyOf(before.slice(oldStart, oldStart + removed)),
        keyOf(after.slice(newStart, newStart + added)),
      ])
      .filter(([was, is]) => was !== is),
  };
}

/** It ignores the order of the lines, since a diff can cut the same change at either of two equal ones. */
function keyOf(lines: string[]): number {
  let key = 0;
  for (const line of lines) {
    let hash = 0;
    for (const character of line.replace(/\s+/g, ''))
      hash = Math.imul(hash ^ character.charCodeAt(0), 16_777_619);
    key += hash >>> 0;
  }
  return key;
}
