/** Plays a story on a real dsh. The agents go by the live board, so a person can step in at any point. */
import { mkdir, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { setTimeout as delay } from 'node:timers/promises';
import type { Dsh } from '@/rig/dsh';
import type { ScriptedAgent } from '@/rig/scripted-agent';
import { run } from '@/scripts/steps.mjs';
import { Player, type Stage } from './player';
import type { Story } from './story';

export interface Performance {
  lead: ScriptedAgent;
  /** Resolves once every task is on the board and every teammate has started. */
  boardFilled: Promise<void>;
  /** Resolves once no agent has anything left to do. */
  atRest: () => Promise<void>;
}

const REST_POLL_MS = 500;

export async function playStory(
  dsh: Dsh,
  story: Story,
  { parentFolder, pauseMs }: { parentFolder: string; pauseMs: number },
): Promise<Performance> {
  const workspace = join(parentFolder, story.folder);
  for (const [path, content] of Object.entries(story.files)) {
    await mkdir(dirname(join(workspace, path)), { recursive: true });
    await writeFile(join(workspace, path), content);
  }
  await startRepository(workspace);
  const lead = await dsh.startLead(workspace, story.title, story.prompt);
  const stage: Stage = { story, workspace, pauseMs, lead, players: [] };
  const enter = (name: string, agent: ScriptedAgent): void => {
    const player = new Player(name, agent, stage);
    stage.players.push(player);
    player.play().catch((error: unknown) => console.error(`The script for ${name} stopped:`, error));
  };

  async function fillBoard(): Promise<void> {
    for (const { subject, description, blockedBy = [], writeScopes } of story.tasks) {
      const blockers = blockedBy.map((number) => `task-${number}`);
      await lead.tool('team_task_create', {
        subject,
        description,
        blocked_by: blockers,
        write_scopes: writeScopes,
      });
    }
    for (const [name, purpose] of Object.entries(story.teammates)) {
      enter(
        name,
        await lead.spawn(
          name,
          purpose,
          `You look after: ${purpose}. Claim those tasks as they become ready.`,
        ),
      );
    }
    enter('lead', lead);
  }

  const boardFilled = fillBoard();
  async function atRest(): Promise<void> {
    await boardFilled;
    // One agent's last word wakes another a moment later, so it takes two quiet looks in a row.
    for (let quietLooks = 0; quietLooks < 2; await delay(REST_POLL_MS)) {
      const running = await dsh.rig.runningAgents();
      quietLooks = stage.players.some(({ agent }) => running.includes(agent.id)) ? 0 : quietLooks + 1;
    }
  }
  return { lead, boardFilled, atRest };
}

async function startRepository(workspace: string): Promise<void> {
  const settings = {
    'user.name': 'Demo agent',
    'user.email': 'agent@example.com',
    'commit.gpgsign': 'false',
  };
  const git = (...args: string[]): Promise<string> => run('git', ['-C', workspace, ...args]);
  await git('init');
  for (const [name, value] of Object.entries(settings)) await git('config', name, value);
  await git('add', '--all');
  await git('commit', '--no-verify', '--message', 'Start the project');
}
