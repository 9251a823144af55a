/** Reads the few facts that we keep out of a tool's output. The output itself goes no further. */
import { once } from 'remeda';
import * as z from 'zod';
import { readOutput } from '@/lib/shell/output';
import { readSummaries } from '@/lib/shell/summaries/read';
import type { EventBody, ToolResult } from '@/lib/session/events';
import { parseJson } from '@/server/parse-json';
import { withLazy } from './lazy';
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
const PATCHED = /^(?:Success\. (?:Updated the following files:\n|No operations)|Patch stopped after )/;
const STILL_OPEN = /^\{\s*"pending":\s*true\b/;
const FILE_VIEW = /^<path>(.+)<\/path>/;

export function resultEvents(
  callId: string,
  { isError, content, error, meta }: z.infer<typeof resultSchema>,
  callSeq?: number,
): EventBody[] {
  const printed = textsOf(content).join('\n');
  const path = meta?.path ?? FILE_VIEW.exec(printed)?.[1];
  const taskId = TASK_VIEW.exec(printed)?.[1];
  const isPatch = meta?.stopped !== undefined || PATCHED.test(printed);
  const worktree = printed.startsWith('{"path":') ? parseJson(printed, worktreeSchema) : undefined;
  // Nothing may depend on the text of a file, which `decodeUsedPart` leaves out.
  const isFileView = printed.startsWith('<path>') && printed.endsWith('</content>');
  const ending = endingOf(isFileView ? '' : printed);
  const exitCode = exitCodeIn(ending);
  const result: Extract<EventBody, { kind: 'result' }> = {
    kind: 'result',
    callId,
    callSeq,
    failed: isError === true,
    code: error?.code,
    exitCode,
  };
  if (STILL_OPEN.test(printed)) result.isPending = true;
  if (isPatch && !isFileView) return [Object.assign(result, patchedFiles(printed))];
  Object.assign(result, { paths: path === undefined ? undefined : [path], taskId, worktree });
  const mayBeCommand = !isFileView && path === undefined && taskId === undefined;
  return [mayBeCommand ? withCommandFacts(result, printed, ending) : result];
}

/** A patch can stop half way, so its own report says what it wrote. */
function patchedFiles(printed: string): Partial<ToolResult> {
  const named = (text: string, form: RegExp): string[] =>
    [...text.matchAll(form)].flatMap((match) => match.slice(1).filter(Boolean));
  const unsure = /^Outcome unknown:\n((?:- .*\n?)+)/m.exec(printed)?.[1] ?? '';
  return {
    paths: named(printed, /^[AMD] (.+)$/gm),
    copiedTo: named(printed, /^ +destination (.+) was written; source /gm),
    unsurePaths: named(unsure, /^- operation \d+ \(\w+ (.+?)(?: -> (.+?))?, patch line /gm),
  };
}

const ENDING_LENGTH = 2000;
const EXITED = /\[(?:exit code:|Command finished with exit code|shell exited: code) (-?\d+)\]$/;
const KILLED = /\[(?:(?:shell )?killed by signal|timed out after|stopped:|shell exited)[^\]]*\]$/;
const MOVED_TO_BACKGROUND = /^\[still running after \d+ms; moved to background job ([^\]]+)\]/m;
const STARTED_JOB = /^started background job (\S+)/;
const JOB_STATUS = /\[status: (?:completed|failed|killed)(?:, exit code: (-?\d+))?[^\]\n]*\]$/;
/** dsh adds this after the markers of an output that it has shortened. */
const SPILL_NOTICE = /\((?:Omitted \d+ bytes|More bytes were omitted)\b[^\n]*\)$/;
/** The persistent shell adds this after its marker, whenever a command has cost it its process. */
const SHELL_RESET = /\nThe persistent \w+ shell was reset.*$/;
const SYNTAX_ERROR = /: (?:syntax error|unexpected EOF)|\bParserError\b/;
/** Windows PowerShell has no `&&` or `||`, and refuses the whole line. */
const NO_SUCH_OPERATOR =
  /FullyQualifiedErrorId : InvalidEndOfLine|The token '(?:&&|\|\|)' is not a valid statement separator/;
const GIT_CONFLICT = /^CONFLICT \(/m;
const NO_COMMIT =
  /^(?:husky - |pre-commit ).*(?:failed|exited with code)|^(?:nothing|no changes)(?: added)? to commit|Please tell me who you are|^- exit code: [1-9]/m;

interface Ending {
  text: string;
  wasShellReset: boolean;
  /** The job that the command goes on as. */
  movedTo?: string;
}

function endingOf(printed: string): Ending {
  const tail = printed.slice(-ENDING_LENGTH).trimEnd().replace(SPILL_NOTICE, '').trimEnd();
  const text = tail.replace(SHELL_RESET, '');
  return { text, wasShellReset: text !== tail, movedTo: MOVED_TO_BACKGROUND.exec(text)?.[1] };
}

/** A command's output ends in a marker unless it exited with 0. */
function exitCodeIn({ text, wasShellReset, movedTo }: Ending): ToolResult['exitCode'] {
  const code = EXITED.exec(text)?.[1];
  if (code !== undefined) return Number(code);
  return KILLED.test(text) || wasShellReset ? null : movedTo ? undefined : 0;
}

/** Any result may be a command's, but the board reads the output of only a few. */
function withCommandFacts<T extends ToolResult>(result: T, printed: string, { text, movedTo }: Ending): T {
  const output = text.replace(EXITED, '').trim();
  const job = JOB_STATUS.exec(text);
  const hasFailed = Boolean(result.exitCode);
  const facts: Partial<ToolResult> = {
    jobId: movedTo ?? STARTED_JOB.exec(printed)?.[1],
    jobExitCode: job ? (job[1] === undefined ? null : Number(job[1])) : undefined,
    gitSaid: GIT_CONFLICT.test(output) ? 'conflict' : NO_COMMIT.test(output) ? 'no-commit' : undefined,
    ranNothing: (hasFailed && NO_SUCH_OPERATOR.test(output)) || undefined,
    hasSyntaxError: (hasFailed && SYNTAX_ERROR.test(output)) || undefined,
    shellLasts: text.includes('[Command finished with exit code ') || undefined,
  };
  const summaries = once(() => readSummaries(printed));
  const summarised = withLazy(Object.assign(result, facts), 'summaries', () =>
    summaries().length > 0 ? summaries() : undefined,
  );
  return withLazy(summarised, 'output', () =>
    readOutput(
      printed,
      output,
      printed.length <= ENDING_LENGTH,
      summaries().some(({ passed }) => passed),
    ),
  );
}
