/** The one write path: journal the action, send it to dsh as the live Lead, and journal the outcome. */
import { messageOf } from '@/lib/errors';
import type { Action, Outcome } from '@/lib/team/actions';
import { linkRefusal, refusal } from '@/lib/team/refusals';
import { maskSecrets } from '@/server/logs/mask-secrets';
import type { Journal } from '@/server/records/journal';
import type { AssembledTeam } from './assemble-team';

export async function perform(
  journal: Journal,
  { record, lead }: AssembledTeam,
  action: Action,
): Promise<Outcome> {
  let id: string;
  try {
    id = await journal.begin(record.id, masked(action));
  } catch (error) {
    const { code, message } = refusal('JOURNAL_UNWRITABLE');
    return { status: 'refused', code, message: `${message} ${messageOf(error)}` };
  }

  const { link, connection } = lead.source.reach(record.id);
  const unreachable = linkRefusal({ ...record, link });
  const answer: Outcome =
    connection && !unreachable
      ? await connection.send({ id, leadId: record.id, command: action })
      : { status: 'refused', ...(unreachable ?? refusal('BRIDGE_UNAVAILABLE')) };
  const outcome = answer.status === 'refused' ? { ...answer, message: maskSecrets(answer.message) } : answer;
  // dsh has acted either way. If this write fails, the journal truthfully shows the action as unconfirmed.
  await journal.finish(id, outcome).catch(() => undefined);
  return outcome;
}

/** Reviewers read the journal. dsh gets the operator's words as they were typed. */
function masked(action: Action): Action {
  if (action.kind === 'message') return { ...action, text: maskSecrets(action.text) };
  if (action.kind === 'reassign' && action.reason) return { ...action, reason: maskSecrets(action.reason) };
  return action;
}
