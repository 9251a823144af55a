/** Teams of the shapes that make an audit repeat itself. */
import type { ScriptedLogs } from './scripted-logs';

type Shape = (team: ScriptedLogs, count: number) => void;

const numbersTo = (count: number): number[] => Array.from({ length: count }, (_none, index) => index + 1);
const ownerOf = (number: number): string => (number % 2 === 0 ? 'ada' : 'bob');

function doTask(team: ScriptedLogs, agent: string, number: number, path: string): void {
  team.write(agent, path);
  team.run(agent, 'npm test 2>&1 | tail -5', 0, '12 passed');
  team.act(agent, 'complete', number);
}

export const AUDIT_SHAPES: Record<string, Shape> = {
  'a notes file between tasks'(team, count) {
    for (const number of numbersTo(count)) {
      team.create({ writeScopes: [`src/${number}`] });
      team.act('ada', 'claim', number);
      team.write('ada', 'NOTES.md');
      doTask(team, 'ada', number, `src/${number}/a.js`);
      team.write('ada', 'NOTES.md');
    }
  },
  'one scope, task after task'(team, count) {
    for (const number of numbersTo(count)) {
      team.create({ writeScopes: ['src'] });
      team.act(ownerOf(number), 'claim', number);
      doTask(team, ownerOf(number), number, `src/${number}.js`);
      team.write(ownerOf(number), `src/${number}.js`);
    }
  },
  'one scope, all tasks at once'(team, count) {
    for (const number of numbersTo(count)) {
      team.create({ writeScopes: ['src'] });
      team.act(ownerOf(number), 'claim', number);
    }
    for (const number of numbersTo(count)) doTask(team, ownerOf(number), number, `src/${number}.js`);
  },
};
