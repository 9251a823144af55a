/** What an agent has asked of a person. The log says that it has, and the bridge says how to answer. */
import { bareCommand } from '@/lib/session/effects';
import { OVERDUE_PREFIX } from '@/lib/overdue';
import type { Work } from '@/lib/session/work';
import type { Waiting } from './model';

/** A request that a connected dsh holds open, masked. */
export interface Answerable extends Pick<Waiting, 'kind' | 'command' | 'questions'> {
  id: string;
  callId?: string;
  text: string;
}

/** `answerable` is missing where no connected dsh has the agent loaded. */
export function waitingOf(
  { calls: { open }, vitals }: Work,
  answerable?: readonly Answerable[],
): Waiting | undefined {
  for (const { call, time: since, heldSeq } of open) {
    if (call.type !== 'approval' && call.type !== 'question') continue;
    // The log lags a little, so what is shown is the bridge's, which is what an answer would go to.
    const live = answerable?.find(
      ({ kind, callId }) => kind === call.type && (call.type === 'question' || callId === call.callId),
    );
    if (live)
      return {
        kind: live.kind,
        id: live.id,
        text: live.text,
        command: live.command,
        questions: live.questions,
        since,
      };
    if (call.type === 'question')
      return { kind: 'question', text: call.text, questions: call.questions, since };
    const held = open.find(({ seq }) => seq === heldSeq);
    const command = held?.call.type === 'command' ? bareCommand(held.call) : held?.about;
    return { kind: 'approval', text: call.text, command, since };
  }
  const [overdue] = vitals.overdue;
  if (!overdue) return undefined;
  const { callId, ...asked } = overdue;
  return { kind: 'question', id: answerable && OVERDUE_PREFIX + callId, ...asked, isOverdue: true };
}
