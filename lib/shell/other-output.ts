/** Whether a command line prints more than its checks do. Only a check's output may be shown. */
import type { Script, Step } from './model';
import { filesRelayed, isQuiet, printsWhenDiverted } from './quiet-programs';
import { isKnown, pathIn } from './words';

/** A step as it was written. A `Step` keeps too little of that, and is masked. */
export interface Utterance {
  words: string[];
  /** What a here-document or a pipe of plain text feeds to it. */
  input?: string;
  hasDocument: boolean;
  inputFiles: string[];
  /** Where its standard output is sent. */
  stdout?: string;
}

const BACK_TO_THE_LOG = /^\/(?:dev\/(?:std(?:out|err)|fd|tty|pts|console)|proc\/)|^con:?$/i;

export function printsMoreThan({ steps, broken }: Script, checkSteps: readonly number[]): boolean {
  return broken === true || steps.some(({ printsOther }, at) => printsOther && !checkSteps.includes(at));
}

/** Marks each step that is not known to keep the content of files, and of the environment, out of the log. */
export function markOtherOutput(steps: Step[], utterances: ReadonlyMap<Step, Utterance>): void {
  if (steps.length < 2) return;
  const withFilters = (step: Step): Step[] => [
    step,
    ...(step.filters ?? []).flatMap((at) => steps[at] ?? []),
  ];
  const edits = steps.flatMap((step) => step.edits);
  const logs = new Set(edits.flatMap(({ path, how }) => (how === 'log' ? path : [])));
  for (const { path, how } of edits) if (how === 'edit') logs.delete(path);
  const printedLogs = new Set<string>();

  const namesTheLog = (step: Step): boolean => step.words.some((word) => BACK_TO_THE_LOG.test(word));

  function isLoud(step: Step): boolean {
    const utterance = utterances.get(step);
    if (!utterance || step.checks.length > 0) return false;
    if (isQuiet(utterance, step) && !namesTheLog(step)) return false;
    const named = utterance.hasDocument ? undefined : filesRelayed(utterance.words);
    if (!named) return true;
    const files = [...named, ...utterance.inputFiles].map((file) => pathIn(step.folder, file));
    for (const file of files) printedLogs.add(file);
    return files.length > 0 ? !files.every((file) => logs.has(file)) : !step.isFilter;
  }
  function isDiverted(step: Step): boolean {
    const { stdout } = utterances.get(step) ?? {};
    return stdout !== undefined && !BACK_TO_THE_LOG.test(stdout) && (isKnown(stdout) || stdout === '\0$NULL');
  }

  for (const step of steps.filter(isLoud)) {
    const way = withFilters(step);
    const comesBack = way.some((one) =>
      one.edits.some(({ path }) => logs.has(path) && printedLogs.has(path)),
    );
    if (comesBack || way.some(namesTheLog) || !way.some(isDiverted) || printsWhenDiverted(step.words))
      step.printsOther = true;
  }
}
