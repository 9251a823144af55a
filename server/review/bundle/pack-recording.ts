/** A recording as it may leave this machine: masked, and with nothing that only another session wrote. */
import { createHmac, randomBytes } from 'node:crypto';
import { deflateSync } from 'node:zlib';
import { pick, unique } from 'remeda';
import type { FileStep } from '@/lib/audit/recorded/attribution';
import { linesOf } from '@/lib/audit/recorded/line-diff';
import type { RecordedWork } from '@/lib/audit/recorded/recorded-work';
import { contentIdOf, type FileVersion, type RecordingRecord } from '@/lib/recording';
import { decoded, maskedLines, tagOf } from '@/server/review/recorded-diff';
import { foreignLines } from './foreign-lines';

/** A line that an earlier bundle withheld. */
const WITHHELD = /^\0\d+\n$/;

export interface PackedRecording {
  records: RecordingRecord[];
  /** By their new ids, and compressed. */
  contents: Map<string, Buffer>;
}

export function packRecording(
  work: RecordedWork,
  hasNeighbours: boolean,
  reviewTimes: number[],
  hide: <T>(value: T) => T,
): PackedRecording {
  // Git's id of a file would let anyone try guesses at the one line that is masked.
  const key = randomBytes(32);
  const renamed = (id: string): string => id && createHmac('sha1', key).update(id).digest('hex');
  const contents = new Map<string, Buffer>();
  for (const [id, text] of textsIn(work, foreignLines(work, reviewTimes), hide))
    contents.set(renamed(id), deflateSync(Buffer.from(text, 'latin1')));
  return { records: hide(recordsOf(work, hasNeighbours, renamed)), contents };
}

function recordsOf(
  { recording, histories, gitEvents }: RecordedWork,
  hasNeighbours: boolean,
  renamed: (id: string) => string,
): RecordingRecord[] {
  const stepOf = new Map(hasNeighbours ? histories.flat().map((step) => [step.file, step]) : []);
  const credits = (hasNeighbours ? gitEvents : []).values();
  const versionOf = (version?: FileVersion): FileVersion | undefined =>
    version && version.slice(0, version.indexOf(':') + 1) + renamed(contentIdOf(version));
  const snapshots = recording.snapshots.map((snapshot) => ({
    ...snapshot,
    files: snapshot.files.map((file) => {
      const step = stepOf.get(file);
      const settled = step ? pick(step, ['actorIds', 'byNeighbour']) : file.settled;
      return { ...file, before: versionOf(file.before), after: versionOf(file.after), settled };
    }),
    git: snapshot.git.map((event) => {
      const credit = credits.next().value;
      return { ...event, settled: credit ? pick(credit, ['actorIds']) : event.settled };
    }),
  }));
  const gaps = [...recording.gaps].map((cause) => ({ version: 1, type: 'gap', cause, time: 0 }) as const);
  return [...snapshots, ...recording.wholeRecords(), ...gaps];
}

const idsIn = (steps: FileStep[]): string[] =>
  unique(
    steps.flatMap(({ file }) =>
      [file.before, file.after].flatMap((version) => (version ? contentIdOf(version) : [])),
    ),
  );

/** A line that is withheld gets the same tag wherever it occurs, so every comparison comes out as it does here. */
function* textsIn(
  { recording, histories }: RecordedWork,
  isForeign: (line: string) => boolean,
  hide: <T>(value: T) => T,
): Generator<[id: string, text: string]> {
  const files = histories.filter((history) => history.some(({ file }) => !file.byGit));
  const shownIds = new Set(idsIn(files.flat().filter(({ byNeighbour }) => !byNeighbour)));
  const linesIn = (id: string): string[] => linesOf(recording.textOf(id) ?? '');
  const standIns = new Map<string, string>();
  function withhold(line: string, shown: string): void {
    const tagged = shown.replace(/\r?\n$|$/, (ending) => tagOf(standIns.size) + ending);
    if (!standIns.has(line)) standIns.set(line, Buffer.from(tagged).toString('latin1'));
  }
  for (const id of shownIds) {
    const stored = linesIn(id);
    const shown = linesOf(hide(maskedLines(stored).join('')));
    stored.forEach((line, at) => shown[at] === decoded(line) || withhold(line, shown[at] ?? ''));
  }

  const foreign = new Map<string, string>();
  const blank = (line: string): string =>
    foreign.get(line) ?? foreign.set(line, `${tagOf(standIns.size + foreign.size)}\n`).get(line) ?? '';
  const done = new Set<string>();
  for (const ids of files.map(idsIn)) {
    const shownLines = new Set(
      ids.every((id) => shownIds.has(id)) ? [] : ids.filter((id) => shownIds.has(id)).flatMap(linesIn),
    );
    for (const id of ids.filter((each) => !done.has(each) && recording.textOf(each) !== undefined)) {
      const isShown = (line: string): boolean =>
        WITHHELD.test(line) || (!isForeign(line) && (shownIds.has(id) || shownLines.has(line)));
      done.add(id);
      yield [
        id,
        linesIn(id)
          .map((line) => (isShown(line) ? (standIns.get(line) ?? line) : blank(line)))
          .join(''),
      ];
    }
  }
}
