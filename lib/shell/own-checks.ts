/** The checks that the Lead adds, each as the first words of a command. */
import { readCommand } from './read';

/** They are read as a command is, so that quotes and launchers make no difference. */
export function startsOf(checks: readonly string[]): string[][] {
  return checks.flatMap((check) => {
    const { steps } = readCommand(check, check.includes('\\') ? 'pwsh' : 'bash').script;
    const words = steps.findLast((step) => step.words.length > 0 && !step.isFilter)?.words;
    return words ? [words] : [];
  });
}
