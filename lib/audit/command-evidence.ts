/** What one command adds to the evidence: its checks, the files that it changes, and what it does with git. */
import { uniqueBy } from 'remeda';
import { bareCommand } from '@/lib/session/effects';
import { isIncidental } from '@/lib/shell/incidental';
import { isKnown, UNKNOWN } from '@/lib/shell/words';
import { changeOf, type Change, type Evidence } from './deeds';
import type { Doer } from './doer';
import type { KeptCall, KeptCommand } from './kept-call';
import type { Command } from './model';
import { isInWorkspace } from './workspace';

/** `logged.cwd` is the folder that the line starts in. */
export function commandEvidence(
  evidence: Evidence,
  doer: Doer,
  logged: KeptCall,
  call: KeptCommand,
  isHeldUp: boolean,
): void {
  const { workspace } = doer;
  const { result, exitCode, background, checks = [] } = call;
  const { steps = [], mayWrite } = isHeldUp ? {} : call;
  const deed = doer.deed(logged);
  const { actorId, holderId, time, taskIds, source } = deed;
  const command: Command = {
    actorId,
    holderId,
    time,
    taskIds,
    source,
    command: call.command,
    background,
    exitCode,
    isCheck: result !== undefined,
    result,
    mayWrite,
  };
  evidence.commands.push(command);
  if (call.withoutDocuments) evidence.bareCommands.push({ source, text: call.withoutDocuments });

  const keyOf = (...paths: string[]): string => workspace.keyOf(workspace.resolve(logged.cwd, ...paths));
  for (const check of checks) {
    const placed = {
      folder: keyOf(check.folder),
      paths: check.paths.map((path) => keyOf(check.folder, path)),
    };
    const [run, text] = [Object.assign({}, check, placed), bareCommand(call)];
    evidence.checks.push({ actorId, holderId, time, taskIds, source, step: run.step, run, command, text });
  }

  const changes = steps.flatMap((step): Change[] => {
    const change = (path: string, how: Change['how']): Change => {
      const write = doer.write(logged, path, how === 'pattern');
      const isSideEffect = how !== 'pattern' && how !== 'tool' && isIncidental(write.path, how);
      return changeOf(write, step.index, how, isSideEffect);
    };
    const patterns = step.unlisted?.isEdit
      ? [change(step.unlisted.under ?? workspace.root ?? '.', 'pattern')]
      : [];
    return [...step.edits.map(({ path, how }) => change(path, how)), ...patterns];
  });
  const kept = changes.filter(({ path }) => !workspace.isScratch(path));
  evidence.changes.push(...kept);
  for (const { path, worktree, tool, inScope, how } of uniqueBy(
    kept.toReversed(),
    ({ path }) => path,
  ).reverse()) {
    if (how === 'pattern') continue;
    const removed = how === 'removal' || undefined;
    evidence.shellWrites.push({
      path,
      worktree,
      actorId,
      holderId,
      time,
      taskIds,
      source,
      tool,
      inScope,
      removed,
    });
  }

  for (const { under, ending, isWholeCheckout } of steps.flatMap(({ unlisted }) => unlisted?.sweeps ?? [])) {
    const write = doer.write(logged, under, true);
    const isAbove = /^(?:\.\.\/?)+$/.test(write.path);
    if (!isAbove && !isInWorkspace(write.path)) continue;
    const isAll = isAbove || isWholeCheckout === true || write.path === '.';
    evidence.sweeps.push({ ...write, path: isAll ? '' : write.path, ending });
  }

  for (const { git, index, gitWords = '' } of steps) {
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
      folder: repository,
      hasPaths,
      commits: git.commits,
      worktree,
      words: gitWords,
    });
  }
}
