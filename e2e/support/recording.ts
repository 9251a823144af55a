/** For the recorder's tests on a real dsh. */
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import type { AuditReport } from '@/lib/audit/model';
import type { ScriptedAgent } from '@/rig/scripted-agent';
import type { TestRig } from './rig';

export function bash(agent: ScriptedAgent, command: string, more: object = {}): Promise<string> {
  return agent.tool('bash', { command, description: 'Work', ...more });
}

/** dsh lets an agent change only a file that it has read. */
export async function writeWithTool(
  agent: ScriptedAgent,
  cwd: string,
  path: string,
  content: string,
): Promise<void> {
  if (existsSync(join(cwd, path))) await agent.tool('read', { file_path: path });
  await agent.tool('write', { file_path: path, content });
}

export async function reportOf({ api }: TestRig, teamId: string): Promise<AuditReport> {
  const { content } = await api.audit.report.query({ teamId, format: 'json', diffs: true });
  return (JSON.parse(content) as { teams: [AuditReport] }).teams[0];
}

/** Each change as `path: who, under which tasks`. */
export function creditsIn({ changes, members }: AuditReport): string[] {
  const nameOf = (id: string): string => members.find((member) => member.id === id)?.name ?? id;
  return changes.map(({ path, actorIds, taskIds }) =>
    `${path}: ${[...actorIds.map(nameOf).sort(), ...taskIds].join(' ')}`.trim(),
  );
}
