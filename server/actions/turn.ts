/** One request's turn at a Team. Each of its actions is journalled, sent to dsh as the live Lead, and run once. */
import { causeOf, worded } from '@/lib/i18n/translate';
import type { Action, JournalActor, Outcome } from '@/lib/team/actions';
import type { Contact } from '@/lib/team/model';
import { contactRefusal, refusal, type Refusal } from '@/lib/team/refusals';
import type { Journal } from '@/server/records/journal';
import { requestKeyOf } from '@/server/records/request-key';
import { maskOutcome } from '@/server/redact/typed-text';
import type { AssembledTeam } from '@/server/teams/assemble-team';

export interface Asker {
  actor: JournalActor;
  /** Chosen by the caller, and the same on each retry. Without it, every request is a new one. */
  requestId?: string;
  /** Gives an action an id that another dashboard would give it too, so that dsh's bridge runs it once for both. */
  idOf?: (action: Action) => string;
}

export class Turn {
  constructor(
    private readonly journal: Journal,
    private readonly asker: Asker,
    /** The Team as it stands now, and not as it stood when the request joined the queue. */
    readonly team: () => AssembledTeam,
  ) {}

  /** With an `objection`, the action is journalled as refused, and is not sent. */
  async perform(action: Action, objection?: Refusal): Promise<Outcome> {
    const { record, lead } = this.team();
    let id: string;
    try {
      const earlier = await this.earlierOutcome(action);
      if (earlier) return earlier;
      const { actor, idOf } = this.asker;
      id = await this.journal.begin(record.id, action, actor, this.keyOf(record.id, action), idOf?.(action));
    } catch (error) {
      const words = worded(
        'The action was not sent, because it could not be written to the operator journal. {cause}',
        { cause: causeOf(error) },
      );
      return { status: 'refused', code: 'JOURNAL_UNWRITABLE', ...words };
    }

    const targetId = 'sessionId' in action ? action.sessionId : record.id;
    // The last scan can be minutes old, and dsh accepts a message for an archived session and loses it.
    await lead.source.readArchive();
    const { contact, connection } = lead.source.reach(targetId);
    const obstacle = lead.source.archivedIds.has(targetId)
      ? refusal('TEAM_ARCHIVED')
      : (objection ?? obstacleTo(action, contact));
    const answer: Outcome =
      connection && !obstacle
        ? await connection.send({ id, leadId: record.id, command: action })
        : { status: 'refused', ...(obstacle ?? refusal('BRIDGE_UNAVAILABLE')) };
    // dsh has acted either way. If this write fails, the journal truthfully shows the action as unconfirmed.
    await this.journal.finish(id, answer).catch(() => undefined);
    return maskOutcome(answer);
  }

  /** What came of this action when the same request was made before. A refusal did nothing, so it does not count. */
  async earlierOutcome(action: Action): Promise<Outcome | undefined> {
    if (this.asker.requestId === undefined) return undefined;
    const outcome = await this.journal.outcomeOf(this.keyOf(this.team().record.id, action) ?? '');
    return outcome?.status === 'refused' ? undefined : outcome;
  }

  private keyOf(teamId: string, action: Action): string | undefined {
    // What was asked is no longer known once it is answered, and a repeat must still be told from a new request.
    const stable = action.kind === 'answer' ? { ...action, subject: '', askedAt: 0 } : action;
    return requestKeyOf(this.asker.requestId, teamId, stable);
  }
}

/** Only what dsh cannot judge for itself. Everything else is its decision. */
function obstacleTo(action: Action, contact: Contact): Refusal | undefined {
  if (contact.state === 'lead-not-loaded' && action.kind === 'resume')
    return contact.canResume ? undefined : refusal('RESUME_UNAVAILABLE');
  if (contact.state === 'lead-not-loaded' && action.kind === 'note') return refusal('SESSION_NOT_LOADED');
  return contactRefusal(contact);
}
