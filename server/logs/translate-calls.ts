/** What we keep of a tool call's arguments. */
import { createHash } from 'node:crypto';
import * as z from 'zod';
import { readCommand } from '@/lib/shell/read';
import type { Shell } from '@/lib/shell/syntax';
import type { CallLabel, Question, ToolCall } from '@/lib/session/events';
import { redactCommand } from '@/server/redact/command';
import { detail, excerpt, id, parseArguments, text } from './translator';

const optional = id.optional().catch(undefined);

/** A plugin can replace a tool with one of other arguments, so the usual names for each are all tried. */
const fileWrite = z
  .object({ file_path: optional, path: optional, filePath: optional, file: optional, target_file: optional })
  .transform((names): ToolCall => ({ type: 'write', path: Object.values(names).find(Boolean) }));
const editor = z
  .object({ command: optional, path: optional })
  .transform(({ command, path }): ToolCall =>
    command === 'view' ? { type: 'other' } : { type: 'write', path },
  );
const patch = z.object({ input: z.string().catch('') }).transform(({ input }): ToolCall => ({
  type: 'write',
  moves: [...input.matchAll(/^\*\*\* Update File: (.+)\r?\n\*\*\* Move to: (.+)$/gm)].map(
    ([, from = '', to = '']) => ({ from, to }),
  ),
}));

function commandCall(source: string, shell: Shell, background: boolean, workdir?: string): ToolCall {
  const { script, layout } = readCommand(source, shell);
  return { type: 'command', ...redactCommand(source, script, layout), background, workdir };
}

const shellCall = (shell: Shell): z.ZodType<ToolCall> =>
  z
    .object({
      command: optional,
      cmd: optional,
      run_in_background: z.unknown().optional(),
      workdir: optional,
      cwd: optional,
    })
    .transform(({ command, cmd, run_in_background, workdir, cwd }): ToolCall => {
      const source = command ?? cmd;
      return source === undefined
        ? { type: 'unread' }
        : commandCall(source, shell, run_in_background === true, workdir ?? cwd);
    });
const [bash, pwsh] = [shellCall('bash'), shellCall('pwsh')];
// A terminal reports no exit code for what is typed into it.
const typed = z.object({ text: z.string() }).transform((sent) => commandCall(sent.text, 'bash', true));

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
const option = z.object({ label: text, description: detail });
const asked = z
  .object({
    id: z.string().catch(''),
    question: text,
    options: z.array(option).optional().catch(undefined),
    multi_select: z.boolean().optional().catch(undefined),
  })
  .transform(({ multi_select, ...rest }): Question => ({ ...rest, multiSelect: multi_select }));
const question = z.object({ questions: z.array(asked) }).transform(({ questions }): ToolCall => ({
  type: 'question',
  text: excerpt(questions.map((one) => one.question).join(' ')),
  questions,
}));
const always = (call: ToolCall): z.ZodType<ToolCall> => z.unknown().transform(() => call);

const QUIET_TOOLS = new Map<string, z.ZodType<ToolCall>>([
  ['team_task_create', always({ type: 'task', action: 'create' })],
  ['team_task_update', taskUpdate],
  ['subagent', delegation],
  ['subagent_fork', delegation],
  ['ask_user_question', question],
  ['exit_plan_mode', always({ type: 'question', text: 'Is the plan approved?' })],
  [
    'job_output',
    z.object({ job_id: id }).transform(({ job_id }): ToolCall => ({ type: 'job-read', jobId: job_id })),
  ],
]);

/** Plugins and MCP servers bring their own, which are known by the form of their names. */
const CHANGING_TOOLS: [name: RegExp, z.ZodType<ToolCall>][] = [
  [/^str_replace_(?:editor|based_edit_tool)$/, editor],
  [/(?:^|_)apply_?patch$/i, patch],
  [
    /^(?:write|(?:\w+_|multi|notebook)?edit(?<!(?:task|todo|goal|message|comment|issue)_edit))$|(?:^|_)(?:write|edit|create|delete|move|patch)_?files?$/i,
    fileWrite,
  ],
  [/^terminal_send$/, typed],
  [/(?:^|_)(?:pwsh|powershell)$/i, pwsh],
  [/(?:^|_)(?:bash|shell|(?:run|exec|execute|shell)_(?:shell_)?command)$/i, bash],
];

export function toolCall(name: string, args: unknown): ToolCall {
  const quiet = QUIET_TOOLS.get(name);
  if (quiet) return parseArguments(args, quiet) ?? { type: 'other' };
  const changing = CHANGING_TOOLS.find(([names]) => names.test(name))?.[1];
  return changing ? (parseArguments(args, changing) ?? { type: 'unread' }) : { type: 'other' };
}

const ABOUT_LENGTH = 120;
const described = z.object({ description: optional, command: optional, cmd: optional, text: optional });
const located = z.object({ file_path: optional, path: optional });

const brief = (words?: string): string | undefined => words && excerpt(words, ABOUT_LENGTH);
const shapeOf = (given: string): number => createHash('sha1').update(given).digest().readInt32BE();

export function labelOf(call: ToolCall, args: unknown): CallLabel {
  if (call.type === 'command') {
    // What we keep of a command is cut and masked, so two different ones can read the same.
    const { description, command, cmd, text: sent = '' } = parseArguments(args, described) ?? {};
    return { about: brief(description), shape: shapeOf(command ?? cmd ?? sent) };
  }
  if (call.type === 'write' && call.path !== undefined) return { about: brief(call.path) };
  const given = typeof args === 'string' ? args : JSON.stringify(args ?? null);
  const { file_path, path } = (given.includes('path"') && parseArguments(args, located)) || {};
  return { about: brief(file_path ?? path), shape: shapeOf(given) };
}
