/** Why an action is refused, in plain words. The page asks before the click, and the server after it. */
import { enumerate, joinSentences } from '@/lib/i18n/format';
import { currentLocale } from '@/lib/i18n/locale';
import { say, t, worded, type Worded } from '@/lib/i18n/translate';
import type { Transition } from './actions';
import type { TaskRecord } from '@/lib/session/events';
import { graphOf, openBlockers } from './graph';
import type { Contact, ContactState, Task, Team, TeamFacts, TeamRecord } from './model';

export interface Refusal extends Worded {
  /** dsh's own `TEAM_…` code, or one of ours. */
  code: string;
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
  MASKED_TEXT:
    'The text holds “[masked]” where the task has a secret, and saving it would replace that secret. Start from the true text, which `task.text` gives, and set `asTyped`.',
  TEXT_UNAVAILABLE:
    'The Lead’s log no longer holds this revision, so the text behind its masks cannot be read.',
  ONE_TEAM_ONLY: 'This link opens one Team and nothing else. Ask the Lead for another link.',
  NOT_COMPLETED: 'Only a completed task can be given a verdict, or be sent back.',
  VERDICT_SUPERSEDED: 'That request for changes is no longer open, so nothing was done.',
  REQUESTS_CHANGED: 'The task’s open requests are no longer those that you were shown, so nothing was sent.',
  REVIEW_NOT_FOUND: 'This Team has no such verdict or waiver, or it has already been ended.',
  NOT_YOUR_REVIEW: 'Only the reviewer who gave it can withdraw it. The Lead can dismiss it.',
  FINDING_NOT_FOUND: 'That finding has gone or has changed since you looked at it, so nothing was stored.',
  NOT_A_CHECK: 'That call is no check of this Team’s, and no other output is shown.',
  REOPENED_ONLY:
    'The task was reopened, but dsh refused to give it to its last owner, so the note was not sent. Assign it from the board.',
  DIFFS_OFF: 'Diffs are switched off. Start the dashboard without `--no-diffs` to see them.',
  WRITE_NOT_FOUND: 'The Team’s logs hold no such write.',
  CHANGE_NOT_FOUND: 'That change has been overtaken by a later one. Reload the page.',
  NOT_A_NEIGHBOUR: 'That is not another session in this Team’s workspace.',
  SESSION_NOT_LOADED: 'dsh has not loaded that session, and a note would load it unasked. Load it first.',
  RESUME_UNAVAILABLE: 'This session cannot be loaded from here, because this dsh has no Web profile.',
  TEAM_ARCHIVED:
    'This session is archived in dsh, where its agents cannot run and a message would be lost. Unarchive it in dsh Web to act on it.',
  REQUEST_GONE: 'That request is no longer open. It was answered elsewhere, or its turn has ended.',
  ANSWER_DOES_NOT_FIT:
    'That is not an answer to this request. An approval takes `approve`, and each question takes one of its own options or some text.',
  ADD_UNAVAILABLE:
    'This dsh keeps no roster that a person can add to. Ask the Lead agent to start a teammate.',
  STOP_UNAVAILABLE: 'This dsh gives no way to end the Lead’s turn from here. Stop it in dsh Web.',
  NAME_TAKEN: 'This Team has already used that name, and dsh never gives a name twice. Choose another.',
  MODEL_UNKNOWN: 'dsh does not offer that model. Choose one from its list.',
  UNSUPPORTED_REASONING_EFFORT: 'That model does not have that reasoning effort. Choose one from its list.',
  ORDER_NEEDS_PENDING: 'Only a task that has no owner and is not completed can wait for one.',
  'session/writer-held':
    'Another dsh process has this session open. Use that one, and connect the bridge to it.',
  TEAM_INVALID_WRITE_SCOPE:
    'A write scope is a path inside the workspace, such as src/api. It cannot be absolute, or hold an empty, “.” or “..” part.',
  TEAM_NOT_FOUND: 'None of the logs that the dashboard reads holds a Team with that id.',
  TEAM_DISABLED: 'Team mode is off for this session, so the board is read-only.',
  TEAM_TASK_STALE_REVISION: 'The task changed after you looked at it, so nothing was done.',
  TEAM_TASK_BLOCKED: 'dsh gives a task an owner only once all of its blockers are completed.',
  TEAM_TASK_INVALID_TRANSITION: 'The task’s status does not allow that.',
  TEAM_TASK_NOT_FOUND: 'This Team has no such task, or no such blocker.',
  TEAM_TASK_DEPENDENCY_CYCLE: 'That would make a cycle of tasks that wait for each other.',
  TEAM_TASK_DELETED: 'The task has been deleted.',
  TEAM_MEMBER_NOT_FOUND:
    'dsh does not know that owner as a member who can hold a task. Pick one from the roster.',
} as const;

export type KnownRefusalCode = keyof typeof EXPLANATIONS;

export function refusal(code: KnownRefusalCode): Refusal {
  return { code, message: t(EXPLANATIONS[code]) };
}

const DSH_REFUSED = 'dsh refused: ';

/** Our own words for a code that we know, and dsh's for any other. */
export function explainRefusal(code: string, dshMessage: string): Refusal {
  return Object.hasOwn(EXPLANATIONS, code)
    ? refusal(code as KnownRefusalCode)
    : { code, message: DSH_REFUSED + dshMessage };
}

