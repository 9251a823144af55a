/** The situations that need a person. These are our own inferences, and each stays quiet where it cannot know. */
import { standingVerdict } from '@/lib/audit/verdicts';
import { t } from '@/lib/i18n/translate';
import {
  failureOf,
  hasStarted,
  isFree,
  isStopped,
  memberName,
  nameOf,
  subtreeOf,
  tasksHeldBy,
} from './members';
import type { AttentionItem, Member, Task, TeamRecord } from './model';
import { MINUTE_MS } from './thresholds';

export type Finding = Omit<AttentionItem, 'key' | 'holdsUp'>;

export interface Situation extends TeamRecord {
  tasks: Task[];
  now: number;
}

export const RULES: ((team: Situation) => Finding[])[] = [
  leadWaiting,
  leadFailed,
  stalledTasks,
  requestedChanges,
  reopenedBlockers,
  overlaps,
  unclaimedTasks,
];

function hasLasted(
  { now, thresholds }: Situation,
  since: number,
  threshold: keyof Situation['thresholds'],
): boolean {
  return now - since >= thresholds[threshold] * MINUTE_MS;
}

function leadWaiting({ members: [lead], link }: Situation): Finding[] {
  // A question that a stopped dsh left open is not waiting for anyone.
  const gone = link.state === 'lead-not-loaded' || link.since !== undefined;
  if (!lead?.waiting || gone || isStopped(lead)) return [];
  const { kind, text, since } = lead.waiting;
  const message = `The Lead ${lead.status === 'running' ? 'is' : 'was last seen'} waiting for ${kind === 'approval' ? 'an approval' : 'an answer'}`;
  return [{ kind: 'lead-waiting', message, evidence: text, since, taskIds: [], fix: { kind: 'answer' } }];
}

/** Where the Lead holds a task, the item about that task says the same. */
function leadFailed({ members: [lead], tasks }: Situation): Finding[] {
  const failure = lead && failureOf(lead);
  if (
    !failure ||
    tasksHeldBy(tasks, lead.id).length > 0 ||
    tasks.every(({ status }) => status === 'completed')
  )
    return [];
  return [
    {
      kind: 'lead-failed',
      message: 'The Lead’s last turn failed, with tasks still open',
      evidence: failure,
      since: lead.lastTurn?.time ?? 0,
      taskIds: [],
      fix: { kind: 'answer' },
    },
  ];
}

function stalledTasks(team: Situation): Finding[] {
  return team.tasks.flatMap((task) => {
    const owner =
      task.status === 'in_progress' ? team.members.find(({ id }) => id === task.ownerId) : undefined;
    return (owner && stallOf(team, task, owner)) ?? [];
  });
}

function stallOf(team: Situation, task: Task, owner: Member): Finding | undefined {
  const name = memberName(owner);
  const stall = { taskIds: [task.id], fix: { kind: 'reassign', taskId: task.id } } satisfies Partial<Finding>;
  const failure = failureOf(owner);
  if (failure !== undefined) {
    const since = Math.max(owner.lastTurn?.time ?? 0, task.since);
    return {
      ...stall,
      kind: 'owner-failed',
      message: `${name} has failed while holding ${task.id}`,
      evidence: failure,
      since,
    };
  }
  // Without its log there is nothing to go by.
  if (owner.lastActivityAt === undefined || (owner.role === 'lead' && owner.waiting)) return undefined;

  // An owner who has started, and whose own subagents are at work, is waiting for them, which is no stall.
  const crew = hasStarted(owner, task) ? subtreeOf(team.members, owner) : [owner];
  const since = crew.reduce((latest, { lastActivityAt = 0 }) => Math.max(latest, lastActivityAt), task.since);
  if (crew.some((member) => member.lastActivityAt !== undefined && !isStopped(member))) {
    if (!hasLasted(team, since, 'quiet')) return undefined;
    const evidence = 'Its turn is open, but nothing has been logged. A long command looks the same.';
    return {
      ...stall,
      kind: 'owner-quiet',
      message: `${name} has gone quiet on ${task.id}`,
      evidence,
      since,
    };
  }
  if (!hasLasted(team, since, 'stopped')) return undefined;
  if (hasStarted(owner, task)) {
    const evidence = owner.lastWords
      ? `Its last words: “${owner.lastWords}”`
      : 'Its turn has ended, and dsh does not release a task by itself.';
    return {
      ...stall,
      kind: 'owner-stopped',
      message: `${name} has stopped while holding ${task.id}`,
      evidence,
      since,
    };
  }
  return {
    ...stall,
    kind: 'never-started',
    message: `${name} was given ${task.id} and has not started`,
    evidence: 'It has taken no step since. dsh does not wake a new owner.',
    since: task.since,
    fix: { kind: 'tell', memberId: owner.id, taskId: task.id },
  };
}

