/** Files that are no part of the work: logs, caches, build output and scratch files. They are known by their names. */
import type { Edit } from './model';
import { plain } from './words';

/** Nobody edits these by hand. */
const NEVER_SOURCE =
  /(?:^|\/)(?:node_modules|__pycache__|htmlcov|playwright-report|\.(?:venv|next|nuxt|turbo|cache|gradle|tox|\w+_cache|svelte-kit|nyc_output|coverage|DS_Store))(?:\/|$)|^\/?(?:te?mp|scratch)(?:\/|$)|\.(?:log|pid|pyc|tmp|bak|orig|rej|out|tsbuildinfo|egg-info)$/i;
/** These can hold source, but to clear one away is housekeeping. */
const BUILD_OUTPUT =
  /(?:^|\/)(?:dist|build|out|target|coverage|venv|bin|obj|test-results)(?:\/?$|\/\W)|(?:^|\/)_?(?:(?:tmp|scratch)(?:[_-][\w-]*)?|temp)\d*\.\w+$|\.(?:o|class)$/i;

export function isIncidental(path: string, how: Edit['how']): boolean {
  const name = plain(path);
  return (
    how === 'log' ||
    NEVER_SOURCE.test(name) ||
    (how === 'removal' && BUILD_OUTPUT.test(name) && !/(?:^|\/)src\/[^.]*$/.test(name))
  );
}
