/** The Lead agent's open approvals and questions: exact for the Lead who answers them, and masked for the board. */
import * as z from 'zod';
import type { Question } from '@/lib/session/events';
import type { Answerable } from '@/lib/team/waiting';
import type { OpenRequest } from '@/plugin/contract';
import { parseJson } from '@/server/parse-json';
import { maskSecrets } from '@/server/redact/mask-secrets';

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

export function maskedRequest(request: OpenRequest): Answerable {
  const { kind, tool, reason, questions, command, details } = exactRequest(request);
  const path = details.find(({ name }) => name === 'file_path' || name === 'path')?.value;
  const text =
    questions?.map(({ question }) => question).join(' ') ?? [tool, reason].filter(Boolean).join(': ');
  const subject = command ?? path;
  return {
    id: request.id,
    callId: request.callId,
    kind,
    text: shortened(text),
    // A here-document is a file's content, which the board does not show.
    command: subject && shortened(subject.replace(/(<<.*)\n[^]*/, '$1 …')),
    questions: questions?.map(maskedQuestion),
  };
}

function maskedQuestion({ id, question, options, multiSelect }: Question): Question {
  const masked = options?.map(({ label, description }) => ({
    label: maskSecrets(label),
    description: description && maskSecrets(description),
  }));
  return { id, question: maskSecrets(question), options: masked, multiSelect };
}

function shortened(text: string): string {
  const masked = maskSecrets(text);
  return masked.length > SHOWN_LENGTH ? `${masked.slice(0, SHOWN_LENGTH)}…` : masked;
}