export function requestedChanges({ tasks }: Situation): Finding[] {
  return tasks.flatMap((task) => {
    const verdict = standingVerdict(task);
    if (verdict?.decision !== 'changes-requested') return [];
    return {
      kind: 'changes-requested',
      message: t('{reviewer} asked for changes to {task}', { reviewer: verdict.reviewer, task: task.id }),
      evidence: verdict.note,
      since: verdict.time,
      taskIds: [task.id],
      fix: { kind: 'send-back', taskId: task.id },
    };
  });
}

function reopenedBlockers({ tasks, members }: Situation): Finding[] {
  return tasks.flatMap((blocker) => {
    if (blocker.reopenedAt === undefined || blocker.status === 'completed') return [];
    const built = tasks.filter(
      ({ status, blockedBy }) => status !== 'pending' && blockedBy.includes(blocker.id),
    );
    if (built.length === 0) return [];
    const describe = ({ id, status, ownerId = '' }: Task): string =>
      `${id} is ${status === 'completed' ? 'completed' : `in progress with ${nameOf(members, ownerId)}`}`;
    return {
      kind: 'blocker-reopened',
      message: `${blocker.id} was reopened under ${listOf(built.map(({ id }) => id))}`,
      evidence: `${listOf(built.map(describe))}, on a result that may now change.`,
      since: blocker.reopenedAt,
      taskIds: [blocker.id, ...built.map(({ id }) => id)],
      fix: { kind: blocker.ready ? 'reassign' : 'open', taskId: blocker.id },
    };
  });
}

/** One item for each contested path, however many tasks contest it. */
function overlaps({ tasks, members }: Situation): Finding[] {
  const running = new Map(
    tasks.filter(({ status }) => status === 'in_progress').map((task) => [task.id, task]),
  );
  const rivalsByPath = new Map<string, Set<Task>>();
  for (const task of running.values()) {
    for (const { taskId, paths } of task.overlaps) {
      const [path = ''] = paths.toSorted();
      if (running.get(taskId)?.ownerId !== task.ownerId)
        rivalsByPath.set(path, (rivalsByPath.get(path) ?? new Set<Task>()).add(task));
    }
  }
  return [...rivalsByPath].map(([path, rivals]) => {
    const byAge = [...rivals].sort((a, b) => a.since - b.since);
    const keeper = byAge.find(({ ownerId }) =>
      members.some((member) => member.id === ownerId && !isStopped(member)),
    );
    const moved = byAge.findLast(({ ownerId }) => ownerId !== keeper?.ownerId);
    const owners = new Set(byAge.map(({ ownerId = '' }) => nameOf(members, ownerId)));
    return {
      kind: 'overlap',
      message: `${listOf([...owners])} may write ${path} at once`,
      evidence: `The write scopes of ${listOf(byAge.map(({ id }) => id))} overlap there.`,
      since: byAge[1]?.since ?? 0,
      taskIds: byAge.map(({ id }) => id),
      fix: { kind: 'reassign', taskId: moved?.id ?? '', ownerId: keeper?.ownerId },
    };
  });
}

function unclaimedTasks(team: Situation): Finding[] {
  const { tasks, members } = team;
  const free = members.filter(
    (member) => isFree(member, team) && hasLasted(team, member.lastActivityAt ?? 0, 'stopped'),
  );
  const sinceOf = new Map(tasks.map(({ id, since }) => [id, since]));
  const readySince = (task: Task): number =>
    Math.max(task.since, ...task.blockedBy.map((id) => sinceOf.get(id) ?? 0));
  const waiting = tasks
    .filter((task) => task.ready && hasLasted(team, readySince(task), 'unclaimed'))
    .sort((a, b) => readySince(a) - readySince(b));
  const [oldest] = waiting;
  if (!oldest || free.length === 0) return [];
  const taskIds = waiting.map(({ id }) => id);
  return [
    {
      kind: 'ready-unclaimed',
      message: `${listOf(taskIds)} ${taskIds.length === 1 ? 'is' : 'are'} ready and unclaimed`,
      evidence: `${listOf(free.map(memberName))} ${free.length === 1 ? 'has stopped, and holds' : 'have stopped, and hold'} no task.`,
      since: readySince(oldest),
      taskIds,
      fix: { kind: 'reassign', taskId: oldest.id },
    },
  ];
}

const NAMED_IN_A_LIST = 4;
const conjunction = new Intl.ListFormat('en-GB');

function listOf(items: string[]): string {
  const extra = items.length - NAMED_IN_A_LIST;
  return conjunction.format(extra > 1 ? [...items.slice(0, NAMED_IN_A_LIST), `${extra} more`] : items);
}
