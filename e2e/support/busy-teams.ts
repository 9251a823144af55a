/** Teams that make 125 tool calls for each task, as real ones do. No two tasks run the same commands. */
import { chunk, range } from 'remeda';
import type { ScriptedLogs } from './scripted-logs';

export const CALLS_PER_TASK = 125;
const MEMBERS = ['ada', 'bob'];

/** One call of an agent, the `turn`th under a task whose scope is `scope`. */
type Step = (team: ScriptedLogs, agent: string, scope: string, turn: number) => void;

export interface Habit {
  tasksHeldTogether: number;
  step: Step;
}

function test(team: ScriptedLogs, agent: string, path: string, fails: boolean): void {
  const summary = fails ? 'Tests  1 failed | 11 passed (12)' : 'Tests  12 passed (12)';
  team.run(agent, `npx vitest run ${path} 2>&1 | tail -20`, 0, ` Test Files  1 passed (1)\n      ${summary}`);
}

export const HABITS = {
  'tools and tests': {
    tasksHeldTogether: 1,
    step(team, agent, scope, turn) {
      const path = turn % 50 === 3 ? 'package.json' : `${scope}/part-${turn % 7}.ts`;
      if (turn % 8 === 7) test(team, agent, path.replace('.ts', '.test.ts'), turn % 24 === 7);
      else if (turn % 8 === 5)
        team.run(agent, `grep -rn "name${turn}" ${scope} | head -20`, 0, `${path}:1:x`);
      else if (turn % 4 === 3 || turn % 8 === 6) team.write(agent, path);
      else team.tool(agent, 'read', { file_path: path }, { text: 'export {};' });
    },
  },
  'shell and git': {
    tasksHeldTogether: 4,
    step(team, agent, scope, turn) {
      const path = turn % 50 === 3 ? 'README.md' : `${scope}/part-${turn % 7}.ts`;
      if (turn % 60 === 59) team.run(agent, `git add ${scope} && git commit -m "Step ${turn}"`);
      else if (turn % 60 === 30) team.run(agent, `git checkout -- ${path}`);
      else if (turn % 5 === 4) test(team, agent, path.replace('.ts', '.test.ts'), turn % 15 === 4);
      else if (turn % 5 === 3) team.run(agent, `sed -i 's/old${turn}/new${turn}/' ${path}`);
      else
        team.run(agent, `cd ${scope} && sed -n '${turn},${turn + 40}p' part-${turn % 7}.ts`, 0, 'export {};');
    },
  },
} satisfies Record<string, Habit>;

/** Both members work at once, and the last tasks are left running. */
export function playBusyTeam(
  team: ScriptedLogs,
  { tasksHeldTogether, step }: Habit,
  taskCount: number,
): void {
  const ownerOf = (number: number): string => MEMBERS[number % MEMBERS.length] ?? '';
  for (const numbers of chunk(range(1, taskCount + 1), tasksHeldTogether * MEMBERS.length)) {
    for (const number of numbers) {
      team.create({ description: `Build part ${number}. `.repeat(20), writeScopes: [`src/area-${number}`] });
      team.act(ownerOf(number), 'claim', number);
    }
    for (const turn of range(0, CALLS_PER_TASK - 3))
      for (const number of numbers) step(team, ownerOf(number), `src/area-${number}`, turn);
    if (!numbers.includes(taskCount))
      for (const number of numbers) team.act(ownerOf(number), 'complete', number);
  }
}
