/** Reads the few facts that we keep out of a tool's output. The output itself goes no further. */
import * as z from 'zod';
import type { EventBody } from '@/lib/team/events';
import { parseJson } from '@/server/parse-json';
import { blocks, id, textsOf } from './translator';

export const resultSchema = z.object({
  isError: z.boolean().optional(),
  content: blocks,
  error: z
    .object({ code: z.string().max(80) })
    .optional()
    .catch(undefined),
  meta: z
    .object({ path: z.string().optional(), stopped: z.boolean().optional() })
    .optional()
    .catch(undefined),
});

const worktreeSchema = z.object({ path: id, repositoryRoot: id });
/** A task's view starts with its id, so this holds for one that was cut short too. */
const TASK_VIEW = /^\{\s*"id":\s*"(task-\d+)"/;
/** Inside `run_code`, some versions log a result without its `meta`. */
const PATCHED = /^Success\. Updated the following files:\n/;

export function resultEvents(
  callId: string,
  { isError, content, error, meta }: z.infer<typeof resultSchema>,
): EventBody[] {
  const printed = textsOf(content).join('\n');
  // Only `apply_patch` reports `stopped`. It can stop half way, so its own list says what it wrote.
  const isPatch = meta?.stopped !== undefined || PATCHED.test(printed);
  const patched = isPatch ? [...printed.matchAll(/^[AMD] (.+)$/gm)].map(([, path = '']) => path) : [];
  return [
    {
      kind: 'result',
      callId,
      failed: isError === true,
      code: error?.code,
      paths: meta?.path === undefined ? patched : [meta.path],
      exitCode: exitCodeIn(printed),
      taskId: TASK_VIEW.exec(printed)?.[1],
      worktree: printed.startsWith('{"path":') ? parseJson(printed, worktreeSchema) : undefined,
    },
  ];
}

const ENDING_LENGTH = 600;
const EXITED = /\[(?:exit code:|Command finished with exit code|shell exited: code) (-?\d+)\]$/;
const KILLED = /\[(?:(?:shell )?killed by signal|timed out after|stopped:|shell exited)[^\]]*\]$/;
const MOVED_TO_BACKGROUND = /^\[still running after \d+ms; moved to background job /m;
/** The persistent shell adds this after its marker, whenever a command has cost it its process. */
const SHELL_RESET = /\nThe persistent \w+ shell was reset.*$/;

/** A command's output ends in a marker unless it exited with 0. */
function exitCodeIn(printed: string): number | null | undefined {
  const tail = printed.slice(-ENDING_LENGTH).trimEnd();
  const ending = tail.replace(SHELL_RESET, '');
  const code = EXITED.exec(ending)?.[1];
  if (code !== undefined) return Number(code);
  if (KILLED.test(ending) || ending !== tail) return null;
  return MOVED_TO_BACKGROUND.test(ending) ? undefined : 0;
}
