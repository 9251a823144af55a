/**
 * Keeps a stopped Team stopped. Ending each turn is not enough: a teammate that ends wakes the Lead, and a background
 * job wakes its owner. So each new turn is ended before it takes anything from its inbox, until a person speaks.
 * The mark is an empty file, which outlasts a restart, and which every copy of the bridge sees alike.
 */
import { existsSync, mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { homeOf, type Agent, type DshContext, type Session, type SessionEvent } from './dsh';
import { guarded } from './guarded';
import { Refusal } from './team-service';

interface Inserted {
  source?: { kind?: string; rpcId?: string };
}

export class HaltedTeams {
  constructor(
    private readonly ctx: DshContext,
    private readonly onChange: () => void,
  ) {
    ctx.on(
      'agent/status',
      guarded(ctx, ({ agent }: { agent: Agent }) => this.endIfHalted(agent)),
    );
    ctx.on(
      'session/event',
      guarded(ctx, (session: Session, { type, data }: SessionEvent) => {
        const inserted = type === 'agent/inbox/spliced' ? (data?.inserted as Inserted[]) : [];
        if (inserted.some((message) => isFromAPerson(message, session))) this.release(this.rootOf(session));
      }),
    );
    // Such a Team was started again while no bridge was there to see it.
    guarded(ctx, () => {
      for (const { status, session } of ctx.agents.list())
        if (status === 'running') this.release(this.rootOf(session));
    })();
  }

  /** Those whose Leads are loaded. */
  list(): string[] {
    const roots = this.ctx.agents.list().filter(({ session }) => session.header.origin !== 'subagent');
    return roots.flatMap(({ id }) => (existsSync(this.markOf(id)) ? id : []));
  }

  halt(lead: Agent): void {
    if (!lead.cancel) throw new Refusal('STOP_UNAVAILABLE', 'this dsh has no way to end a turn');
    mkdirSync(dirname(this.markOf(lead.id)), { recursive: true, mode: 0o700 });
    writeFileSync(this.markOf(lead.id), '');
    for (const agent of this.ctx.agents.list()) this.endIfHalted(agent);
    this.onChange();
  }

  /** Lets the Team go on for something that a person does. If that fails, the Team is still stopped. */
  async releaseFor<T>(lead: Agent, action: () => Promise<T>): Promise<T> {
    const wasHalted = this.release(lead.id);
    try {
      return await action();
    } catch (error) {
      if (wasHalted) this.halt(lead);
      throw error;
    }
  }

  private release(leadId: string): boolean {
    if (!existsSync(this.markOf(leadId))) return false;
    rmSync(this.markOf(leadId), { force: true });
    this.onChange();
    return true;
  }

  private endIfHalted(agent: Agent): void {
    if (agent.status === 'running' && existsSync(this.markOf(this.rootOf(agent.session)))) endTurn(agent);
  }

  private markOf(leadId: string): string {
    return join(homeOf(this.ctx), 'team-dashboard', 'stopped', `team-${encodeURIComponent(leadId)}`);
  }

  private rootOf({ id, header: { origin, parentSession } }: Session): string {
    if (origin !== 'subagent' || parentSession === undefined) return id;
    const parent = this.ctx.agents.get(parentSession);
    return parent ? this.rootOf(parent.session) : parentSession;
  }
}

/** dsh calls a subagent's opening prompt the user's too, but that comes by no request. */
function isFromAPerson({ source }: Inserted, { header }: Session): boolean {
  if (source?.kind === 'user-question-reply') return true;
  return source?.kind === 'user' && (header.origin !== 'subagent' || source.rpcId !== undefined);
}

/** This is what the stop button of dsh Web does. */
export function endTurn(agent: Agent): void {
  if (!agent.cancel) throw new Refusal('STOP_UNAVAILABLE', 'this dsh has no way to end a turn');
  agent.cancel({ kind: 'user' }, { keepInbox: true });
}
