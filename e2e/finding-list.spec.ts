import { join } from 'node:path';
import { expect } from '@playwright/test';
import { test } from './support/fixtures';
import { writeFiles } from './support/logs';
import { ScriptedLogs } from './support/scripted-logs';

test('a write that leaves its own scopes for another task’s is one row', async ({ page, scratch, serve }) => {
  const logs = new ScriptedLogs();
  logs.create({ writeScopes: ['src/db'] });
  logs.create({ writeScopes: ['docs'] });
  logs.act('ada', 'claim', 1);
  logs.act('bob', 'claim', 2);
  logs.write('bob', 'src/db/index.ts');
  logs.run('bob', "sed -i 's/a/b/' src/db/schema.sql");
  logs.write('bob', 'README.md');
  const { origin, tokens } = await serve(writeFiles(join(scratch, 'logs'), logs.files()));
  await page.goto(`${origin}/teams/lead?view=audit&review=task-2&token=${tokens.lead}`);

  const also = 'inside the scopes of the running task-1\\s*Also outside the scopes of task-2';
  await expect(page.getByRole('region', { name: 'Findings' }).getByRole('listitem')).toHaveText([
    new RegExp(`^bob wrote src/db/index.ts, ${also}`),
    new RegExp(`^A command of bob seems to change src/db/schema.sql, ${also}`),
    /^bob wrote README.md, outside the scopes of task-2/,
  ]);
});
