/** What an agent did and is waiting for. Of a tool's output, only what `ToolResult` names is kept. */
import * as z from 'zod';
import type { EventBody, ToolCall } from '@/lib/team/events';
import { commandText } from './command-text';
import { resultSchema, resultEvents } from './translate-result';
import {
  blocks,
  detail,
  excerpt,
  id,
  parseArguments,
  text,
  textsOf,
  translator,
  type Translator,
} from './translator';

const fileWrite = z
  .object({ file_path: id })
  .transform(({ file_path }): ToolCall => ({ type: 'write', path: file_path }));
const patch = z.object({ input: z.string().catch('') }).transform(({ input }): ToolCall => ({
  type: 'write',
  moves: [...input.matchAll(/^\*\*\* Update File: (.+)\r?\n\*\*\* Move to: (.+)$/gm)].map(
    ([, from = '', to = '']) => ({ from, to }),
  ),
}));
const shell = z
  .object({
    command: z.string(),
    run_in_background: z.boolean().nullish(),
    workdir: id.optional().catch(undefined),
  })
  .transform(({ command, run_in_background, workdir }): ToolCall => ({
    type: 'command',
    command: commandText(command),
    background: run_in_background === true,
    workdir,
  }));
// A terminal reports no exit code for what is typed into it.
const typed = z
  .object({ text: z.string() })
  .transform((sent): ToolCall => ({ type: 'command', command: commandText(sent.text), background: true }));
// A call with wrong arguments is still an attempt, so nothing here is required.
const taskUpdate = z
  .object({
    action: text.catch('update'),
    task_id: detail,
    expected_revision: z.int().optional().catch(undefined),
  })
  .transform(({ action, task_id, expected_revision }): ToolCall => ({
    type: 'task',
    action,
    taskId: task_id,
    expectedRevision: expected_revision,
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
  ['apply_patch', patch],
  ['team_task_create', z.unknown().transform((): ToolCall => ({ type: 'task', action: 'create' }))],
  ['team_task_update', taskUpdate],
  ['terminal_send', typed],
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

function callEvents(callId: string, name: string, args: unknown): EventBody[] {
  const schema = TOOLS.get(name);
  const call = schema && parseArguments(args, schema);
  return [{ kind: 'call', callId, tool: excerpt(name), call: call ?? { type: 'other' } }];
}

const source = z.object({ callId: id });
const output = resultSchema.pick({ isError: true, content: true });
const toolResult = resultSchema.pick({ meta: true, error: true }).extend({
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
const nestedResult = translator(resultSchema.extend({ subCallId: id }), (data) =>
  resultEvents(data.subCallId, data),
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
    translator(toolResult, ({ message, ...rest }) =>
      resultEvents(message.source.callId, { ...message, ...rest }),
    ),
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
