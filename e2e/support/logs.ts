/** Logs for tests that need no running dsh: the recorded ones, and small ones written row by row. */
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { Uint8ArrayReader, Uint8ArrayWriter, ZipWriter } from '@zip.js/zip.js';
import { decodeFrame, loadZstd, scanFrame } from '@/server/logs/zstd-frames';
import { RECORDED_ANSWERS, RECORDING } from '@/demo/recording';
import type { DshTask } from '@/rig/scripted-agent';
import { aTask } from './teams';

export type Row = [type: string, data: object];

export const recordedAnswers = JSON.parse(readFileSync(RECORDED_ANSWERS, 'utf8')) as Record<
  string,
  { tasks: DshTask[]; members: { id: string; name: string; role: string }[] }
>;
/** The small, finished Team, and the large one. */
export const [SMALL_TEAM = '', LARGE_TEAM = ''] = Object.keys(recordedAnswers);

export function recordedLogPath(sessionId: string): string {
  const paths = readdirSync(RECORDING, { recursive: true, encoding: 'utf8' });
  return join(
    RECORDING,
    paths.find((path) => path.includes(sessionId) && path.endsWith('.zstd')) ?? sessionId,
  );
}

export function splitFrames(bytes: Buffer): Buffer[] {
  const frames: Buffer[] = [];
  for (let start = 0, frame; (frame = scanFrame(bytes, start)); start = frame.end)
    frames.push(bytes.subarray(start, frame.end));
  return frames;
}

export function recordedText(sessionId: string): Promise<string> {
  return textOfLog(recordedLogPath(sessionId));
}

export async function textOfLog(path: string): Promise<string> {
  await loadZstd();
  const frames = splitFrames(readFileSync(path));
  return frames.map((frame) => decodeFrame(frame, scanFrame(frame, 0)?.maxContentBytes ?? 0)).join('');
}

/** A recorded Team's logs, laid out as dsh exports them. */
export async function recordedExport(teamId: string): Promise<Record<string, string>> {
  const files: Record<string, string> = {};
  for (const { id } of recordedAnswers[teamId]?.members ?? []) {
    files[id === teamId ? 'session.v4.jsonl' : `subagents/${id}/session.v4.jsonl`] = await recordedText(id);
  }
  return files;
}

export async function zipOf(
  files: Record<string, string | Uint8Array>,
  options: { level?: number; password?: string } = {},
): Promise<Buffer> {
  const zip = new ZipWriter(new Uint8ArrayWriter(), {
    useWebWorkers: false,
    lastModDate: new Date(2026, 0),
    ...options,
  });
  for (const [name, content] of Object.entries(files))
    await zip.add(name, new Uint8ArrayReader(new Uint8Array(Buffer.from(content))));
  return Buffer.from(await zip.close());
}

export function writeFiles(folder: string, files: Record<string, string | Uint8Array>): string {
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), content);
  }
  return folder;
}

export function logText(header: { id: string; [field: string]: unknown }, rows: Row[]): string {
  const head = { type: 'session', version: 4, createdAt: 1000, cwd: '/srv/app', ...header };
  return `${JSON.stringify(head)}\n${rowsText(rows)}`;
}

export function rowsText(rows: Row[], firstSeq = 0): string {
  return rows
    .map(
      ([type, data], index) =>
        `${JSON.stringify({ type, seq: firstSeq + index, time: 2000 + firstSeq + index, data })}\n`,
    )
    .join('');
}

export function childLog(id: string, parentSession: string, rows: Row[] = [], header: object = {}): string {
  return logText({ id, parentSession, origin: 'subagent', ...header }, rows);
}

export function taskRow(teamId: string, number: number, fields: object = {}): Row {
  const { since: _since, ...task } = aTask(number);
  return ['team/task', { version: 2, teamId, task: { ...task, ...fields } }];
}

export function memberRow(teamId: string, id: string, name: string, fields: object = {}): Row {
  return [
    'team/member',
    { version: 2, teamId, member: { id, name, description: `About ${name}`, phase: 'active', ...fields } },
  ];
}

export function catalogRow(childId: string, fields: object = {}): Row {
  return [
    'subagent/catalog',
    {
      version: 'name' in fields ? 3 : 0,
      childId,
      mode: 'continuable',
      label: `Label of ${childId}`,
      ...fields,
    },
  ];
}
