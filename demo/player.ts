/** One member's behaviour in a story. Like a real agent, it acts only in a turn, and only on what it was told. */
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as delay } from 'node:timers/promises';
import { FROM_A_PERSON } from '@/lib/session/inbox';
import type { DshTask, ScriptedAgent } from '@/rig/scripted-agent';
import type { Story, StoryTask, WorkStep } from './story';

export interface Stage {
  story: Story;
  workspace: string;
  /** How long the model seems to think before each step of work. */
  pauseMs: number;
  lead: ScriptedAgent;
  players: Player[];
}

export class Player {
  private resting = false;
  private nudged = false;

  constructor(
    readonly name: string,
    readonly agent: ScriptedAgent,
    private readonly stage: Stage,
  ) {}

  async play(): Promise<never> {
    const handed = new Set<string>();
    for (;;) {
      await this.agent.thinking();
      this.resting = this.nudged = false;
      // An assignment, a reply and a review all come from a person, and each gets it going on what it holds.
      const wasPrompted = this.agent.heard.splice(0).some((text) => text.includes(FROM_A_PERSON));
      const board = await this.stage.lead.listTasks();
      for (const task of wasPrompted ? board : []) if (this.holds(task)) handed.add(task.id);
      const given = board.find((task) => handed.has(task.id) && this.holds(task));
      const planned = this.nextPlanned(board);
      if (given) {
        handed.delete(given.id);
        await this.work(given.id, { mayStall: false });
      } else if (planned) {
        const { isError } = await this.agent.tryUpdateTask(planned.id, 'claim');
        if (!isError) await this.work(planned.id, { mayStall: true });
      } else if (this.name === 'lead') {
        await this.wakeTeammates(board);
        await this.rest('I will wait for the team.');
      } else {
        await this.rest('Nothing of mine is ready.');
      }
    }
  }

  private async work(taskId: string, { mayStall }: { mayStall: boolean }): Promise<void> {
    const script = this.scriptOf(taskId);
    for (const step of script?.work ?? []) {
      if (!(await this.pauseAndStillHolds(taskId))) return;
      await this.take(step);
      if (mayStall && script?.stallsWith) return this.rest(script.stallsWith);
    }
    if (!(await this.pauseAndStillHolds(taskId))) return;
    if (script) await this.take(commitOf(script));
    await this.agent.tryUpdateTask(taskId, 'complete');
    if (this.name === 'lead') return;
    await this.agent.tryTool('send_message', {
      target: 'lead',
      message: `${taskId} is done: ${script?.subject}.`,
    });
  }

  private async take(step: WorkStep): Promise<unknown> {
    const { agent } = this;
    if ('run' in step) return agent.tryTool('bash', { command: step.run, description: step.why });
    const path = 'write' in step ? step.write : step.edit;
    // dsh lets an agent change only a file that it has read.
    if (existsSync(join(this.stage.workspace, path))) await agent.tryTool('read', { file_path: path });
    return 'write' in step
      ? agent.tryTool('write', { file_path: path, content: step.content })
      : agent.tryTool('edit', { file_path: path, old_string: step.from, new_string: step.to });
  }

  private async wakeTeammates(board: DshTask[]): Promise<void> {
    for (const player of this.stage.players) {
      const task = player.resting && !player.nudged ? player.nextPlanned(board) : undefined;
      if (!task) continue;
      player.nudged = true;
      await this.agent.tryTool('send_message', {
        target: player.name,
        message: `${task.id} is ready for you.`,
      });
    }
  }

  private async pauseAndStillHolds(taskId: string): Promise<boolean> {
    // Each name gives a slightly different pace, so that the members do not move in step.
    await delay(this.stage.pauseMs * (0.7 + (this.name.length % 4) * 0.15));
    await this.agent.thinking();
    return (await this.stage.lead.listTasks()).some((task) => task.id === taskId && this.holds(task));
  }

  private rest(lastWords: string): Promise<void> {
    this.resting = true;
    return this.agent.endTurn(lastWords);
  }

  private nextPlanned(board: DshTask[]): DshTask | undefined {
    return board.find((task) => task.ready && this.scriptOf(task.id)?.plannedFor === this.name);
  }

  private holds(task: DshTask): boolean {
    return task.status === 'in_progress' && task.ownerName === this.name;
  }

  private scriptOf(taskId: string): StoryTask | undefined {
    return this.stage.story.tasks[Number(taskId.replace('task-', '')) - 1];
  }
}

function commitOf({ subject, writeScopes }: StoryTask): WorkStep {
  const paths = writeScopes.join(' ');
  return { run: `git add ${paths} && git commit -q -m '${subject}' ${paths}`, why: 'Commit the work' };
}
