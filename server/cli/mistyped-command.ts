import { existsSync } from 'node:fs';
import leven from 'leven';
import { firstBy } from 'remeda';
import { UsageError } from '@/lib/errors';

const MAX_TYPOS = 2;

/** The first argument is a command or a path, so a bare word that is neither gets an answer for both. */
export function refuseMistypedCommand(word: string | undefined, commands: string[]): void {
  if (word === undefined || !/^[a-z]+$/i.test(word) || existsSync(word)) return;
  const typos = (command: string): number => leven(word.toLowerCase(), command);
  const nearest = firstBy([...commands, '--version'], typos);
  const hint =
    nearest && typos(nearest) <= MAX_TYPOS
      ? `Did you mean "${nearest}"?`
      : `The commands are ${commands.join(', ')}. To serve the dashboard, give none.`;
  throw new UsageError(`"${word}" is not a command, and that path does not exist. ${hint}`);
}
