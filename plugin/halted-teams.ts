/**
 * Keeps a stopped Team stopped. Ending each turn is not enough: a teammate that ends wakes the Lead, and a background
 * job wakes its owner. So each new turn is ended before it takes anything from its inbox, until a person speaks.
 */
import type { Agent, DshContext, Session, SessionEvent } from './dsh';
import { guarded } from './guarded';
import { Refusal } from './team-service';

const FROM_A_PERSON = new Set<unknown>(['user', 'user-question-reply']);

export class HaltedTeams {
  private readonly leadIds = new Set<string>();

  constructor(
    private readonly ctx: DshContext,
    private readonly onChange: () => void,
  ) {
    ctx.on(
      'agent/status',
      guarded(ctx, ({ agent }: { agent: Agent }) => this.leadIds.size > 0 && this.endIfHalted(agent)),
    );
    ctx.on(
      'session/event',
      guarded(ctx, (session: Session, { type, data }: SessionEvent) => {
        if (this.leadIds.size === 0 || type !== 'agent/inbox/spliced') return;
        const inserted = data?.inserted as { source?: { kind?: string } }[];
        if (inserted.some(({ source }) => FROM_A_PERSON.has(source?.kind)))
          this.release(this.rootOf(session));
      }),
    );
  }

  list(): string[] {
    return [...this.leadIds];
  }

  halt(lead: Agent): void {
    if (!lead.cancel) throw new Refusal('STOP_UNAVAILABLE', 'this dsh has no way to end a turn');
    this.leadIds.add(lead.id);
    for (const agent of this.ctx.agents.list()) this.endIfHalted(agent);
    this.onChange();
  }

  release(leadId: string): void {
    if (this.leadIds.delete(leadId)) this.onChange();
  }

  private endIfHalted(agent: Agent): void {
    if (agent.status === 'running' && this.leadIds.has(this.rootOf(agent.session))) endTurn(agent);
  }

  private rootOf({ id, header: { origin, parentSession } }: Session): string {
    if (origin !== 'subagent' || parentSession === undefined) return id;
    const parent = this.ctx.agents.get(parentSession);
    return parent ? this.rootOf(parent.session) : parentSession;
  }
}

/** This is what the stop button of dsh Web does. */
export function endTurn(agent: Agent): void {
  if (!agent.cancel) throw new Refusal('STOP_UNAVAILABLE', 'this dsh has no way to end a turn');
  agent.cancel({ kind: 'user' }, { keepInbox: true });
}
