import { setTimeout as delay } from 'node:timers/promises';
import type { Dsh } from '@/rig/dsh';
import type { ScriptedAgent } from '@/rig/scripted-agent';

/** A second session in the same workspace, which writes inside the scope of task-2 while that is running. */
export async function playNeighbour(dsh: Dsh, workspace: string, lead: ScriptedAgent): Promise<void> {
  const agent = await dsh.startLead(
    workspace,
    'Friendlier error page',
    'Give the 404 page a sentence that a courier would understand.',
  );
  const hasStarted = async (): Promise<boolean> =>
    (await lead.listTasks()).some(({ id, revision }) => id === 'task-2' && revision > 1);
  while (!(await hasStarted())) await delay(200);
  await agent.tryTool('write', {
    file_path: 'src/routes/not-found.js',
    content: "export const notFound = 'We could not find that locker.';\n",
  });
  await agent.tryTool('bash', { command: 'node --test', description: 'Run the tests' });
  await agent.endTurn('The 404 text is in src/routes/not-found.js.');
  for (;;) await agent.endTurn('Understood. I will leave those files alone.');
}
