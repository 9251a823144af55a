import { spawn, spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { PassThrough } from 'node:stream';
import { text } from 'node:stream/consumers';
import { expect } from '@playwright/test';
import { RECORDING } from './demo/recording';
import { waitForOutput } from './harness/child-process';
import { CLI } from './harness/dashboard';
import { test } from './support/fixtures';
import { logText, taskRow, writeFiles } from './support/logs';

const cli = (home, ...args) =>
  spawnSync(process.execPath, [CLI, ...args], { encoding: 'utf8', env: { ...process.env, DSH_HOME: home } });

test('unusable input or arguments exit with 2 and a message that names the cause', async ({
  scratch,
  serve,
}) => {
  const broken = '- id: [unclosed\n';
  writeFiles(scratch, { 'notes.txt': 'Hello\n', 'profiles/web/cordis.patch.yml': broken });
  const busyPort = new URL((await serve(RECORDING)).origin).port;
  for (const [args, cause] of [
    [['status', join(scratch, 'missing')], 'missing does not exist'],
    [['status', '--json', join(scratch, 'notes.txt')], 'not a dsh session log in UTF-8'],
    [['--port', '0', join(scratch, 'notes.txt')], 'not a dsh session log in UTF-8'],
    [['--port', 'many'], 'A port is a whole number'],
    [['--port', busyPort], `Port ${busyPort} is in use`],
    [['status', '--yaml'], 'unknown option'],
    [['connect', '--profile', 'wbe'], 'Its profiles are: web'],
    [['connect'], 'not valid YAML'],
  ]) {
    expect(cli(scratch, ...args), args.join(' ')).toMatchObject({
      status: 2,
      stdout: '',
      stderr: expect.stringContaining(cause),
    });
  }
  expect(readFileSync(join(scratch, 'profiles/web/cordis.patch.yml'), 'utf8')).toBe(broken);
});

test('status prints a board, and text from a log cannot control the terminal', ({ scratch }) => {
  const subject = 'Red \u001b[31malert\nForged line';
  writeFiles(scratch, {
    'sessions/--a--/root/session.v4.jsonl': logText({ id: 'root' }, [
      taskRow('root', 1, { subject }),
      taskRow('root', 2, { blockedBy: ['task-1'] }),
    ]),
  });
  const { status, stdout } = cli(scratch, 'status');
  expect(status).toBe(0);
  expect(stdout).toContain('Ready (1)\n    task-1   Red \ufffd[31malert Forged line\n');
  expect(stdout).toContain('Blocked (1)\n    task-2   Task 2 · waits for task-1\n');
});

test('status on a home with no Team says so, and succeeds', ({ scratch }) => {
  expect(cli(scratch, 'status')).toMatchObject({ status: 0, stdout: expect.stringContaining('No Teams') });
  expect(JSON.parse(cli(scratch, 'status', '--json').stdout)).toEqual({ teams: [], warnings: [] });
});

test('serving prints the two links and nothing else, and Ctrl-C ends it', async ({ scratch }) => {
  const server = spawn(process.execPath, [CLI, '--port', '0'], {
    env: { ...process.env, DSH_HOME: scratch },
  });
  const printed = text(server.stdout.pipe(new PassThrough()));
  await waitForOutput(server, /Reviewer: .*\n/);
  server.kill('SIGINT');
  expect(await printed).toMatch(/^Lead: http:\S+\?token=[\w-]+\nReviewer: http:\S+\?token=[\w-]+\n$/);
});
