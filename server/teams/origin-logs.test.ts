import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test, vi } from 'vitest';
import { folderWith, hubOn } from '@/e2e/support/hub';
import { logText, taskRow, writeFiles } from '@/e2e/support/logs';

// The periodic scan would hide whatever the watcher misses.
vi.mock('./repeat', () => ({ repeat() {} }));

test('the watcher alone finds a log that is written into a folder which was empty when it was listed', async () => {
  const home = folderWith();
  mkdirSync(join(home, 'sessions/--a--/early'), { recursive: true });
  const hub = await hubOn([home], { follow: true });
  for (const id of ['late', 'early']) {
    writeFiles(home, { [`sessions/--a--/${id}/session.v4.jsonl`]: logText({ id }, [taskRow(id, 1)]) });
    await expect.poll(() => hub.list().teams.map((team) => team.id)).toContain(id);
  }
});
