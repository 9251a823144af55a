/** One dsh agent, driven step by step. Between steps it is running, as if its model were thinking. */
import { EventEmitter, once } from 'node:events';
import type { Task } from '@/lib/team/model';
import type { Dsh } from './dsh';
import type { ModelReply, ModelRequest, ToolResult } from './rig-protocol';

/** A task as dsh's own service reports it. */
export type DshTask = Omit<Task, 'overlaps' | 'since' | 'reopenedAt'>;

export class ScriptedAgent {
  /** Everything that it has been told, by a person or by another agent. */
  readonly heard: string[] = [];
  private waiting?: { request: ModelRequest; reply: (reply: ModelReply) => void };
  private readonly events = new EventEmitter();

  constructor(
    readonly id: string,
    private readonly dsh: Dsh,
  ) {}

  /** dsh asks the model for this agent's next step. */
  receive(request: ModelRequest): Promise<ModelReply> {
    this.heard.push(...request.heard);
    return new Promise((reply) => {
      this.waiting = { request, reply };
      this.events.emit('request');
    });
  }

  abort(requestId = this.waiting?.request.id): void {
    if (this.waiting?.request.id === requestId) this.waiting = undefined;
  }

  /** Resolves once the agent is in a turn and waits for its model. */
  async thinking(): Promise<ModelRequest> {
    while (!this.waiting) await once(this.events, 'request');
    return this.waiting.request;
  }

  /** Has the model call one of dsh's tools, and returns what the tool said. */
  async tryTool(tool: string, args: object): Promise<ToolResult> {
    await this.reply({ tool, args });
    return (await this.thinking()).toolResult ?? { text: 'The turn was interrupted.', isError: true };
  }

  async tool(tool: string, args: object): Promise<string> {
    const { text, isError } = await this.tryTool(tool, args);
    if (isError) throw new Error(`${tool} failed: ${text}`);
    return text;
  }

  endTurn(text: string, reasoning?: string): Promise<void> {
    return this.reply({ text, reasoning });
  }

  /** Answers with an error from the model's provider. That ends the turn, unless dsh retries such a `code`. */
  failTurn(error: string, code?: string): Promise<void> {
    return this.reply({ error, code });
  }

  /** Ends the turn with a reply that hits the output limit. */
  runOn(text: string): Promise<void> {
    return this.reply({ text, isCutOff: true });
  }

  /** Starts a teammate with whichever tool this generation of dsh has for it. */
  async spawn(name: string, description: string, prompt: string): Promise<ScriptedAgent> {
    if (this.dsh.harness === 'tree' || this.dsh.harness === 'unknown') {
      const started = await this.tool('subagent', { description, prompt });
      return this.dsh.agent(started.replace('started subagent ', ''));
    }
    await this.tool('spawn_teammate', { name, description, prompt });
    const member = (await this.listMembers()).find((candidate) => candidate.name === name);
    if (!member) throw new Error(`dsh does not list ${name}`);
    return this.dsh.agent(member.id);
  }

  /** Takes an action on a task through the agent's own tool, at the task's current revision. */
  async tryUpdateTask(taskId: string, action: string): Promise<ToolResult> {
    await this.thinking();
    const task = (await this.listTasks()).find(({ id }) => id === taskId);
    return this.tryTool('team_task_update', { task_id: taskId, expected_revision: task?.revision, action });
  }

  listTasks(): Promise<DshTask[]> {
    return this.service('listTasks');
  }

  listMembers(): Promise<{ id: string; name: string; role: string }[]> {
    return this.service('listMembers');
  }

  /** Calls dsh's Team service directly as this agent, which must be loaded. */
  async service<T>(method: string, ...args: unknown[]): Promise<T> {
    const answer = await this.dsh.rig.callTeamService(this.id, method, args);
    if ('error' in answer) throw Object.assign(new Error(answer.error.message), { code: answer.error.code });
    return answer.value as T;
  }

  private async reply(reply: ModelReply): Promise<void> {
    await this.thinking();
    const { waiting } = this;
    this.waiting = undefined;
    waiting?.reply(reply);
  }
}
