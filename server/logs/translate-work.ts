/** What an agent did and is waiting for. Of a tool's output, only the paths written and the exit code are kept. */
import { z } from 'zod';
import type { EventBody, ToolCall } from '@/lib/team/events';
import { parseJson } from '@/server/parse-json';
import { blocks, detail, excerpt, id, text, textsOf, translator, type Translator } from './translator';

const fileWrite = z
  .object({ file_path: id })
  .transform(({ file_path }): ToolCall => ({ type: 'write', path: file_path }));
const shell = z
  .object({ command: z.string(), run_in_background: z.boolean().nullish() })
  .transform(({ command, run_in_background }): ToolCall => ({
    type: 'command',
    command: excerpt(command),
    background: run_in_background === true,
  }));

const delegation = z
  .object({ description: text, model: detail, reasoning_effort: detail })
  .transform(({ description, model, reasoning_effort }): ToolCall => ({
    type: 'delegate',
    label: description,
    asked: { model, reasoningEffort: reasoning_effort },
  }));

const TOOLS = new Map<string, z.ZodType<ToolCall>>([
  ['write', fileWrite],
  ['edit', fileWrite],
  [
    'str_replace_editor',
    z
      .object({ command: z.enum(['create', 'str_replace', 'insert']), path: id })
      .transform(({ path }): ToolCall => ({ type: 'write', path })),
  ],
  ['apply_patch', z.unknown().transform((): ToolCall => ({ type: 'write' }))],
  ['subagent', delegation],
  ['subagent_fork', delegation],
  ['bash', shell],
  ['pwsh', shell],
  [
    'ask_user_question',
    z
      .object({ questions: z.array(z.object({ question: z.string() })) })
      .transform(({ questions }): ToolCall => ({
        type: 'question',
        text: excerpt(questions.map(({ question }) => question).join(' ')),
      })),
  ],
  [
    'exit_plan_mode',
    z.unknown().transform((): ToolCall => ({ type: 'question', text: 'Is the plan approved?' })),
  ],
]);

/** A top-level call logs its arguments as the model's raw text, and a call inside `run_code` as an object. */
function callEvents(callId: string, name: string, args: unknown): EventBody[] {
  const schema = TOOLS.get(name);
  const call = schema && (typeof args === 'string' ? parseJson(args, schema) : schema.safeParse(args).data);
  return [{ kind: 'call', callId, tool: excerpt(name), call: call ?? { type: 'other' } }];
}

const output = z.object({ isError: z.boolean().optional(), content: blocks });
const meta = z
  .object({ path: z.string().optional(), stopped: z.boolean().optional() })
  .optional()
  .catch(undefined);

function resultEvents(
  callId: string,
  { isError, content }: z.infer<typeof output>,
  extra: z.infer<typeof meta>,
): EventBody[] {
  const printed = textsOf(content).join('\n');
  // Only `apply_patch` reports `stopped`. It can stop half way, so its own list says what it wrote.
  const patched =
    extra?.stopped === undefined ? [] : [...printed.matchAll(/^[AMD] (.+)$/gm)].map(([, path = '']) => path);
  const paths = extra?.path === undefined ? patched : [extra.path];
  return [{ kind: 'result', callId, failed: isError === true, paths, exitCode: exitCodeIn(printed) }];
}

/** A command's output ends in a marker unless it exited with 0. */
function exitCodeIn(printed: string): number | null {
  const ending = printed.slice(-80).trimEnd();
  if (/\[(?:killed by signal|timed out after)[^\]]*\]$/.test(ending)) return null;
  return Number(/\[exit code: (-?\d+)\]$/.exec(ending)?.[1] ?? 0);
}

const source = z.object({ callId: id });
const toolResult = z.object({
  meta,
  message: z.union([
    output.extend({ role: z.literal('tool'), source }),
    // Before format 4, the output is wrapped in a block of its own.
    z
      .object({ source, content: z.tuple([output], z.unknown()) })
      .transform(({ source, content: [wrapped] }) => ({ source, ...wrapped })),
  ]),
});

const nestedCall = translator(z.object({ subCallId: id, name: z.string(), arguments: z.unknown() }), (data) =>
  callEvents(data.subCallId, data.name, data.arguments),
);
const nestedResult = translator(output.extend({ subCallId: id, meta }), (data) =>
  resultEvents(data.subCallId, data, data.meta),
);
const directoryChange = translator(z.object({ cwd: id }), ({ cwd }) => [{ kind: 'directory', cwd }]);

const count = z.number().default(0);
const usage = z
  .object({ inputTokens: count, outputTokens: count, cacheReadTokens: count, cacheWriteTokens: count })
  .transform((used) => ({
    input: used.inputTokens,
    cached: used.cacheReadTokens + used.cacheWriteTokens,
    output: used.outputTokens,
  }))
  .optional()
  .catch(undefined);

export const WORK_TRANSLATORS: [string, Translator][] = [
  [
    'tool/call',
    translator(z.object({ callId: id, name: z.string(), arguments: z.unknown() }), (data) =>
      callEvents(data.callId, data.name, data.arguments),
    ),
  ],
  [
    'tool/result',
    translator(toolResult, (data) => resultEvents(data.message.source.callId, data.message, data.meta)),
  ],
  ['tool/code-dispatch-start', nestedCall],
  ['tool/ptc-dispatch-start', nestedCall],
  ['tool/code-dispatch', nestedResult],
  ['tool/ptc-dispatch', nestedResult],
  ['working-directory/change', directoryChange],
  ['workspace-root/change', directoryChange],
  [
    'job/settled',
    translator(
      z.object({ toolCall: source, detail: z.string().optional() }),
      ({ toolCall, detail: ending = '' }) => {
        const code = /^exit code: (-?\d+)/.exec(ending)?.[1];
        return [
          { kind: 'job-end', callId: toolCall.callId, exitCode: code === undefined ? null : Number(code) },
        ];
      },
    ),
  ],
  [
    'approval/asked',
    translator(z.object({ id, toolName: z.string(), reason: z.string().optional() }), (data) => [
      {
        kind: 'call',
        callId: data.id,
        tool: data.toolName,
        call: { type: 'approval', text: excerpt([data.toolName, data.reason].filter(Boolean).join(': ')) },
      },
    ]),
  ],
  [
    'approval/decided',
    translator(z.object({ id }), (data) => [
      { kind: 'result', callId: data.id, failed: false, paths: [], exitCode: null },
    ]),
  ],
  [
    'assistant/message',
    translator(z.object({ message: z.object({ content: blocks }), usage }), ({ message, usage: tokens }) => [
      { kind: 'said', by: 'agent', text: excerpt(textsOf(message.content).join('\n')) },
      ...(tokens ? [{ kind: 'usage', tokens } as const] : []),
    ]),
  ],
];
