/** The Lead agent's open approvals and questions: exact for the Lead who answers them, and masked for the board. */
import * as z from 'zod';
import { bareCommand } from '@/lib/session/effects';
import type { Question } from '@/lib/session/events';
import { readCommand } from '@/lib/shell/read';
import type { Answerable } from '@/lib/team/waiting';
import type { OpenRequest } from '@/plugin/contract';
import { parseJson } from '@/server/parse-json';
import { redactCommand } from '@/server/redact/command';
import { maskSecrets } from '@/server/redact/mask-secrets';
import { startOf } from '@/lib/shorten';

export interface ExactRequest extends Pick<OpenRequest, 'kind' | 'tool' | 'reason' | 'questions'> {
  command?: string;
  /** Its other arguments, such as the folder that a command runs in or the text of a file. */
  details: { name: string; value: string }[];
}

/** dsh has put these into the reason. */
const IN_THE_REASON = ['sandbox_permissions', 'justification'];
const SHOWN_LENGTH = 400;

export function exactRequest({
  kind,
  tool,
  reason,
  questions,
  arguments: given = '',
}: OpenRequest): ExactRequest {
  const args = (kind === 'approval' && parseJson(given, z.record(z.string(), z.unknown()))) || {};
  const command = typeof args.command === 'string' ? args.command : undefined;
  const details = Object.entries(args)
    .filter(([name]) => !IN_THE_REASON.includes(name) && (name !== 'command' || command === undefined))
    .map(([name, value]) => ({ name, value: typeof value === 'string' ? value : JSON.stringify(value) }));
  return { kind, tool, reason, questions, command, details };
}

/** A Team is put together at every event, and its request stays the same object for as long as nothing changes. */
const masked = new WeakMap<OpenRequest, Answerable>();

export function maskedRequest(request: OpenRequest): Answerable {
  const known = masked.get(request) ?? mask(request);
  masked.set(request, known);
  return known;
}

function mask(request: OpenRequest): Answerable {
  const { kind, tool = '', reason, questions, command, details } = exactRequest(request);
  const path = details.find(({ name }) => name === 'file_path' || name === 'path')?.value;
  const text =
    questions?.map(({ question }) => question).join(' ') ?? [tool, reason].filter(Boolean).join(': ');
  const subject = command === undefined ? path : shownCommand(command, tool);
  const { id, callId } = request;
  return {
    id,
    callId,
    kind,
    text: shortened(text),
    command: subject && shortened(subject),
    questions: questions?.map(maskedQuestion),
  };
}

/** As the logs' commands are shown: with no here-document, and nothing that goes into a private file. */
function shownCommand(source: string, tool: string): string {
  const { script, layout } = readCommand(source, /pwsh|powershell/i.test(tool) ? 'pwsh' : 'bash');
  return bareCommand(redactCommand(source, script, layout));
}

function maskedQuestion({ id, question, options, multiSelect }: Question): Question {
  const shown = options?.map(({ label, description }) => ({
    label: maskSecrets(label),
    description: description && maskSecrets(description),
  }));
  return { id, question: maskSecrets(question), options: shown, multiSelect };
}

function shortened(text: string): string {
  return startOf(maskSecrets(text), SHOWN_LENGTH);
}
