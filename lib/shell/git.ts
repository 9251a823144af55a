/** What a git command does to the files of a checkout, and to work that is not committed. */
import { extname } from 'pathe';
import type { Effects, GitEffect, Sweep } from './model';
import { editsOf, transfer } from './transfers';
import { anyOf, asPattern, firstOperand, pathIn, splitOptions, type Options } from './words';

const VALUED = anyOf(
  '-[a-z]*m -[bBFe] --message --source --author --date --reason --exclude --file --fixup --conflict',
);
const REWRITES_TREE = anyOf(
  'pull merge rebase cherry-pick revert am apply switch checkout bisect submodule clone',
);
const WHOLE_CHECKOUT: Sweep[] = [{ under: '.', isWholeCheckout: true }];
const BRANCH = /^(?:origin|upstream|feat|feature|fix|bugfix|hotfix|chore|release|refactor)\//;
const FOLDER = /^(?:\.\.?|src|lib|app|tests|packages)(?:\/|$)|\/$/;
const DRY_RUN = /^(?:-[a-z]*n[a-z]*|--dry-run)$/;

export function gitEffects(given: string[]): Effects {
  const at = firstOperand(given, anyOf('-[Cc] --git-dir --work-tree'));
  const folder = splitOptions(given.slice(0, at), anyOf('-[Cc]')).valueOf(/^-C$/) ?? '.';
  const [verb = '', ...args] = given.slice(at);
  const { edits, git, unlisted } = effectsOfVerb(verb, args, splitOptions(args, VALUED));
  const place = (path: string): string => pathIn(folder, path);
  return {
    edits: edits?.map((edit) => ({ ...edit, path: place(edit.path) })),
    git: git && placed(git, place),
    unlisted: unlisted && { ...unlisted, sweeps: unlisted.sweeps?.map((all) => ({ ...all, under: folder })) },
  };
}

export function placed(effect: GitEffect, place: (path: string) => string): GitEffect {
  const repository = place(effect.repository);
  if (effect.kind === 'worktree') return { ...effect, repository, path: place(effect.path) };
  return { ...effect, repository, paths: effect.paths.map(place) };
}

function effectsOfVerb(verb: string, args: string[], { operands, has }: Options): Effects {
  const effect = (kind: Exclude<GitEffect['kind'], 'worktree'>, paths: string[] = []): GitEffect => ({
    kind,
    repository: '.',
    paths: paths.includes(':/') ? [] : paths.map(asPattern),
  });
  const afterDashes = args.includes('--') ? args.slice(args.indexOf('--') + 1) : undefined;
  /** Puts files back as they were. A whole folder is no list of files. */
  const restore = (paths: string[]): Effects => ({
    edits: editsOf('edit', paths.filter((path) => !/^(?:\.\/?|:\/)$/.test(path)).map(asPattern)),
    git: effect('discard', paths),
  });

  switch (verb) {
    case 'mv':
      return { edits: has(DRY_RUN) ? [] : transfer(true)(args) };
    case 'rm':
      return { edits: has(DRY_RUN) || has(/^--cached$/) ? [] : editsOf('removal', operands.map(asPattern)) };
    case 'restore':
      return has(/^(?:-S|--staged)$/) && !has(/^(?:-W|--worktree)$/)
        ? {}
        : restore(operands.slice(has(/^-s$/) ? 1 : 0));
    case 'checkout':
    case 'switch': {
      // Without `--`, a branch is told from a file by its form. A version number is no extension.
      const isPath = (word: string): boolean =>
        !BRANCH.test(word) && (FOLDER.test(word) || /^\.[a-z]\w+$/i.test(extname(word)));
      const named = operands.filter((word, index) => index > 0 || isPath(word));
      const makesBranch = has(/^-[bBcC]$/);
      const paths = verb === 'switch' || makesBranch ? [] : (afterDashes ?? named);
      if (paths.length > 0) return restore(paths);
      if (has(/^(?:-f|--force|--discard-changes)$/)) return { git: effect('discard') };
      return makesBranch ? {} : { unlisted: { sweeps: WHOLE_CHECKOUT } };
    }
    case 'reset': {
      const [, carets, count] = /^(?:HEAD|@)(?:(\^+)|~(\d*))$/.exec(operands[0] ?? '') ?? [];
      const commits = carets?.length ?? (count === undefined ? 0 : Number(count || 1));
      return has(/^--hard$/) ? { git: { kind: 'discard', repository: '.', paths: [], commits } } : {};
    }
    case 'clean':
      return has(DRY_RUN) || has(/^-[a-z]*X/)
        ? {}
        : { git: effect('discard', operands.length > 0 ? operands : ['.']) };
    case 'stash': {
      const [action = 'push', ...paths] = args[0] === '--' ? ['push', ...operands] : operands;
      if (action === 'pop' || action === 'apply') return { git: effect(action) };
      if (action === 'drop' || action === 'clear') return { git: effect('drop') };
      if (action === 'save') return { git: effect('stash') };
      return action === 'push' || afterDashes ? { git: effect('stash', afterDashes ?? paths) } : {};
    }
    case 'add':
      return has(DRY_RUN) ? {} : { git: effect('add', operands) };
    case 'commit':
      if (has(/^--dry-run$/)) return {};
      return { git: has(/^(?:-[a-z]*a[a-z]*|--all)$/) ? effect('commit-all') : effect('commit', operands) };
    case 'worktree':
      return operands[0] === 'add' && operands[1]
        ? { git: { kind: 'worktree', repository: '.', path: operands[1] } }
        : {};
    default:
      return REWRITES_TREE.test(verb) && !has(/^--(?:check|stat|cached)$/)
        ? {
            unlisted: {
              isEdit: verb === 'apply' || undefined,
              sweeps: /^(?:clone|submodule)$/.test(verb) ? undefined : WHOLE_CHECKOUT,
            },
          }
        : {};
  }
}
