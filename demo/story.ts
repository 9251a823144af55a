/** A scripted project: what the Lead puts on the board, and what doing each task consists of. */

export type WorkStep =
  | { write: string; content: string }
  | { edit: string; from: string; to: string }
  | { run: string; why: string };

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
  return [{ write: path, content: `${source}\n` }, { write: testOf(name), content }, runTests(testOf(name))];
}

export function runTests(path: string): WorkStep {
  return { run: `node --test ${path} 2>&1 | tail -12`, why: 'Run the tests' };
}

export const FORMAT: WorkStep = { run: 'node tools/format.js', why: 'Format the code' };

/** Like any formatter, it rewrites every file that it finds untidy, whoever's it is. */
export const FORMATTER_FILES = {
  'tools/format.js': `import { readdirSync, readFileSync, writeFileSync } from 'node:fs';

for (const name of readdirSync('src', { recursive: true }).filter((each) => each.endsWith('.js'))) {
  const text = readFileSync(\`src/\${name}\`, 'utf8');
  const tidy = text.replaceAll('\\t', '  ').replace(/ +$/gm, '');
  if (tidy !== text) writeFileSync(\`src/\${name}\`, tidy);
}
`,
  '.gitignore': 'node_modules\n',
};

export function testOf(name: string): string {
  return `test/${name}.test.js`;
}
