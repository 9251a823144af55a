/** What one command adds to the evidence: its checks, the files that it changes, and what it does with git. */
import { unique, uniqueBy } from 'remeda';
import type { LoggedCall } from '@/lib/session/calls';
import { bareCommand, commandEffects, type CommandCall } from '@/lib/session/effects';
import { isIncidental } from '@/lib/shell/incidental';
import type { Step } from '@/lib/shell/model';
import { isKnown, plain, programName, UNKNOWN } from '@/lib/shell/words';
import type { Worktree } from '@/lib/session/events';
import type { Change, CheckDeed, GitDeed } from './deeds';
import type { Doer } from './doer';
import type { Command, ShellWrite } from './model';
import { isInWorkspace, type Workspace } from './workspace';

export interface CommandEvidence {
  commands: Command[];
  /** The text of each command that has here-documents, without them. */
  bareTexts: Map<Command, string>;
  shellWrites: ShellWrite[];
  /** The writes of tools and commands together. */
  changes: Change[];
  checks: CheckDeed[];
  git: GitDeed[];
}

/** `logged.cwd` is the folder that the line starts in. */
export function commandEvidence(
  evidence: CommandEvidence,
  doer: Doer,
  logged: LoggedCall,
  call: CommandCall,
  { ownChecks, isHeldUp }: { ownChecks: string[][]; isHeldUp: boolean },
): void {
  const { workspace } = doer;
  const effects = commandEffects(logged, call, ownChecks);
  const { result, exitCode } = effects;
  const steps = isHeldUp ? [] : effects.steps;
  const deed = doer.deed(logged);
  const isOwnCheck = ({ index, checks }: (typeof steps)[number]): boolean =>
    checks.length === 0 && effects.checks.some(({ step }) => step === index);
  const mayWrite = unique(steps.flatMap((step) => (step.unlisted && !isOwnCheck(step) ? nameOf(step) : [])));
  const command: Command = {
    ...deed,
    command: call.command,
    background: call.background,
    exitCode,
    isCheck: result !== undefined,
    result,
    mayWrite: mayWrite.length > 0 ? mayWrite : undefined,
  };
  evidence.commands.push(command);
  if (call.withoutDocuments) evidence.bareTexts.set(command, call.withoutDocuments);

  const keyOf = (...paths: string[]): string => workspace.keyOf(workspace.resolve(logged.cwd, ...paths));
  for (const run of effects.checks) {
    const placed = { folder: keyOf(run.folder), paths: run.paths.map((path) => keyOf(run.folder, path)) };
    evidence.checks.push({
      ...deed,
      step: run.step,
      run: { ...run, ...placed },
      command,
      text: bareCommand(call),
    });
  }

  const changes = steps.flatMap((step): Change[] => {
    const change = (path: string, how: Change['how']): Change => {
      const write = doer.write(logged, path, how === 'pattern');
      const isSideEffect = how !== 'pattern' && how !== 'tool' && isIncidental(write.path, how);
      return { ...write, step: step.index, how, isIncidental: isSideEffect };
    };
    const patterns = step.unlisted?.isEdit
      ? [change(step.unlisted.under ?? workspace.root ?? '.', 'pattern')]
      : [];
    return [...step.edits.map(({ path, how }) => change(path, how)), ...patterns];
  });
  const kept = changes.filter(({ path }) => !workspace.isScratch(path));
  evidence.changes.push(...kept);
  for (const { step: _step, how, isIncidental: _isIncidental, ...write } of uniqueBy(
    kept.toReversed(),
    ({ path }) => path,
  ).reverse())
    if (how !== 'pattern') evidence.shellWrites.push({ ...write, removed: how === 'removal' || undefined });

  for (const { git, index, words } of steps) {
    if (!git || git.kind === 'worktree' || !isKnown(git.repository)) continue;
    const { path: repository, worktree } = doer.locate(logged, git.repository);
    const inWorkspace = (path: string): string[] =>
      isInWorkspace(path) ? [path] : /^(?:\.\.\/?)+$/.test(path) ? [''] : [];
    // Another checkout's git has no say over this one's files.
    if (inWorkspace(repository).length === 0) continue;
    // Files that only the shell could list may all have been added, and are not taken to have been discarded.
    const isListed = (path: string): boolean => !path.startsWith(UNKNOWN);
    const unlisted = git.kind === 'discard' || git.kind === 'stash' ? [] : [''];
    const paths = git.paths.flatMap((path) =>
      isListed(path) ? inWorkspace(doer.locate(logged, path).path) : unlisted,
    );
    const hasPaths = git.paths.length > 0;
    evidence.git.push({
      ...deed,
      step: index,
      kind: git.kind,
      paths: hasPaths ? paths : [''],
      hasPaths,
      commits: git.commits,
      worktree,
      words: words.map(plain).join(' '),
    });
  }
}

/** A program with its verb or its script, and never with text that it was given. */
function nameOf({ words: [program, ...given], unlisted }: Step): string {
  if (program === undefined) return '>';
  const args = unlisted?.hasPatterns && program !== 'git' ? [] : given;
  const leading = args
    .slice(0, args[0] === 'run' ? 2 : 1)
    .filter((arg) => /^[\w./\\:@][\w./\\:@-]{0,60}$/.test(arg));
  return [/[\\/]/.test(program) && program.length < 60 ? program : programName(program), ...leading]
    .map(plain)
    .join(' ');
}

export function worktreesAdded({ script }: CommandCall, start: string, workspace: Workspace): Worktree[] {
  return script.steps.flatMap(({ git }) =>
    git?.kind === 'worktree' && isKnown(git.path)
      ? { path: workspace.resolve(start, git.path), repositoryRoot: workspace.resolve(start, git.repository) }
      : [],
  );
}
