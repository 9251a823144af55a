/** The one write path: journal the action, send it to dsh as the live Lead, and journal the outcome. */
import { causeOf, worded } from '@/lib/i18n/translate';
import type { Action, Outcome } from '@/lib/team/actions';
import type { Link } from '@/lib/team/model';
import { linkRefusal, refusal, type Refusal } from '@/lib/team/refusals';
import type { Journal } from '@/server/records/journal';
import { maskOutcome } from '@/server/redact/typed-text';
import type { AssembledTeam } from '@/server/teams/assemble-team';

/** With an `objection`, the action is journalled as refused, and is not sent. */
export async function perform(
  journal: Journal,
  { record, lead }: AssembledTeam,
  action: Action,
  objection?: Refusal,
): Promise<Outcome> {
  let id: string;
  try {
    id = await journal.begin(record.id, action);
  } catch (error) {
    const words = worded(
      'The action was not sent, because it could not be written to the operator journal. {cause}',
      { cause: causeOf(error) },
    );
    return { status: 'refused', code: 'JOURNAL_UNWRITABLE', ...words };
  }

  const { link, connection } = lead.source.reach('sessionId' in action ? action.sessionId : record.id);
  const obstacle = objection ?? obstacleTo(action, link);
  const answer: Outcome =
    connection && !obstacle
      ? await connection.send({ id, leadId: record.id, command: action })
      : { status: 'refused', ...(obstacle ?? refusal('BRIDGE_UNAVAILABLE')) };
  // dsh has acted either way. If this write fails, the journal truthfully shows the action as unconfirmed.
  await journal.finish(id, answer).catch(() => undefined);
  return maskOutcome(answer);
}

/** Only what dsh cannot judge for itself. Everything else is its decision. */
function obstacleTo(action: Action, link: Link): Refusal | undefined {
  if (link.state === 'lead-not-loaded' && action.kind === 'resume')
    return link.canResume ? undefined : refusal('RESUME_UNAVAILABLE');
  if (link.state === 'lead-not-loaded' && action.kind === 'note') return refusal('SESSION_NOT_LOADED');
  return linkRefusal(link);
}
