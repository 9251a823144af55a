/** A Team's logs written step by step on one clock, for cases that a real dsh here cannot be made to log. */
import { appendFileSync, mkdirSync } from 'node:fs';
import { dirname, join } from 'node:path';
import type { TaskRecord } from '@/lib/session/events';
import { catalogRow, memberRow, taskRow, type Row } from './logs';

interface Outcome {
  text?: string;
  /** Makes the call fail. */
  code?: string;
  meta?: object;
  /** Runs between the call and its result. */
  meanwhile?: () => void;
}

const linesOf = (rows: object[]): string => rows.map((row) => `${JSON.stringify(row)}\n`).join('');

export class ScriptedLogs {
  time = 10_000;
  /** How far the clock moves with each event. */
  pace = 10;
  private readonly logs = new Map<string, object[]>();
  private readonly appended = new Map<string, number>();
  private readonly tasks = new Map<string, Partial<TaskRecord>>();

  constructor(private readonly cwd = '/srv/app') {
    this.start('lead', {});
    for (const name of ['ada', 'bob']) {
      this.log('lead', memberRow('lead', name, name));
      this.start(name, { origin: 'subagent', parentSession: 'lead' });
    }
  }

  subagent(id: string, parentSession: string, cwd = this.cwd): void {
    this.log(parentSession, catalogRow(id, { mode: 'one-shot' }));
    this.start(id, { origin: 'subagent', parentSession, cwd });
  }

  neighbour(id: string, cwd = this.cwd): void {
    this.start(id, { cwd });
  }

  /** Returns the event's seq. */
  log(agent: string, [type, data]: Row, envelope: object = {}): number {
    const rows = this.logs.get(agent) ?? [];
    return rows.push({ type, seq: rows.length - 1, time: (this.time += this.pace), data, ...envelope }) - 2;
  }

  /** Returns the call's seq. */
  tool(
    agent: string,
    name: string,
    args: object,
    { text = '', code, meta, meanwhile }: Outcome = {},
  ): number {
    const callId = `call-${this.logs.get(agent)?.length}`;
    const seq = this.log(agent, ['tool/call', { callId, name, arguments: JSON.stringify(args) }]);
    meanwhile?.();
    const message = {
      role: 'tool',
      source: { callId },
      isError: code !== undefined,
      content: [{ type: 'text', text }],
    };
    this.log(agent, ['tool/result', { message, meta, error: code && { code } }]);
    return seq;
  }

  /** Stores a task's next revision, with no tool call. */
  revise(number: number, fields: Partial<TaskRecord> = {}): void {
    const before = this.tasks.get(`task-${number}`);
    const task = { ...before, ...fields, revision: (before?.revision ?? 0) + 1 };
    this.tasks.set(`task-${number}`, task);
    this.log('lead', taskRow('lead', number, task));
  }

  create(fields: Partial<TaskRecord> = {}): void {
    const number = this.tasks.size + 1;
    const text = JSON.stringify({ id: `task-${number}`, revision: 1 });
    this.tool('lead', 'team_task_create', {}, { text, meanwhile: () => this.revise(number, fields) });
  }

  act(agent: string, action: string, number: number, fields: Partial<TaskRecord> = {}, code?: string): void {
    const unowned = { status: 'pending', ownerId: undefined } as const;
    const effects: Record<string, Partial<TaskRecord>> = {
      claim: { status: 'in_progress', ownerId: agent },
      reassign: { status: 'in_progress' },
      complete: { status: 'completed' },
      delete: { status: 'deleted' },
      release: unowned,
      reopen: unowned,
    };
    const args = {
      task_id: `task-${number}`,
      expected_revision: this.tasks.get(`task-${number}`)?.revision,
      action,
    };
    const applies = code === undefined || code.includes('UNKNOWN') || code.includes('UNCONFIRMED');
    const meanwhile = applies
      ? (): void => this.revise(number, { ...effects[action], ...fields })
      : undefined;
    this.tool(agent, 'team_task_update', args, { code, meanwhile });
  }

  say(agent: string, text: string, reasoning = ''): void {
    const content = [
      { type: 'reasoning', text: reasoning },
      { type: 'text', text },
    ];
    this.log(agent, ['assistant/message', { message: { content } }]);
  }

  /** One turn, which ends with these words. */
  turn(agent: string, work: () => void, closing = ''): void {
    this.log(agent, ['turn/start', {}]);
    work();
    this.say(agent, closing);
    this.log(agent, ['turn/end', { reason: { kind: 'completed' } }]);
  }

  tell(sender: string, target: string, text: string): void {
    const source = { kind: 'agent-message', senderSessionId: sender };
    this.log(target, [
      'user/message',
      { id: `message-${this.time}`, source, content: [{ type: 'text', text }] },
    ]);
  }

  write(agent: string, path: string, content = 'text\n'): number {
    return this.tool(agent, 'write', { file_path: path, content });
  }

  run(agent: string, command: string, exitCode = 0, output = '', shell = 'bash'): number {
    const text = exitCode === 0 ? output : `${output}\n[exit code: ${exitCode}]`;
    return this.tool(agent, shell, { command }, { text });
  }

  /** Each log's text, by its file's name. */
  files(without: string[] = []): Record<string, string> {
    const kept = [...this.logs].filter(([id]) => !without.includes(id));
    return Object.fromEntries(kept.map(([id, rows]) => [`${id}.jsonl`, linesOf(rows)]));
  }

  /** Appends to the logs in the home `folder` what has happened since the last call, as dsh would. */
  appendTo(folder: string, agents: Iterable<string> = this.logs.keys()): string {
    for (const id of agents) {
      const rows = this.logs.get(id) ?? [];
      const added = rows.slice(this.appended.get(id));
      const path = join(folder, 'sessions', '--app--', id, 'session.v4.jsonl');
      mkdirSync(dirname(path), { recursive: true });
      if (added.length > 0) appendFileSync(path, linesOf(added));
      this.appended.set(id, rows.length);
    }
    return folder;
  }

  private start(id: string, header: object): void {
    this.logs.set(id, [{ type: 'session', version: 4, id, createdAt: this.time, cwd: this.cwd, ...header }]);
  }
}