/** One that came from the server, which words it in English. Only one with details of its own has a phrase. */
export function sayRefusal(refused: Refusal): string {
  const { code, message } = refused;
  if (refused.phrase || currentLocale() === 'en') return say(refused);
  if (message.startsWith(DSH_REFUSED))
    return t('dsh refused: {why}', { why: message.slice(DSH_REFUSED.length) });
  return Object.hasOwn(EXPLANATIONS, code) ? refusal(code as KnownRefusalCode).message : message;
}

const CONTACT_REFUSALS: Record<Exclude<ContactState, 'live'>, KnownRefusalCode> = {
  copy: 'READ_ONLY_COPY',
  'no-bridge': 'BRIDGE_UNAVAILABLE',
  'bridge-incompatible': 'BRIDGE_INCOMPATIBLE',
  'lead-not-loaded': 'LEAD_NOT_LOADED',
  'no-team-service': 'NO_TEAM_SERVICE',
  'unknown-team-service': 'UNKNOWN_TEAM_SERVICE',
};

/** Why no command can reach this Team's service. */
export function contactRefusal(contact: Contact): Refusal | undefined {
  return contact.state === 'live' ? undefined : refusal(CONTACT_REFUSALS[contact.state]);
}

/** Why nothing can be done to this Team or its members. */
export function teamRefusal({
  link: contact,
  archived,
}: Pick<TeamFacts, 'link' | 'archived'>): Refusal | undefined {
  return archived ? refusal('TEAM_ARCHIVED') : contactRefusal(contact);
}

/** Why no task of this Team can be changed. */
export function boardRefusal(team: Pick<TeamFacts, 'link' | 'archived' | 'enabled'>): Refusal | undefined {
  return teamRefusal(team) ?? (team.enabled ? undefined : refusal('TEAM_DISABLED'));
}

/** Predicts dsh's answer to a reassignment, in dsh's order of checks. A null owner unassigns. */
export function reassignRefusal(team: Team, task: Task, ownerId: string | null): Refusal | undefined {
  if (task.status === 'completed') {
    return {
      code: 'TEAM_TASK_INVALID_TRANSITION',
      message: t('A completed task cannot be reassigned. It has to be reopened first.'),
    };
  }
  if (ownerId === null) return undefined;
  const open = openBlockers(team.tasks, task);
  if (open.length > 0) {
    const { code, message } = refusal('TEAM_TASK_BLOCKED');
    return {
      code,
      message: joinSentences(
        t('{task} waits for {blockers}.', { task: task.id, blockers: enumerate(open) }),
        message,
      ),
    };
  }
  const assignable = team.members.some((member) => member.id === ownerId && member.assignable);
  return assignable ? undefined : refusal('TEAM_MEMBER_NOT_FOUND');
}

/** Whether a completed task could go back to its last owner once it is reopened. */
export function sendBackRefusal(team: Team, task: Task): Refusal | undefined {
  return reassignRefusal(team, { ...task, status: 'pending' }, task.ownerId ?? '');
}

export function allowsTransition({ status }: Task, transition: Transition): boolean {
  return transition === 'delete' || status === (transition === 'reopen' ? 'completed' : 'in_progress');
}

export function transitionRefusal({ tasks }: Team, task: Task, transition: Transition): Refusal | undefined {
  if (!allowsTransition(task, transition))
    return { code: 'TEAM_TASK_INVALID_TRANSITION', ...whyNot(task, transition) };
  const dependents = tasks.filter(({ blockedBy }) => blockedBy.includes(task.id)).map(({ id }) => id);
  if (transition !== 'delete' || dependents.length === 0) return undefined;
  return {
    code: 'TEAM_TASK_HAS_DEPENDENTS',
    message: t('{task} blocks {tasks}. Take it out of their blockers first.', {
      task: task.id,
      tasks: enumerate(dependents),
    }),
  };
}

function whyNot({ id: task, status, reopenedAt }: Task, transition: Transition): Worded {
  if (status === 'completed') return worded('{task} is already completed.', { task });
  if (transition === 'reopen')
    return worded(reopenedAt === undefined ? '{task} is not completed.' : '{task} is already reopened.', {
      task,
    });
  return worded(
    transition === 'release'
      ? '{task} already has no owner.'
      : '{task} has no owner, so it cannot be completed.',
    { task },
  );
}

/** Why a task cannot be promised to this member for when it is ready. */
export function orderRefusal(
  { members }: TeamRecord,
  task: TaskRecord,
  ownerId: string,
): Refusal | undefined {
  if (task.status !== 'pending') return refusal('ORDER_NEEDS_PENDING');
  return members.some(({ id, assignable }) => id === ownerId && assignable)
    ? undefined
    : refusal('TEAM_MEMBER_NOT_FOUND');
}

export function cycleRefusal(
  tasks: readonly TaskRecord[],
  taskId: string,
  blockedBy: string[],
): Refusal | undefined {
  const graph = graphOf(tasks);
  const chain = blockedBy.map((blockerId) => graph.chain(blockerId, taskId)).find(Boolean);
  if (!chain) return undefined;
  const waits = chain.reduceRight((rest, task) => t('{task}, which waits for {rest}', { task, rest }));
  return {
    code: 'TEAM_TASK_DEPENDENCY_CYCLE',
    message: t('That would be a cycle: {task} would wait for {chain}.', { task: taskId, chain: waits }),
  };
}
