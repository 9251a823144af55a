/** What a command's text suggests that it did. These are our own readings, and no log confirms them. */
import { resolve } from 'pathe';
import { parse } from 'shell-quote';
import { withoutHeredocs } from '@/lib/team/command-text';
import type { Worktree } from '@/lib/team/events';

interface Step {
  cwd: string;
  words: string[];
  redirectedTo: string[];
}

/** The absolute paths that it redirects output to, with `>`, `>>` or `tee`. */
export function filesRedirectedTo(command: string, cwd: string): string[] {
  if (!/>|\btee\b/.test(command)) return [];
  const paths = stepsOf(command, cwd).flatMap(({ cwd: folder, words: [program, ...args], redirectedTo }) =>
    [...redirectedTo, ...(program === 'tee' ? args.filter((arg) => !arg.startsWith('-')) : [])]
      .filter(isLiteral)
      .map((path) => resolve(folder, path)),
  );
  return [...new Set(paths)];
}

/** The worktrees that it makes with `git worktree add`. */
export function worktreesAdded(command: string, cwd: string): Worktree[] {
  if (!command.includes('worktree add')) return [];
  return stepsOf(command, cwd).flatMap(({ cwd: folder, words }) => {
    const args = words.slice(3);
    const path = args.find(
      (arg, index) => !arg.startsWith('-') && !/^-[bB]$|^--reason$/.test(args[index - 1] ?? ''),
    );
    const adds = words.slice(0, 3).join(' ') === 'git worktree add' && path !== undefined && isLiteral(path);
    return adds ? { path: resolve(folder, path), repositoryRoot: folder } : [];
  });
}

function isLiteral(word: string): boolean {
  return /^[^~$`*]+$/.test(word);
}

/** The simple commands, in order, for as long as it is known which folder they run in. */
function stepsOf(command: string, cwd: string): Step[] {
  const steps: Step[] = [];
  let step: Step = { cwd, words: [], redirectedTo: [] };
  let redirection: string | undefined;
  for (const token of [...tokensOf(command), { op: ';' }]) {
    const op = typeof token === 'object' && 'op' in token ? String(token.op) : undefined;
    if (typeof token === 'string') {
      if (redirection === undefined) step.words.push(token);
      else if (redirection === '>' || redirection === '>>') step.redirectedTo.push(token);
    } else if (op !== undefined && /^[;&|()]/.test(op)) {
      steps.push(step);
      const [program, folder = '~'] = step.words;
      // `>` compares inside `[[ ]]` and `(( ))`, and a subshell's `cd` does not last.
      if (op === '(' || program === 'pushd' || (program === 'cd' && !isLiteral(folder))) break;
      step = { cwd: program === 'cd' ? resolve(step.cwd, folder) : step.cwd, words: [], redirectedTo: [] };
    }
    redirection = op !== undefined && /^[<>]/.test(op) ? op : undefined;
  }
  return steps.filter(({ words }) => !words.includes('[['));
}

function tokensOf(command: string): ReturnType<typeof parse> {
  const lines = withoutHeredocs(command)
    .replaceAll('\\\n', ' ')
    .replace(/^\s*#.*$/gm, '');
  try {
    // A variable stays a variable, so that a path with one in it is seen not to be known.
    return parse(lines.replaceAll('\n', ' ; '), (name) => `$${name}`);
  } catch {
    // The parser throws on a substitution that is not closed, as in a command that we have cut short.
    return [];
  }
}
