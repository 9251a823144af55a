/** A real dsh and the built dashboard on one throwaway home, connected the way that a user connects them. */
import { randomUUID } from 'node:crypto';
import { mkdtemp, realpath, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect } from '@playwright/test';
import type { Role } from '@/lib/roles';
import type { ContactState } from '@/lib/team/model';
import { recorderSettingsFile } from '@/plugin/recording-folder';
import { runCli, startDashboard, type Dashboard } from '@/rig/dashboard';
import { Dsh } from '@/rig/dsh';
import type { Harness } from '@/rig/profile';
import type { ScriptedAgent } from '@/rig/scripted-agent';
import { apiOf, teamOf, type Api } from './api';
import { writeFiles } from './logs';
import { makeRepository } from './workspaces';

export interface TestTeam {
  id: string;
  title: string;
  cwd: string;
  lead: ScriptedAgent;
  ada: ScriptedAgent;
  bob: ScriptedAgent;
}

interface TeamOptions {
  files?: Record<string, string>;
  preset?: string;
}

export function makeScratchFolder(): Promise<string> {
  return mkdtemp(join(tmpdir(), 'dsh-team-test-')).then((folder) => realpath(folder));
}

export class TestRig {
  private constructor(
    readonly folder: string,
    readonly dsh: Dsh,
    public dashboard: Dashboard,
  ) {}

  static async start(
    harness: Harness,
    {
      connect = true,
      rows = (_folder: string): object[] => [],
      beforeStart = (_dsh: Dsh): Promise<unknown> => Promise.resolve(),
    } = {},
  ): Promise<TestRig> {
    const folder = await makeScratchFolder();
    const dsh = await Dsh.create(join(folder, 'home'), harness);
    // No test measures time, so a busy machine must not make a snapshot late.
    writeFiles(dsh.home, {
      [recorderSettingsFile('')]: JSON.stringify({ version: 1, holdMilliseconds: 20_000 }),
    });
    if (connect) await runCli(dsh.home, ['connect']);
    await beforeStart(dsh);
    const [dashboard] = await Promise.all([
      startDashboard(dsh.home, ['--port', '0']),
      dsh.start(rows(folder)),
    ]);
    return new TestRig(folder, dsh, dashboard);
  }

  get api(): Api {
    return apiOf(this.dashboard);
  }

  linkTo(teamId: string, { role = 'lead', task }: { role?: Role; task?: string } = {}): string {
    const query = new URLSearchParams({ ...(task && { task }), token: this.dashboard.tokens[role] });
    return `${this.dashboard.origin}/teams/${teamId}?${query.toString()}`;
  }

  /** With `files`, its workspace is a git repository of them. */
  async startLead({ files, preset }: TeamOptions = {}): Promise<Pick<TestTeam, 'lead' | 'title' | 'cwd'>> {
    const name = randomUUID().slice(0, 8);
    const title = `Team ${name}`;
    const cwd = join(this.folder, name);
    if (files) makeRepository(cwd, files);
    const lead = await this.dsh.startLead(cwd, title, 'Work as a team.', preset);
    if (this.dsh.harness === 'tree') await lead.service('setEnabled', true);
    return { lead, title, cwd };
  }

  /** A Lead and two teammates, each in a turn. task-2 waits for task-1, and task-3 shares a path with task-1. */
  async startTeam(contact: ContactState = 'live', options?: TeamOptions): Promise<TestTeam> {
    const { lead, title, cwd } = await this.startLead(options);
    await lead.service('createTask', {
      subject: 'Design the schema',
      description: 'Tables.',
      writeScopes: ['src/db'],
    });
    await lead.service('createTask', {
      subject: 'Write the queries',
      description: 'Reads.',
      blockedBy: ['task-1'],
    });
    await lead.service('createTask', {
      subject: 'Seed the data',
      description: 'Rows.',
      writeScopes: ['src/db/seed.js'],
    });
    const ada = await lead.spawn('ada', 'Storage', 'Look after storage.');
    const bob = await lead.spawn('bob', 'Fixtures', 'Look after fixtures.');
    await Promise.all([ada.thinking(), bob.thinking()]);
    await this.expectContact(lead.id, contact);
    return { id: lead.id, title, cwd, lead, ada, bob };
  }

  async expectContact(teamId: string, state: ContactState): Promise<void> {
    await expect(async () => expect((await teamOf(this.api, teamId))?.link.state).toBe(state)).toPass({
      intervals: [50],
    });
  }

  async restartDashboard(args: string[] = []): Promise<void> {
    await this.dashboard.stop();
    this.dashboard = await startDashboard(this.dsh.home, [
      '--port',
      new URL(this.dashboard.origin).port,
      ...args,
    ]);
  }

  async stop(): Promise<void> {
    await Promise.all([this.dashboard.stop(), this.dsh.stop('SIGKILL')]);
    await rm(this.folder, { recursive: true, force: true, maxRetries: 5 });
  }
}
