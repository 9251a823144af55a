import { spawn } from 'node:child_process';
import { readdirSync } from 'node:fs';
import { expect } from '@playwright/test';
import { LIVE_STORY } from '@/demo/live-story';
import { playStory } from '@/demo/play-story';
import { stopProcess, waitForOutput } from '@/rig/child-process';
import { card, chooseOwner, connection, skipWithoutDsh, test } from './support/fixtures';

function startDemo(env) {
  const demo = spawn(process.execPath, ['scripts/main.mjs', 'demo', '--port', '0', '--no-open'], {
    env: { ...process.env, ...env },
  });
  return { demo, printed: waitForOutput(demo, /^[\s\S]*^Lead: (\S+)$[\s\S]*Ctrl-C/m) };
}

test('the demo prints its links, shows a full live board and a finished Team, and leaves nothing behind', async ({
  page,
  scratch,
}) => {
  skipWithoutDsh('0.2.1');
  const { demo, printed } = startDemo({ TMPDIR: scratch, TSX_DISABLE_CACHE: '1' });
  try {
    const [output, link] = await printed;
    expect(output).toMatch(/^Reviewer: http.*\ndsh Web: http/m);
    await page.goto(link);
    await expect(page.getByRole('link', { name: /Fix the invoice export/ })).toContainText(
      '3 of 3 completed',
    );
    await page.getByRole('link', { name: /Parcel lockers/ }).click();
    await expect(connection(page)).toHaveText('Live');
    await expect(page.locator('[data-task]')).toHaveCount(15);
    await expect(page.locator('[data-member]')).toHaveCount(5);
  } finally {
    await stopProcess(demo, 'SIGINT');
  }
  await expect(connection(page)).toHaveText('Disconnected');
  expect(readdirSync(scratch).filter((name) => name.startsWith('dsh-'))).toEqual([]);
});

test('where dsh cannot be fetched, the demo says why and opens a recorded Team', async ({
  page,
  scratch,
}) => {
  // An empty cache, and no pip on PATH.
  const { demo, printed } = startDemo({
    HOME: scratch,
    XDG_CACHE_HOME: scratch,
    LOCALAPPDATA: scratch,
    PATH: '',
  });
  try {
    const [output, link] = await printed;
    expect(output).toMatch(/could not be fetched.*pip is not installed[\s\S]*recorded Team/);
    await page.goto(link);
    await page.getByRole('link', { name: /Parcel lockers/ }).click();
    await expect(connection(page)).toHaveText('Recorded');
    await expect(page.locator('[data-task]')).toHaveCount(15);
  } finally {
    await stopProcess(demo, 'SIGINT');
  }
});

test('in the demo’s story an owner stalls, and a teammate who is handed the task and told so does it', async ({
  page,
  sharedRig,
}) => {
  const rig = await sharedRig();
  const { lead, atRest } = await playStory(rig.dsh, LIVE_STORY, { parentFolder: rig.folder, pauseMs: 0 });
  await atRest();
  await page.goto(rig.linkTo(lead.id));
  await expect(card(page, 'task-8', 'In progress')).toContainText('messagingIdle');
  await card(page, 'task-8').click();
  await (await chooseOwner(page, 'api')).getByRole('button', { name: 'Assign to api' }).click();
  await expect(card(page, 'task-8', 'Completed')).toContainText('api');
  await expect(card(page, 'task-15', 'Completed')).toBeVisible();
});
