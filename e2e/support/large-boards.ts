/** Large boards, for the tests and the benchmarks of the views. */
import { appendFileSync, mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import type { TaskRecord } from '@/lib/session/events';
import { logText, memberRow, taskRow, type Row } from './logs';

const VERBS = ['Add', 'Migrate', 'Test', 'Document', 'Speed up', 'Validate', 'Refactor'];
const AREAS = ['billing', 'search', 'accounts', 'shipping', 'reports', 'webhooks', 'inventory', 'exports'];
const PARTS = ['the API', 'the retry queue', 'the schema and its indexes', 'the settings page', 'the cache'];

export interface TaskText {
  subject: string;
  description: string;
  writeScopes: string[];
}

/** About as much text as a Lead writes for a task. */
export function taskText(number: number): TaskText {
  const [verb, area, part] = [VERBS, AREAS, PARTS].map((words) => words[number % words.length]);
  const folder = `src/${area}/part-${number}`;
  return {
    subject: `${verb} ${part} of ${area}`,
    description: `${verb} ${part} of ${area}, in ${folder}. Keep the public interface as it is, and cover the empty, the usual and the failing case with tests. Run the tests of the package before you complete this task, and tell the Lead about anything that you had to change outside your scope, with the reason and the files.`,
    writeScopes: [folder],
  };
}

/** What sets a task apart, by its number. */
export type Shape = (number: number) => Partial<TaskRecord>;

const TEAMMATES = ['ada', 'bob', 'cy', 'dee', 'eli', 'fay', 'gus', 'hal'];

const after = (...numbers: number[]): Partial<TaskRecord> => ({
  blockedBy: [...new Set(numbers)].filter((number) => number > 0).map((number) => `task-${number}`),
});
const running = (number: number): Partial<TaskRecord> => ({
  status: 'in_progress',
  ownerId: TEAMMATES[number % TEAMMATES.length],
});

export const SHAPES = {
  'a chain': (number) => (number === 1 ? running(1) : after(number - 1)),
  'a fan': (number) => (number === 1 ? running(1) : after(1)),
  // Each of the 64 overlaps every other task. The rest wait in layers, for two tasks each.
  '64 running on one folder': (number) =>
    number <= 64
      ? { ...running(number), writeScopes: ['src'] }
      : after(number - 64, number - 64 - (number % 5) * 17),
} satisfies Record<string, Shape>;

/** A Lead's log with a board of any size, which can be changed while the dashboard follows it. */
export class BoardLog {
  readonly teamId = 'root';
  /** What to serve. It is laid out as dsh does it, because a loose file is only scanned, not watched. */
  readonly path: string;
  /** How many events it holds. */
  length = 0;
  private readonly file: string;
  private readonly tasks: Partial<TaskRecord>[] = [];

  constructor(
    folder: string,
    size: number,
    private readonly shape: Shape,
  ) {
    this.path = join(folder, 'logs');
    this.file = join(this.path, '--srv-app--', this.teamId, 'session.v4.jsonl');
    mkdirSync(dirname(this.file), { recursive: true });
    writeFileSync(this.file, logText({ id: this.teamId, createdAt: Date.now() }, []));
    for (const name of TEAMMATES) this.addMember(name, name);
    while (this.tasks.length < size) this.addTask();
  }

  addMember(id: string, name: string): void {
    this.append(memberRow(this.teamId, id, name));
  }

  addTask(): void {
    const number = this.tasks.length + 1;
    this.revise(number, { ...taskText(number), ...this.shape(number) });
  }

  revise(number: number, fields: Partial<TaskRecord>): void {
    const last = this.tasks[number - 1];
    const task = { ...last, ...fields, revision: (last?.revision ?? 0) + 1 };
    this.tasks[number - 1] = task;
    this.append(taskRow(this.teamId, number, task));
  }

  retitle(title: string): void {
    this.append(['session/title', { title }]);
  }

  /** With the present time, since a Team that was abandoned long ago has no attention to derive. */
  private append([type, data]: Row): void {
    appendFileSync(this.file, `${JSON.stringify({ type, seq: this.length, time: Date.now(), data })}\n`);
    this.length += 1;
  }
}
