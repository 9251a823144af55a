/** What an operator can ask of dsh, and what the journal remembers of it. */
import type { z } from 'zod';
import { FROM_A_PERSON } from '@/lib/session/inbox';
import type {
  actionSchema,
  handOverRequestSchema,
  journalActorSchema,
  outcomeSchema,
  reassignRequestSchema,
  taskFieldsSchema,
} from './action-schemas';

export const MAX_REASON_LENGTH = 2000;
export const MAX_MESSAGE_LENGTH = 8000;
/** dsh's own limits. */
export const MAX_HANDED_OVER = 256;
export const MAX_NAME_LENGTH = 64;
export const TEAMMATE_NAME = /^[a-z0-9]+(?:-[a-z0-9]+)*$/;
export const MAX_SUBJECT_LENGTH = 200;
export const MAX_DESCRIPTION_LENGTH = 16_384;

export const TRANSITIONS = ['release', 'complete', 'reopen', 'delete'] as const;
export type Transition = (typeof TRANSITIONS)[number];

/** A person's message without the sentence that says so, and without the space or line break that we put after it. */
export function withoutPreamble(text: string): string {
  return text.startsWith(FROM_A_PERSON) ? text.slice(FROM_A_PERSON.length).replace(/^\s/, '') : text;
}

export const BY_STANDING_ORDER = 'By the Lead’s standing order,';

export function assignmentNotice(taskIds: readonly string[]): string {
  return taskIds.length === 1
    ? `${taskIds.join()} is now assigned to you. Read it with team_task_get, and start on it.`
    : `${taskIds.join(', ')} are now assigned to you. Read each with team_task_get, and start on them.`;
}

export type TaskFields = z.infer<typeof taskFieldsSchema>;
export type ReassignRequest = z.infer<typeof reassignRequestSchema>;
export type HandOverRequest = z.infer<typeof handOverRequestSchema>;
export type Action = z.infer<typeof actionSchema>;
export type Outcome = z.infer<typeof outcomeSchema>;
export type Failure = Exclude<Outcome, { status: 'applied' }>;

/** Who asked for an action. */
export type JournalActor = z.infer<typeof journalActorSchema>;
export const A_PERSON: JournalActor = { kind: 'person' };
export const A_STANDING_ORDER: JournalActor = { kind: 'standing-order' };

/** What the operator typed for an action, if anything. */
export function operatorWords(action: Action): string | undefined {
  if ('text' in action) return withoutPreamble(action.text);
  if (action.kind === 'answer') {
    const chosen = action.answers?.flatMap(({ selected, custom }) => [
      ...selected,
      ...(custom ? [custom] : []),
    ]);
    return chosen ? `${action.subject} → ${chosen.join('; ')}` : action.subject;
  }
  return 'reason' in action ? action.reason : undefined;
}

export interface JournalEntry {
  id: string;
  time: number;
  teamId: string;
  actor: JournalActor;
  action: Action;
  outcome: Outcome;
}

/** An interrupt or a message that goes with a reassignment. Each can fail by itself. */
export interface FollowUp {
  kind: 'interrupt' | 'message';
  memberId: string;
  outcome: Outcome;
}

/** The first line says who is writing. The rest is the operator's. */
export function noteText(teamId: string, words: string): string {
  return `${FROM_A_PERSON} It is a coordination note about session ${teamId}, which works in your workspace.\n${words}`;
}

/** Finds the id in that first line. */
export const NOTE_SENDER =
  /(?<=It is a coordination note about session ).{1,512}?(?=, which works in your workspace)/g;
