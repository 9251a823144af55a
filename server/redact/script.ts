/** A script is cached, bundled and quoted in findings, so it keeps nothing that its command hides. */
import { once } from 'remeda';
import type { Script, Step } from '@/lib/shell/model';
import { isKnown, plain, UNKNOWN } from '@/lib/shell/words';
import { MASK } from '@/lib/team/edits';

export interface CommandTexts {
  source: string;
  /** What was searched for secrets, which leaves out what goes into private files. */
  searched: string;
  /** The same with its secrets masked. */
  masked: string;
  /** What is shown, without here-documents. */
  bare: string;
}

/** Each run of letters and digits, and each two in a row. They outlast whatever is done to a path or an option. */
function piecesOf(text: string): string[] {
  const runs = text.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? [];
  return [...runs, ...runs.slice(1).map((run, at) => `${runs[at]} ${run}`)];
}

/** Returns a test of whether a value holds something that `before` has and `after` has not. */
function lossBetween(before: string, after: string): (value: string) => boolean {
  const asRead = (text: string): string[] => [...piecesOf(text), ...piecesOf(text.replace(/['"\\]/g, ''))];
  const lost = once(() => {
    const pieces = new Set(asRead(before));
    for (const piece of asRead(after)) pieces.delete(piece);
    return pieces;
  });
  return (value) => before !== after && piecesOf(value).some((piece) => lost().has(piece));
}

export function redactScript(script: Script, { source, searched, masked, bare }: CommandTexts): Script {
  // A script that writes a private file is withheld whole, and the audit still needs its program and that file.
  const [isSecret, isHidden] = [lossBetween(searched, masked), lossBetween(source, masked)];
  const name = (text: string): string => (isSecret(text) ? MASK : text);
  const argument = (text: string): string => (isHidden(text) ? MASK : text);
  const word = (text: string): string =>
    bare.includes(plain(text).replace(/^[^=]*=/, '')) ? argument(text) : MASK;
  function path(text: string): string {
    if (!isSecret(text)) return text;
    const maskOf = (part: string): string => (isKnown(part) ? MASK : UNKNOWN + MASK);
    const inParts = text.replace(/[^/]+/g, (part) => (isSecret(part) ? maskOf(part) : part));
    return isSecret(inParts) ? maskOf(text) : inParts;
  }

  function redactStep(step: Step): Step {
    const { unlisted, git } = step;
    return {
      ...step,
      words: step.words.map((text, at) => (at === 0 ? path(text) : word(text))),
      folder: path(step.folder),
      // A short secret could be guessed from its hash.
      echoes: step.words.some(isHidden) ? undefined : step.echoes,
      checks: step.checks.map((check) => ({
        ...check,
        runner: name(check.runner),
        target: name(check.target),
        folder: path(check.folder),
        paths: check.paths.map(argument),
        narrowedBy: check.narrowedBy.map(word),
        widenedBy: check.widenedBy.map(argument),
      })),
      edits: step.edits.map((edit) => ({ ...edit, path: path(edit.path) })),
      unlisted: unlisted && {
        ...unlisted,
        under: unlisted.under && path(unlisted.under),
        sweeps: unlisted.sweeps?.map((sweep) => ({
          ...sweep,
          under: path(sweep.under),
          ending: sweep.ending && !isHidden(sweep.ending) ? sweep.ending : undefined,
        })),
      },
      git:
        git &&
        (git.kind === 'worktree'
          ? { ...git, repository: path(git.repository), path: path(git.path) }
          : { ...git, repository: path(git.repository), paths: git.paths.map(path) }),
    };
  }
  return { ...script, steps: script.steps.map(redactStep), endFolder: path(script.endFolder) };
}
