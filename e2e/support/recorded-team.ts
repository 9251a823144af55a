/** The real recorder and real commands under scripted logs, for the many cases that need nothing else of dsh. */
import { spawnSync } from 'node:child_process';
import { onTestFinished } from 'vitest';
import type { AuditReport } from '@/lib/audit/model';
import { StoreSize, TeamStore } from '@/plugin/recorder/store';
import { TeamRecorder } from '@/plugin/recorder/team-recorder';
import { recordingFolder } from '@/plugin/recording-folder';
import { Records } from '@/server/records/records';
import { auditorOf, folderWith, hubOn } from './hub';
import { writeFiles, type Row } from './logs';
import { ScriptedLogs } from './scripted-logs';

export class RecordedTeam extends ScriptedLogs {
  readonly home = folderWith();
  readonly store = recordingFolder(this.home, 'lead');
  readonly records = new Records(folderWith());
  recorder!: TeamRecorder;
  /** These tests are not about time, so a busy machine must not make a snapshot late. */
  holdMs = 60_000;
  private callCount = 0;

  /** Ada holds task-1 and Bob task-2, with these scopes. */
  static async start(workspace: string, scopes = [['a'], ['b']]): Promise<RecordedTeam> {
    const team = new RecordedTeam(workspace);
    for (const writeScopes of scopes) team.create({ writeScopes });
    team.act('ada', 'claim', 1);
    team.act('bob', 'claim', 2);
    await team.restart();
    onTestFinished(() => team.recorder.settled());
    return team;
  }

  private constructor(readonly workspace: string) {
    super(workspace);
  }

  override log(agent: string, row: Row, envelope?: object): number {
    [this.time, this.pace] = [Math.max(this.time, Date.now()), 0.001];
    return super.log(agent, row, envelope);
  }

  async restart(): Promise<void> {
    await this.recorder?.settled();
    const store = new TeamStore(this.home, 'lead', new StoreSize(this.home));
    this.recorder = new TeamRecorder(this.workspace, store, () => undefined);
    await this.recorder.snapshot();
  }

  /** Starts a call. What it returns ends the call with that output, perhaps leaving a job running. */
  async begin(
    agent: string,
    name: string,
    args: object,
  ): Promise<(text?: string, job?: string) => Promise<void>> {
    const callId = `recorded-${(this.callCount += 1)}`;
    const seq = this.log(agent, ['tool/call', { callId, name, arguments: JSON.stringify(args) }]);
    const call = { log: agent, seq, cwd: this.workspace, text: Object.values(args).join(' ') };
    const end = agent === 'beside' ? undefined : await this.recorder.beginCall(call, this.holdMs);
    return async (text = '', job) => {
      await end?.(job);
      const message = { role: 'tool', source: { callId }, content: [{ type: 'text', text }] };
      this.log(agent, ['tool/result', { message }]);
    };
  }

  /** The log gets `command`, and `really` is what runs. */
  async bash(agent: string, command: string, really = command): Promise<void> {
    const end = await this.begin(agent, 'bash', { command });
    const { stdout, status } = spawnSync('bash', ['-c', really], { cwd: this.workspace, encoding: 'utf8' });
    await end(status === 0 ? stdout : `${stdout}\n[exit code: ${status}]`);
  }

  async writeFile(agent: string, path: string, content: string): Promise<void> {
    const end = await this.begin(agent, 'write', { file_path: path, content });
    writeFiles(this.workspace, { [path]: content });
    await end();
  }

  async audit({ diffs = true } = {}): Promise<AuditReport> {
    await this.recorder.settled();
    const hub = await hubOn([this.appendTo(this.home)], { records: this.records });
    const team = await hub.open('lead');
    if (!team) throw new Error('The script made no Team.');
    return auditorOf(hub, this.records).report(team, { diffs });
  }
}

export function findingsIn({ findings }: AuditReport, ...kinds: string[]): string[] {
  return findings
    .filter(({ kind }) => kinds.length === 0 || kinds.includes(kind))
    .map(
      ({ kind, severity, basis, path = '', paths = [path] }) =>
        `${severity} ${kind} ${paths.join()} (${basis})`,
    )
    .sort();
}
