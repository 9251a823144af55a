/** What a call's own arguments say about the files that it can have changed. */
import { basename } from 'pathe';
import type { Change } from '@/lib/audit/deeds';
import type { Doer } from '@/lib/audit/doer';
import type { KeptCall } from '@/lib/audit/kept-call';
import type { Place } from '@/lib/audit/workspace';
import type { RecordedFile } from '@/lib/recording';
import { OUTCOME_UNKNOWN } from '@/lib/session/calls';
import { FORMATTERS } from '@/lib/shell/known-checks';
import { isKnown } from '@/lib/shell/words';
import { placeKey, type Recording } from './recording';
import type { Suspect } from './suspects';

type Target = Place & Pick<Change, 'how' | 'step'>;

const MOVES_HEAD =
  /\bgit\b[^;&|\n]* (?:commit|checkout|switch|pull|merge|rebase|reset|cherry-pick|revert|am)\b/;
/** A command that holds the very text that it writes. */
const SPELLS_OUT = /^(?![^]*(?:\b(?:cp|mv)\b|[$`]))[^]*(?:\b(?:echo|printf|sed)\b|<<)/;
const REWRITES_FILES = ['discard', 'stash', 'pop', 'apply'];

export class Reach {
  private readonly targets: Target[];
  private readonly byPlace: Map<string, Target>;
  /** Whether it can have changed nothing but its targets. */
  private readonly isClosed: boolean;

  constructor(
    readonly suspect: Suspect,
    readonly doer: Doer,
    private readonly recording: Recording,
  ) {
    const { kept, role } = suspect;
    this.targets = kept ? targetsOf(kept, doer) : [];
    this.byPlace = new Map(this.targets.map((target) => [placeKey(target), target]));
    const call = kept?.call;
    const namesAll =
      call?.type === 'write'
        ? this.targets.length > 0 || hasFailed(kept)
        : call?.type === 'command' && call.namesAllWrites === true && call.endFolder === undefined;
    // A target that did not change may be a link, or may have been misread, and the write have gone elsewhere.
    const wasHit = (target: Target): boolean =>
      recording
        .snapshotsDuring(suspect)
        .some(({ files }) => files.some((file) => this.isUnder(target, file)));
    this.isClosed = namesAll && role !== 'job' && (role === 'neighbour' || this.targets.every(wasHit));
  }

  mayHaveChanged(file: RecordedFile): boolean {
    return !this.isClosed || this.targets.some((target) => this.isUnder(target, file));
  }

  /** Whether it says that it writes this very file, and nothing shows that another hand was in it too. */
  names(file: RecordedFile): boolean {
    const { log, seq, role, kept } = this.suspect;
    if (!this.targetFor(file)) return false;
    const call = kept?.call;
    const saysAll = call?.type !== 'command' || (call.namesAllWrites && SPELLS_OUT.test(call.command));
    if (saysAll && file.beyond?.some((other) => other.log === log && other.seq === seq)) return false;
    return role === 'job' || this.recording.timesChangedDuring(this.suspect, file) <= 1;
  }

  /** Whether its text holds the file's name, for whatever purpose. */
  mentions({ path }: RecordedFile): boolean {
    const call = this.suspect.kept?.call;
    return call === undefined || (call.type === 'command' && call.command.includes(basename(path)));
  }

  movesHead(): boolean {
    const call = this.suspect.kept?.call;
    return call?.type === 'command' && MOVES_HEAD.test(call.command);
  }

  /** Which of its steps changed the file, so that the change can be put before or after a check in the same line. */
  mannerOf(file: RecordedFile): Pick<Change, 'how' | 'step'> {
    const call = this.suspect.kept?.call;
    const target = this.targetFor(file);
    if (target) return target;
    if (call?.type !== 'command') return { how: 'tool', step: 0 };
    const writers = (call.steps ?? []).filter(
      ({ index, edits, unlisted, git }) =>
        !call.checks?.some(({ step }) => step === index) &&
        (git ? REWRITES_FILES.includes(git.kind) : edits.length > 0 || unlisted),
    );
    const isFormatter = (program: string): boolean =>
      FORMATTERS.test(basename(program.split(' ')[0] ?? '')) || /[ :](?:fmt|format)$/.test(program);
    const formats = writers.length === 1 && call.mayWrite?.every(isFormatter);
    return { how: !file.after ? 'removal' : formats ? 'format' : 'edit', step: writers.at(-1)?.index ?? -1 };
  }

  private targetFor(file: RecordedFile): Target | undefined {
    const removes = (target: Target): boolean => target.how === 'removal' && this.isUnder(target, file);
    return this.byPlace.get(placeKey(file)) ?? (file.after ? undefined : this.targets.findLast(removes));
  }

  private isUnder(target: Target, file: RecordedFile): boolean {
    const inSameCheckout = placeKey({ ...target, path: '' }) === placeKey({ ...file, path: '' });
    return inSameCheckout && isKnown(target.path) && this.doer.workspace.covers(target.path, file.path);
  }
}

function hasFailed(kept?: KeptCall): boolean {
  return kept?.result?.failed === true && kept.result.code !== OUTCOME_UNKNOWN;
}

function targetsOf(kept: KeptCall, doer: Doer): Target[] {
  const { call, written } = kept;
  if (call.type === 'write') {
    const paths = hasFailed(kept)
      ? []
      : kept.result && !kept.result.failed
        ? written
        : [call.path ?? []].flat();
    return (paths ?? []).map((path) => ({ ...doer.locate(kept, path), how: 'tool', step: 0 }));
  }
  // The paths of a shell that lasts count from wherever earlier commands have left it.
  if (call.type !== 'command' || call.endFolder !== undefined) return [];
  const started = { ...kept, cwd: doer.workspace.resolve(kept.cwd, call.workdir ?? '.') };
  return (call.steps ?? []).flatMap(({ index, edits }) =>
    edits.map(({ path, how }) => ({ ...doer.locate(started, path), how, step: index })),
  );
}
