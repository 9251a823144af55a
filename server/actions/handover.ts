/** Moves tasks to one owner. dsh neither wakes a task's new owner nor stops its old one, so these steps do. */
import { groupBy } from 'remeda';
import { FROM_A_PERSON } from '@/lib/session/inbox';
import {
  assignmentNotice,
  type Action,
  type Failure,
  type FollowUp,
  type HandOverRequest,
  type ReassignRequest,
} from '@/lib/team/actions';
import { failureOf, nameOf } from '@/lib/team/members';
import type { Task, TeamRecord } from '@/lib/team/model';
import { changeTask, revisionOf, type TaskResult } from './change-task';
import type { Turn } from './turn';

export interface HandOver {
  /** In the order asked. Each task stands or falls by itself. */
  results: ({ taskId: string } & ({ status: 'applied'; task: Task } | Failure))[];
  followUps: FollowUp[];
}

interface Move {
  taskId: string;
  /** The owner that it was taken from. */
  leaverId?: string;
}

export async function handOver(turn: Turn, request: HandOverRequest): Promise<HandOver> {
  const { tasks, ownerId, reason } = request;
  const results: HandOver['results'] = [];
  const moves: Move[] = [];
  for (const { taskId, expectedRevision } of tasks) {
    const result = await changeTask(turn, { kind: 'reassign', taskId, expectedRevision, ownerId, reason });
    results.push(
      'failure' in result ? { taskId, ...result.failure } : { taskId, status: 'applied', ...result },
    );
    const before = revisionOf(turn.team(), taskId, expectedRevision)?.ownerId;
    if ('task' in result) moves.push({ taskId, leaverId: before === ownerId ? undefined : before });
  }
  const followUps: FollowUp[] = [];
  for (const step of moves.length > 0 ? stepsAfter(turn.team().record, request, moves) : [])
    followUps.push({ kind: step.kind, memberId: step.memberId, outcome: await turn.perform(step) });
  return { results, followUps };
}

export async function reassign(
  turn: Turn,
  { taskId, expectedRevision, ...request }: ReassignRequest,
): Promise<TaskResult<Task & { followUps: FollowUp[] }>> {
  const { results, followUps } = await handOver(turn, { ...request, tasks: [{ taskId, expectedRevision }] });
  const [result = { status: 'unconfirmed' } as const] = results;
  return result.status === 'applied' ? { task: { ...result.task, followUps } } : { failure: result };
}

/** Each party gets one message, however many tasks have moved. */
function stepsAfter(
  team: TeamRecord,
  { ownerId, notify, notifyLead, interrupt, reason }: HandOverRequest,
  moves: Move[],
): Extract<Action, { kind: 'interrupt' | 'message' }>[] {
  const idsOf = (some: Move[]): string[] => some.map(({ taskId }) => taskId);
  const fate = ownerId ? `reassigned to ${nameOf(team.members, ownerId)}` : 'unassigned';
  const news = (some: Move[]): string =>
    `${idsOf(some).join(', ')} ${some.length > 1 ? 'have' : 'has'} been ${fate}.`;
  const byLeaver = groupBy(moves, ({ leaverId }) => leaverId);
  // A message would wake a failed member only to have it fail again, and one that has left cannot get it.
  const leavers = team.members.filter(
    (member) => Object.hasOwn(byLeaver, member.id) && member.assignable && failureOf(member) === undefined,
  );

  const told = new Map<string, { about: Move[]; words: string }>();
  if (notify && ownerId) told.set(ownerId, { about: moves, words: assignmentNotice(idsOf(moves)) });
  for (const { id } of notify ? leavers : []) {
    const about = byLeaver[id] ?? moves;
    told.set(id, { about, words: `${news(about)} Stop working on ${about.length > 1 ? 'them' : 'it'}.` });
  }
  if (notifyLead && !told.has(team.id)) told.set(team.id, { about: moves, words: news(moves) });

  return [
    ...(interrupt ? leavers : []).map(({ id: memberId }) => {
      return { kind: 'interrupt', taskId: byLeaver[memberId]?.[0].taskId, memberId } as const;
    }),
    // Tasks are named by id alone: their text may hold a mask, which must never be written back into dsh.
    ...[...told].map(([memberId, { about, words }]) => {
      const text = `${FROM_A_PERSON}\n${words}${reason ? ` Reason: ${reason}` : ''}`;
      return { kind: 'message', taskId: about[0]?.taskId, memberId, text } as const;
    }),
  ];
}
