import { expect, test } from 'vitest';
import { aRunningTask, aTask, aTeam } from '@/e2e/support/teams';
import { filterTasks } from './filters';

const { tasks, members } = aTeam({
  tasks: [
    aRunningTask(1, 'ada', { subject: '翻译 Login page', writeScopes: ['src/auth'] }),
    aTask(12, { description: 'The login route', writeScopes: ['docs/auth.md'] }),
  ],
});

test.each([
  [{ text: 'LOGIN' }, ['task-1', 'task-12']],
  [{ text: '翻译 ada' }, ['task-1']],
  [{ text: 'task-1' }, ['task-1']],
  [{ owner: 'none' }, ['task-12']],
  [{ text: 'login', state: 'in_progress' }, ['task-1']],
  [{ path: '.\\src\\auth\\login.js' }, ['task-1']],
  [{ path: 'auth.md' }, ['task-12']],
])('%j finds %j', (filters, ids) => {
  expect(
    filterTasks(tasks, members, { text: '', owner: '', state: '', path: '', ...filters }).map(({ id }) => id),
  ).toEqual(ids);
});
