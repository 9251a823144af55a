/** The hub on real files, for Vitest. Whatever these make is removed when the test ends. */
import { mkdtempSync, realpathSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { onTestFinished } from 'vitest';
import type { Change, Changes } from '@/server/changes';
import { logReader } from '@/server/logs/reader';
import { Records } from '@/server/records/records';
import { AuditBuilder } from '@/server/review/audit-builder';
import { Auditor, type AuditOptions } from '@/server/review/auditor';
import { TeamHub } from '@/server/teams/hub';
import { specOfPath } from '@/server/sources/source-spec';
import { writeFiles } from './logs';

export function folderWith(files: Record<string, string | Uint8Array> = {}): string {
  const folder = realpathSync(mkdtempSync(join(tmpdir(), 'dsh-team-test-')));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  return writeFiles(folder, files);
}

export async function hubOn(
  paths: string[],
  { follow = false, reader = logReader, records = new Records(folderWith()) } = {},
): Promise<TeamHub> {
  const hub = new TeamHub(reader, records, follow);
  onTestFinished(() => hub.close());
  for (const path of paths) await hub.add(await specOfPath(path));
  return hub;
}

/** Every change from now on, as it comes. */
export function changesOf({ changes }: { changes: Changes }): Change[] {
  const seen: Change[] = [];
  changes.on('changed', (change) => seen.push(change));
  return seen;
}

export function auditorOf(hub: TeamHub, records: Records, options: AuditOptions = { diffs: true }): Auditor {
  const builder = new AuditBuilder();
  return new Auditor(hub, records, (use) => use(builder), options);
}

export async function statusOf(...paths: string[]): ReturnType<TeamHub['status']> {
  return (await hubOn(paths)).status();
}

/** The status of a home that holds these logs, by session id. */
export function statusOfLogs(logs: Record<string, string | Uint8Array>): ReturnType<TeamHub['status']> {
  const files = Object.entries(logs).map(
    ([id, log]) => [`sessions/--app--/${id}/session.v4.jsonl`, log] as const,
  );
  return statusOf(folderWith(Object.fromEntries(files)));
}
