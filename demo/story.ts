/** A scripted project: what the Lead puts on the board, and what doing each task consists of. */

export type WorkStep =
  { write: string; content: string } | { edit: string; from: string; to: string } | { run: string };

export interface StoryTask {
  subject: string;
  description: string;
  /** By number. Tasks are numbered from 1, in the order of the list. */
  blockedBy?: number[];
  writeScopes: string[];
  /** The teammate who claims it once it is ready. Without one, it waits for a person to hand it out. */
  plannedFor?: string;
  /** What that teammate says as it stops after the first step, still holding the task. */
  stallsWith?: string;
  work: WorkStep[];
}

export interface Story {
  title: string;
  folder: string;
  prompt: string;
  /** What the workspace holds at the start. */
  files: Record<string, string>;
  /** Each name, with what that teammate is for. */
  teammates: Record<string, string>;
  tasks: StoryTask[];
}

/** Writes a module and a test of one of its exports, and runs that test. */
export function testedModule(path: string, source: string, name: string, assertion: string): WorkStep[] {
  const exported = /^export (?:const|function) (\w+)/m.exec(source)?.[1];
  const content = [
    "import assert from 'node:assert/strict';",
    "import test from 'node:test';",
    `import { ${exported} } from '../${path}';`,
    '',
    `test('${exported}', () => {`,
    `  ${assertion};`,
    '});',
    '',
  ].join('\n');
  return [
    { write: path, content: `${source}\n` },
    { write: testOf(name), content },
    { run: `node --test ${testOf(name)}` },
  ];
}

export function testOf(name: string): string {
  return `test/${name}.test.js`;
}
