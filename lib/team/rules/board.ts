/** What is wrong between tasks, and work that nobody has. */
import { t } from '@/lib/i18n/translate';
import { graphOf } from '@/lib/team/graph';
import { failureOf, isAble, isFree, isStopped, memberName, nameOf } from '@/lib/team/members';
import type { Fix, Task } from '@/lib/team/model';
import { hasLasted, type Finding, type Situation } from './rule';

export const BOARD_RULES = [reopenedBlockers, crossedScopes, overlaps];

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
      const canInterrupt = owner.status === 'running';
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
          fix: canInterrupt ? { kind: 'interrupt', memberId: ownerId } : { kind: 'open', taskId: id },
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
      members.some((member) => member.id === ownerId && !isStopped(member) && isAble(member)),
    );
    const moved = byAge.findLast(({ ownerId }) => ownerId !== keeper?.ownerId);
    const owners = new Set(byAge.map(({ ownerId = '' }) => nameOf(members, ownerId)));
    return {
      kind: 'overlap',
      message: t('{names} may write {path} at once', { names: [...owners], path }),
      evidence: t('The write scopes of {tasks} overlap there.', { tasks: byAge.map(({ id }) => id) }),
      since: byAge[1]?.since ?? 0,
      taskIds: byAge.map(({ id }) => id),
      // Any other owner would leave the overlap standing.
      fix: keeper
        ? { kind: 'reassign', taskId: moved?.id ?? '', ownerId: keeper.ownerId }
        : { kind: 'open', taskId: moved?.id ?? '' },
    };
  });
}

export function unclaimedTasks(team: Situation): Finding[] {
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

/** Nothing in dsh starts a turn by itself, so once every agent has stopped, open work stays as it is. */
export function stuckTeam(team: Situation): Finding[] {
  const { tasks, members } = team;
  const open = tasks.filter(({ status }) => status !== 'completed');
  const [lead] = members;
  const mayMove = members.some((member) => member.role !== 'subagent' && !isStopped(member));
  const isAnyRunning = members.some(({ status }) => status === 'running');
  // An order that has failed has an item of its own.
  const hasOwner = open.some(
    ({ status, ready, order }) =>
      status === 'in_progress' || (ready && order && (order.trouble ?? team.link.state === 'live')),
  );
  if (!lead || open.length === 0 || mayMove || isAnyRunning || hasOwner) return [];
  // A free teammate can be given the work, which has an item of its own.
  if (open.some(({ ready }) => ready) && members.some((member) => isFree(member, team))) return [];
  if (!hasLasted(team, Math.max(...members.map(({ lastActivityAt = 0 }) => lastActivityAt)), 'stopped'))
    return [];
  // Loading the Lead or editing a task adds to its log, and must not make this a new item.
  const since = Math.max(team.createdAt, ...members.map(({ lastActedAt = 0 }) => lastActedAt));

  const failed = members.filter((member) => member.role === 'teammate' && failureOf(member) !== undefined);
  const [first] = failed;
  const toLead: Fix = { kind: 'message', memberId: lead.id };
  const fixes: Pick<Finding, 'fix' | 'otherFix'> = team.link.canAddMember
    ? { fix: { kind: 'add-member' }, otherFix: toLead }
    : { fix: toLead };
  return [
    {
      kind: 'team-stuck',
      message: t('{count, plural, one {# task is} other {# tasks are}} open, and nobody is working', {
        count: open.length,
      }),
      evidence: first
        ? t('The Lead’s turn has ended, and {names} failed: {failure}', {
            names: failed.map(memberName),
            failure: failureOf(first) ?? '',
          })
        : t('The Lead’s turn has ended, and no teammate can take the work.'),
      since,
      taskIds: open.map(({ id }) => id),
      ...fixes,
    },
  ];
}
