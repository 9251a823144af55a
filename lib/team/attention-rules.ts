/** The situations that need a person. These are our own inferences, and each stays quiet where it cannot know. */
import { t } from '@/lib/i18n/translate';
import { graphOf } from './graph';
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
  reopenedBlockers,
  crossedScopes,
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

const WAITING_WORDS = {
  approval: {
    now: 'The Lead is waiting for an approval',
    lastSeen: 'The Lead was last seen waiting for an approval',
  },
  question: {
    now: 'The Lead is waiting for an answer',
    lastSeen: 'The Lead was last seen waiting for an answer',
  },
} as const;

function leadWaiting({ members: [lead], link }: Situation): Finding[] {
  // A question that a stopped dsh left open is not waiting for anyone.
  const gone = link.state === 'lead-not-loaded' || link.since !== undefined;
  if (!lead?.waiting || gone || isStopped(lead)) return [];
  const { kind, text, since } = lead.waiting;
  const message = t(WAITING_WORDS[kind][lead.status === 'running' ? 'now' : 'lastSeen']);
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
      message: t('The Lead’s last turn failed, with tasks still open'),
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
      message: t('{name} has failed while holding {task}', { name, task: task.id }),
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
    const evidence = t('Its turn is open, but nothing has been logged. A long command looks the same.');
    return {
      ...stall,
      kind: 'owner-quiet',
      message: t('{name} has gone quiet on {task}', { name, task: task.id }),
      evidence,
      since,
    };
  }
  if (!hasLasted(team, since, 'stopped')) return undefined;
  if (hasStarted(owner, task)) {
    const evidence = owner.lastWords
      ? t('Its last words: “{words}”', { words: owner.lastWords })
      : owner.lastTurn?.outcome === 'aborted'
        ? t('Its turn was interrupted, and dsh does not release a task by itself.')
        : t('Its turn has ended, and dsh does not release a task by itself.');
    return {
      ...stall,
      kind: 'owner-stopped',
      message: t('{name} has stopped while holding {task}', { name, task: task.id }),
      evidence,
      since,
    };
  }
  return {
    ...stall,
    kind: 'never-started',
    message: t('{name} was given {task} and has not started', { name, task: task.id }),
    evidence: t('It has taken no step since. dsh does not wake a new owner.'),
    since: task.since,
    fix: { kind: 'tell', memberId: owner.id, taskId: task.id },
  };
}

function reopenedBlockers({ tasks, members }: Situation): Finding[] {
  return tasks.flatMap((blocker) => {
    if (blocker.reopenedAt === undefined || blocker.status === 'completed') return [];
    const built = graphOf(tasks).builtOn(blocker.id);
    if (built.length === 0) return [];
    const describe = ({ id, status, ownerId = '' }: Task): string =>
      status === 'completed'
        ? t('{task} is completed', { task: id })
        : t('{task} is in progress with {name}', { task: id, name: nameOf(members, ownerId) });
    return {
      kind: 'blocker-reopened',
      message: t('{blocker} was reopened under {tasks}', {
        blocker: blocker.id,
        tasks: built.map(({ id }) => id),
      }),
      evidence: t('{states}, on a result that may now change.', { states: built.map(describe) }),
      since: blocker.reopenedAt,
      taskIds: [blocker.id, ...built.map(({ id }) => id)],
      fix: { kind: blocker.ready ? 'reassign' : 'open', taskId: blocker.id },
    };
  });
}

/** What has really been changed. A footprint lags the board a little, so both tasks are looked at again. */
function crossedScopes({ tasks, members }: Situation): Finding[] {
  const running = tasks.filter(({ status }) => status === 'in_progress');
  return running.flatMap(({ id, ownerId = '', changed }) =>
    (changed?.crossings ?? []).flatMap(({ taskId, path, files, since }): Finding[] => {
      const other = running.find((task) => task.id === taskId && task.ownerId !== ownerId);
      const owner = members.find((member) => member.id === ownerId);
      if (!other || !owner) return [];
      const values = {
        name: memberName(owner),
        task: id,
        other: taskId,
        owner: nameOf(members, other.ownerId ?? ''),
      };
      const canInterrupt = owner.status === 'running' && owner.role !== 'lead';
      return [
        {
          kind: 'scope-crossed',
          message: t('{name} has changed files in the scopes of {other}', values),
          evidence: t(
            '{count, plural, one {{path} was} other {{path} and {more} more were}} changed under {task}, while {owner} holds {other}.',
            { ...values, path, count: files, more: files - 1 },
          ),
          since,
          taskIds: [id, taskId],
          fix: canInterrupt
            ? { kind: 'interrupt', taskId: id, memberId: ownerId }
            : { kind: 'open', taskId: id },
        },
      ];
    }),
  );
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
      message: t('{names} may write {path} at once', { names: [...owners], path }),
      evidence: t('The write scopes of {tasks} overlap there.', { tasks: byAge.map(({ id }) => id) }),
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
      message: t('{count, plural, one {{tasks} is} other {{tasks} are}} ready and unclaimed', {
        tasks: taskIds,
        count: taskIds.length,
      }),
      evidence: t(
        '{count, plural, one {{names} has stopped, and holds} other {{names} have stopped, and hold}} no task.',
        { names: free.map(memberName), count: free.length },
      ),
      since: readySince(oldest),
      taskIds,
      fix: { kind: 'reassign', taskId: oldest.id },
    },
  ];
}
