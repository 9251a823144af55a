/** What one program does, given its words and its folder. */
import { checksOf } from './checks';
import { effectsOf } from './edits';
import { placed } from './git';
import { isIncidental } from './incidental';
import type { Edit, Step, Sweep } from './model';
import { inPackages, withSettings } from './selection';
import { anyOf, asPattern, isKnown, knownFolderOf, pathIn, programName, UNKNOWN } from './words';

export interface Invocation {
  words: string[];
  folder: string;
  outputs: string[];
  input?: string;
  isPowerShell: boolean;
  inPackage?: string;
  /** The names of the variables that are set for it alone. */
  settings: string[];
}

/** Enough to tell one of the Lead's own checks, and what it was limited to. */
const KEPT_WORDS = 16;
const KEPT_WORD_LENGTH = 200;
const NO_FILE = /^(?:\/dev\/|(?:.*\/)?nul$|\0\$NULL$)/i;
const TEMPORARY = /^\0(?:\$(?:\(mktemp|\{TMPDIR)|.*GetTemp(?:FileName|Path))/i;
const QUESTIONS = anyOf('\\[ test [ef]?grep rg diff cmp which command type ls test-path');
/** A check's build output is no change to the work, but these words make it rewrite the source. */
const REWRITES = /(?:^|[^a-z])(?:fix|write|gen|generate|format|fmt|update)(?![a-z])|^-[uw]$/;

/** Also returns every path that it writes, with those that are only partly known. */
export function stepOf(invocation: Invocation): { step: Step; targets: string[] } {
  const { words, outputs, input, isPowerShell, inPackage, settings } = invocation;
  const checks = checksOf(words, invocation.folder).map((check) =>
    withSettings(inPackage ? inPackages(check, inPackage) : check, settings),
  );
  const folder = inPackage ? UNKNOWN + inPackage : invocation.folder;
  const effects = words.length > 0 ? effectsOf(words, isPowerShell, input) : {};
  const redirected = outputs.map((path): Edit => ({ path, how: 'output' }));
  const written = [...(effects.edits ?? []), ...redirected]
    .filter(({ path }) => path !== '' && !NO_FILE.test(path))
    .map(({ path, how }) => ({ path: pathIn(folder, path), how }));
  const all = written.filter(({ path }) => !TEMPORARY.test(path));
  const unnamed = all.filter(({ path }) => !isKnown(path));
  const folders = new Set(unnamed.map(({ path }) => knownFolderOf(path)));
  const onlyChecks = checks.length > 0 && !words.some((word) => REWRITES.test(word));
  const isEdit = unnamed.some(({ how }) => how === 'edit' || how === 'removal') || undefined;
  const isHousekeeping = unnamed.every(({ path, how }) => isIncidental(path, how));
  const under = folders.size === 1 ? [...folders][0] : undefined;
  const swept = effects.unlisted?.sweeps ?? (effects.unlisted?.isEdit ? [{ under: '.' }] : []);
  const sweeps = [
    ...swept.map((sweep) => ({ ...sweep, under: pathIn(folder, sweep.under) })),
    ...unnamed.flatMap(({ path, how }) =>
      how === 'log' || how === 'output' || isIncidental(path, how) ? [] : { under: path },
    ),
  ].map(knownPartOf);
  const unlisted: Step['unlisted'] = !isHousekeeping
    ? { isEdit, under, hasPatterns: true }
    : onlyChecks
      ? undefined
      : effects.unlisted;
  const step: Step = {
    words: words.slice(0, KEPT_WORDS).map((word) => word.slice(0, KEPT_WORD_LENGTH)),
    folder,
    shown: outputs.length > 0 ? 'some' : 'end',
    isQuestion: QUESTIONS.test(programName(words[0] ?? '')) || undefined,
    checks,
    edits: all.filter(({ path }) => isKnown(path)),
    unlisted: unlisted && { ...unlisted, sweeps: sweeps.length > 0 ? sweeps : undefined },
    git: effects.git && placed(effects.git, (path) => pathIn(folder, path)),
  };
  return { step, targets: written.map(({ path }) => path) };
}

/** What only the shell knows may be any file below the last folder that is known, or with none in the checkout. */
function knownPartOf(sweep: Sweep): Sweep {
  // A formatter can be given its own pattern, in quotes.
  const path = asPattern(sweep.under);
  if (isKnown(path)) return sweep;
  const under = knownFolderOf(path);
  const ending = /\.\w{1,10}$/.exec(path)?.[0];
  return { under: under ?? '.', ending, isWholeCheckout: under === undefined ? true : sweep.isWholeCheckout };
}

/** How much of what it is given a filter lets through. */
export function shownBy({ words: [path = '', ...args] }: Step): Step['shown'] {
  const program = programName(path);
  if (/^select(?:-object)?$/.test(program)) return args.some((arg) => /^-last$/i.test(arg)) ? 'end' : 'start';
  if (/^(?:tail|tee|cat|tee-object|out-string|out-host|get-content|gc|type)$/.test(program)) return 'end';
  return program === 'head' ? 'start' : 'some';
}

export function narrowest(views: Step['shown'][]): Step['shown'] {
  return (['some', 'start'] as const).find((view) => views.includes(view)) ?? 'end';
}
