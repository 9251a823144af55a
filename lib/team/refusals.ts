/** Why an action is refused, in plain words. The page asks before the click, and the server after it. */
import type { LinkState, Task, Team, TeamFacts } from './model';

export interface Refusal {
  /** dsh's own `TEAM_…` code, or one of ours. */
  code: string;
  message: string;
}

const EXPLANATIONS = {
  LEAD_ROLE_REQUIRED: 'Only the Lead can change a Team. Open the Lead link that the dashboard printed.',
  READ_ONLY_COPY: 'This Team was opened from a copy of its logs, so there is no dsh to act on.',
  BRIDGE_UNAVAILABLE:
    'No running dsh is connected. Start dsh, and run `dsh-team-dashboard connect` once if you have not yet.',
  BRIDGE_INCOMPATIBLE:
    'The bridge in dsh is from another version of the dashboard. Run `dsh-team-dashboard connect` to replace it.',
  LEAD_NOT_LOADED: 'dsh is running but has not loaded this Team’s Lead. Open its session in dsh Web.',
  NO_TEAM_SERVICE: 'Agent Teams is switched off in this dsh. Turn it on under Plugins in dsh Web.',
  UNKNOWN_TEAM_SERVICE:
    'This dsh has a Team service that the bridge does not know, so it will not act. Update the dashboard.',
  UNCONFIRMED:
    'dsh did not confirm the action, so it may or may not have happened. Check the board before you try again.',
  JOURNAL_UNWRITABLE: 'The action was not sent, because it could not be written to the operator journal.',
  TEAM_NOT_FOUND: 'None of the logs that the dashboard reads holds a Team with that id.',
  TEAM_DISABLED: 'Team mode is off for this session, so the board is read-only.',
  TEAM_TASK_STALE_REVISION: 'The task changed after you looked at it, so nothing was reassigned.',
  TEAM_TASK_BLOCKED: 'dsh gives a task an owner only once all of its blockers are completed.',
  TEAM_TASK_INVALID_TRANSITION: 'A completed task cannot be reassigned. It has to be reopened first.',
  TEAM_TASK_NOT_FOUND: 'This Team has no such task.',
  TEAM_TASK_DELETED: 'The task has been deleted.',
  TEAM_MEMBER_NOT_FOUND:
    'dsh does not know that owner as a member who can hold a task. Pick one from the roster.',
} as const;

export type KnownRefusalCode = keyof typeof EXPLANATIONS;

export function refusal(code: KnownRefusalCode): Refusal {
  return { code, message: EXPLANATIONS[code] };
}

/** Our own words for a code that we know, and dsh's for any other. */
export function explainRefusal(code: string, dshMessage: string): Refusal {
  return Object.hasOwn(EXPLANATIONS, code)
    ? refusal(code as KnownRefusalCode)
    : { code, message: `dsh refused: ${dshMessage}` };
}

const LINK_REFUSALS: Record<Exclude<LinkState, 'live'>, KnownRefusalCode> = {
  copy: 'READ_ONLY_COPY',
  'no-bridge': 'BRIDGE_UNAVAILABLE',
  'bridge-incompatible': 'BRIDGE_INCOMPATIBLE',
  'lead-not-loaded': 'LEAD_NOT_LOADED',
  'no-team-service': 'NO_TEAM_SERVICE',
  'unknown-team-service': 'UNKNOWN_TEAM_SERVICE',
};

/** Why no command can reach this Team's service. */
export function linkRefusal({ link }: TeamFacts): Refusal | undefined {
  return link.state === 'live' ? undefined : refusal(LINK_REFUSALS[link.state]);
}

/** Predicts dsh's answer to a reassignment, in dsh's order of checks. A null owner unassigns. */
export function reassignRefusal(team: Team, task: Task, ownerId: string | null): Refusal | undefined {
  const unreachable = linkRefusal(team);
  if (unreachable) return unreachable;
  if (!team.enabled) return refusal('TEAM_DISABLED');
  if (task.status === 'completed') return refusal('TEAM_TASK_INVALID_TRANSITION');
  if (ownerId === null) return undefined;

  const open = task.blockedBy.filter(
    (id) => team.tasks.find((other) => other.id === id)?.status !== 'completed',
  );
  if (open.length > 0) {
    const { code, message } = refusal('TEAM_TASK_BLOCKED');
    return { code, message: `${task.id} waits for ${open.join(', ')}. ${message}` };
  }
  const assignable = team.members.some((member) => member.id === ownerId && member.assignable);
  return assignable ? undefined : refusal('TEAM_MEMBER_NOT_FOUND');
}
