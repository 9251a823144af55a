/** The stand-in's task rules. They share no code with the dashboard, whose answers are compared with them. */

export interface TaskFields {
  subject?: string;
  description?: string;
  blockedBy?: string[];
  writeScopes?: string[];
}

export interface StoredTask extends Required<TaskFields> {
  id: string;
  revision: number;
  status: string;
  ownerId?: string;
}

export interface TaskRequest extends TaskFields {
  taskId: string;
  expectedRevision: number;
  action: string;
  owner?: string;
}

interface Caller {
  callerId: string;
  isLead: boolean;
  assignableIds: string[];
}

export function fail(code: string): never {
  throw Object.assign(new Error(code), { name: 'TeamError', code });
}

export function viewOf(task: StoredTask, tasks: StoredTask[]): object {
  const covers = (outer: string, inner: string): boolean => `${inner}/`.startsWith(`${outer}/`);
  const overlapping = tasks.filter(
    (other) =>
      task.status !== 'completed' &&
      other.id !== task.id &&
      other.status === 'in_progress' &&
      other.writeScopes.some((theirs) =>
        task.writeScopes.some((ours) => covers(ours, theirs) || covers(theirs, ours)),
      ),
  );
  return {
    ...task,
    ready: task.status === 'pending' && isUnblocked(task, tasks),
    writeScopeWarnings: overlapping.map(({ id }) => `write scopes overlap with ${id}`),
  };
}

export function newTask(fields: TaskFields, tasks: StoredTask[]): StoredTask {
  const id = `task-${tasks.length + 1}`;
  return {
    id,
    revision: 1,
    subject: textOf(fields.subject, 200),
    description: textOf(fields.description, 16_384),
    status: 'pending',
    blockedBy: blockersOf(id, fields.blockedBy ?? [], tasks),
    writeScopes: scopesOf(fields.writeScopes ?? []),
  };
}

export function applyAction(request: TaskRequest, tasks: StoredTask[], caller: Caller): StoredTask {
  const task = tasks.find(({ id }) => id === request.taskId) ?? fail('TEAM_TASK_NOT_FOUND');
  if (task.revision !== request.expectedRevision) fail('TEAM_TASK_STALE_REVISION');
  if (task.status === 'deleted') fail('TEAM_TASK_DELETED');
  return { ...changed(task, request, tasks, caller), revision: task.revision + 1 };
}

function changed(task: StoredTask, request: TaskRequest, tasks: StoredTask[], caller: Caller): StoredTask {
  const { ownerId, ...unowned } = task;
  const released = { ...unowned, status: 'pending' };
  const from = (...statuses: string[]): unknown =>
    statuses.includes(task.status) || fail('TEAM_TASK_INVALID_TRANSITION');

  if (request.action === 'claim') {
    if (ownerId !== undefined && ownerId !== caller.callerId) fail('TEAM_TASK_ALREADY_CLAIMED');
    if (task.status !== 'pending' || !isUnblocked(task, tasks)) fail('TEAM_TASK_BLOCKED');
    return { ...task, status: 'in_progress', ownerId: caller.callerId };
  }
  if (request.action === 'reassign') {
    if (!caller.isLead) fail('TEAM_LEAD_REQUIRED');
    from('pending', 'in_progress');
    if (request.owner === undefined) return released;
    if (!isUnblocked(task, tasks)) fail('TEAM_TASK_BLOCKED');
    if (!caller.assignableIds.includes(request.owner)) fail('TEAM_MEMBER_NOT_FOUND');
    return { ...task, status: 'in_progress', ownerId: request.owner };
  }

  if (!caller.isLead && ownerId !== caller.callerId) fail('TEAM_TASK_UNAUTHORIZED');
  switch (request.action) {
    case 'release':
      from('in_progress');
      return released;
    case 'complete':
      from('in_progress');
      return { ...task, status: 'completed' };
    case 'reopen':
      from('completed');
      return released;
    case 'edit': {
      const {
        subject = task.subject,
        description = task.description,
        writeScopes = task.writeScopes,
      } = request;
      if ((request.subject ?? request.description ?? request.writeScopes) === undefined)
        fail('TEAM_INVALID_ARGUMENT');
      return {
        ...task,
        subject: textOf(subject, 200),
        description: textOf(description, 16_384),
        writeScopes: scopesOf(writeScopes),
      };
    }
    case 'set_dependencies':
      return {
        ...task,
        blockedBy: blockersOf(task.id, request.blockedBy ?? fail('TEAM_INVALID_ARGUMENT'), tasks),
      };
    case 'delete':
      if (tasks.some((other) => other.status !== 'deleted' && other.blockedBy.includes(task.id)))
        fail('TEAM_TASK_HAS_DEPENDENTS');
      return { ...task, status: 'deleted' };
    default:
      return fail('TEAM_INVALID_ARGUMENT');
  }
}

function isUnblocked(task: StoredTask, tasks: StoredTask[]): boolean {
  return tasks.every(({ id, status }) => status === 'completed' || !task.blockedBy.includes(id));
}

function textOf(text = '', limit: number): string {
  const trimmed = text.trim();
  return trimmed !== '' && trimmed.length <= limit ? trimmed : fail('TEAM_INVALID_ARGUMENT');
}

function scopesOf(scopes: string[]): string[] {
  const normal = scopes.map((scope) => scope.replaceAll('\\', '/').replace(/^\.\/|\/+$/g, ''));
  if (normal.some((scope) => /^[a-z]:|(?:^|\/)\.{0,2}(?:\/|$)/i.test(scope)))
    fail('TEAM_INVALID_WRITE_SCOPE');
  return [...new Set(normal)];
}

function blockersOf(taskId: string, blockerIds: string[], tasks: StoredTask[]): string[] {
  if (new Set(blockerIds).size < blockerIds.length) fail('TEAM_INVALID_ARGUMENT');
  for (const id of blockerIds) {
    if (id === taskId) fail('TEAM_TASK_DEPENDENCY_CYCLE');
    const blocker =
      tasks.find((task) => task.id === id && task.status !== 'deleted') ?? fail('TEAM_TASK_NOT_FOUND');
    blockersOf(taskId, blocker.blockedBy, tasks);
  }
  return blockerIds;
}
