/** Hides the difference between dsh's Team generations. Each is told by its features, never by its version. */
import type {
  Agent,
  Content,
  DshContext,
  RosterTeamService,
  Subagents,
  TeamService,
  TreeTeamService,
} from './dsh';

export class Refusal extends Error {
  constructor(
    readonly code: string,
    message: string,
  ) {
    super(message);
  }
}

export interface TeamAdapter {
  kind: 'roster' | 'tree';
  /** The calls on tasks are the same in every generation. */
  tasks: TeamService;
  /** What this generation wants as the `owner` of a task. */
  ownerArgument: (lead: Agent, memberId: string) => string;
  message: (lead: Agent, memberId: string, content: Content, signal: AbortSignal) => Promise<string>;
  interrupt: (lead: Agent, memberId: string) => unknown;
  enable: (lead: Agent) => Promise<void>;
}

export function detectTeamService(ctx: DshContext): TeamAdapter | { kind: 'none' } | { kind: 'unknown' } {
  const teams = ctx.get('agentTeams');
  if (!teams) return { kind: 'none' };
  if (typeof teams.updateTask !== 'function') return { kind: 'unknown' };
  if (typeof teams.listMembers === 'function') return rosterAdapter(teams as RosterTeamService);
  const subagents = ctx.get('subagents');
  if (typeof subagents?.rootOf === 'function') return treeAdapter(teams as TreeTeamService, subagents);
  return { kind: 'unknown' };
}

function rosterAdapter(teams: RosterTeamService): TeamAdapter {
  function nameOf(lead: Agent, memberId: string): string {
    const member = teams.listMembers(lead).find(({ id }) => id === memberId);
    if (!member) throw new Refusal('TEAM_MEMBER_NOT_FOUND', `${memberId} is not on the roster`);
    return member.name;
  }
  return {
    kind: 'roster',
    tasks: teams,
    ownerArgument: nameOf,
    async message(lead, memberId, content, signal) {
      // Only the first generation reads `delivery`. Without it, that one would not wake the target.
      const request = { target: nameOf(lead, memberId), content, delivery: 'wakeup', signal } as const;
      return (await teams.sendMessage(lead, request)).messageId;
    },
    interrupt: (lead, memberId) => teams.interrupt(lead, nameOf(lead, memberId)),
    // These generations have no Team mode: a loaded service is on for every session.
    enable: () => Promise.resolve(),
  };
}

function treeAdapter(teams: TreeTeamService, subagents: Subagents): TeamAdapter {
  return {
    kind: 'tree',
    tasks: teams,
    ownerArgument: (_lead, memberId) => memberId,
    message: (lead, memberId, content, signal) => subagents.sendMessage(lead, memberId, content, { signal }),
    interrupt: (lead, memberId) => subagents.interrupt(memberId, { kind: 'ancestor', agent: lead }),
    enable: (lead) => teams.setEnabled(lead, true),
  };
}
