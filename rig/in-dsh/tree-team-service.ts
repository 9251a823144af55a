/**
 * A stand-in for the Team service of dsh 0.2.2 and later, which cannot be installed. It follows that service's
 * documented rules and log events. The subagent tree, the messages and the log writer under it are the real 0.2.1.
 */
import {
  applyAction,
  fail,
  newTask,
  viewOf,
  type StoredTask,
  type TaskFields,
  type TaskRequest,
} from './tree-task-rules';

interface Agent {
  id: string;
  session: { header: { origin?: string; parentSession?: string }; append(type: string, data: object): void };
}

interface Subagents {
  rootOf?: (agent: Agent) => Agent;
  listDescendants(rootId: string): Promise<{ id: string; kind: string; mode?: string }[]>;
}

interface Context {
  agents: { get(id: string): Agent | undefined };
  sessions: { flush(session: Agent['session']): Promise<unknown> };
  subagents: Subagents;
  provide(name: string, service: object): void;
}

interface Board {
  enabled: boolean;
  tasks: StoredTask[];
  queue: Promise<unknown>;
}

export const name = 'tree-team-stand-in';
export const inject = ['agents', 'sessions', 'subagents'];

/** With `unknownKind`, the service has none of the features by which the bridge tells a generation. */
export function apply(ctx: Context, { unknownKind }: { unknownKind: boolean }): void {
  const boards = new Map<string, Board>();

  function rootOf(agent: Agent | undefined): Agent {
    if (!agent || ctx.agents.get(agent.id) !== agent) return fail('UNAUTHORIZED');
    const { origin, parentSession = '' } = agent.session.header;
    return origin === 'subagent' ? rootOf(ctx.agents.get(parentSession)) : agent;
  }

  function boardOf(caller: Agent): Board {
    const { id } = rootOf(caller);
    const board = boards.get(id) ?? { enabled: false, tasks: [], queue: Promise.resolve() };
    boards.set(id, board);
    return board;
  }

  function tasksOf(caller: Agent): StoredTask[] {
    const { enabled, tasks } = boardOf(caller);
    return enabled ? tasks : fail('TEAM_DISABLED');
  }

  /** Changes take turns, and each is on disk before it returns. */
  function commit(
    caller: Agent,
    change: (tasks: StoredTask[]) => StoredTask | Promise<StoredTask>,
  ): Promise<object> {
    const board = boardOf(caller);
    const committed = board.queue.then(async () => {
      const tasks = tasksOf(caller);
      const task = await change(tasks);
      const { id: teamId, session } = rootOf(caller);
      session.append('team/task', { version: 2, teamId, task });
      const index = tasks.findIndex(({ id }) => id === task.id);
      tasks[index < 0 ? tasks.length : index] = task;
      await ctx.sessions.flush(session);
      return viewOf(task, tasks);
    });
    board.queue = committed.catch(() => undefined);
    return committed;
  }

  if (!unknownKind) Object.assign(Object.getPrototypeOf(ctx.subagents) as Subagents, { rootOf });
  ctx.provide('agentTeams', {
    isEnabled: (caller: Agent) => boardOf(caller).enabled,
    async setEnabled(caller: Agent, enabled: boolean) {
      if (rootOf(caller) !== caller) fail('TEAM_LEAD_REQUIRED');
      const board = boardOf(caller);
      if (board.enabled !== enabled) caller.session.append('team/mode', { enabled });
      board.enabled = enabled;
      await ctx.sessions.flush(caller.session);
    },
    listTasks(caller: Agent) {
      const tasks = tasksOf(caller);
      return tasks.filter(({ status }) => status !== 'deleted').map((task) => viewOf(task, tasks));
    },
    createTask: (caller: Agent, fields: TaskFields) => commit(caller, (tasks) => newTask(fields, tasks)),
    updateTask: (caller: Agent, request: TaskRequest) =>
      commit(caller, async (tasks) => {
        const root = rootOf(caller);
        const descendants = request.owner === undefined ? [] : await ctx.subagents.listDescendants(root.id);
        const continuable = descendants.filter(
          ({ kind, mode }) => kind === 'child' && mode === 'continuable',
        );
        const assignableIds = [root.id, ...continuable.map(({ id }) => id)];
        return applyAction(request, tasks, { callerId: caller.id, isLead: root === caller, assignableIds });
      }),
  });
}
