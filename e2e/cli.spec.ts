import { spawn } from 'node:child_process';
import { chmodSync, existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { PassThrough } from 'node:stream';
import { text } from 'node:stream/consumers';
import { expect } from '@playwright/test';
import { RECORDING } from '@/demo/recording';
import { stopProcess, waitForOutput } from '@/rig/child-process';
import { CLI } from '@/rig/dashboard';
import { cli, IN_A_TERMINAL } from './support/cli';
import { test } from './support/fixtures';
import { logText, taskRow, writeFiles } from './support/logs';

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
    [['status', '--jsno'], 'Did you mean --json?'],
    [['--port', '0', 'stauts'], 'Did you mean "status"?'],
    [['--port', '0', 'version'], 'Did you mean "--version"?'],
    [['--port', '0', 'serve'], 'To serve the dashboard, give none.'],
    [['--port', '0', './stauts'], 'stauts does not exist'],
    [['doctor', '--port', '0', '--profile', 'wbe'], 'Its profiles are: web'],
    [['connect', '--profile', 'wbe'], 'Its profiles are: web'],
    [['connect'], 'not valid YAML'],
  ]) {
    expect(await cli(scratch, args), args.join(' ')).toMatchObject({
      status: 2,
      stdout: '',
      stderr: expect.stringContaining(cause),
    });
  }
  expect(readFileSync(join(scratch, 'profiles/web/cordis.patch.yml'), 'utf8')).toBe(broken);
});

test('status prints a board, and text from a log cannot control the terminal', async ({ scratch }) => {
  const subject = 'Red \u001b[31malert\nForged line';
  writeFiles(scratch, {
    'sessions/--a--/root/session.v4.jsonl': logText({ id: 'root' }, [
      taskRow('root', 1, { subject }),
      taskRow('root', 2, { blockedBy: ['task-1'] }),
    ]),
  });
  const { status, stdout } = await cli(scratch, ['status']);
  expect(status).toBe(0);
  expect(stdout).toContain('Ready (1)\n    task-1   Red \ufffd[31malert Forged line\n');
  expect(stdout).toContain('Blocked (1)\n    task-2   Task 2 · waits for task-1\n');
});

test('status offers no fix for a Team that is only a copy', async ({ scratch }) => {
  const running = { status: 'in_progress', writeScopes: ['src'] };
  const rows = [1, 2].flatMap((number) => [
    taskRow('root', number),
    taskRow('root', number, { ...running, revision: 2, ownerId: `owner-${number}` }),
  ]);
  const log = logText({ id: 'root' }, rows).replaceAll(/"time":\d+/g, `"time":${Date.now()}`);
  writeFiles(scratch, { 'sessions/--a--/root/session.v4.jsonl': log, 'copy/session.v4.jsonl': log });
  const attentionIn = async (...paths) =>
    (await cli(scratch, ['status', ...paths])).stdout.split('\n').find((line) => line.includes('at once'));
  expect(await attentionIn()).toContain('→');
  expect(await attentionIn(join(scratch, 'copy'))).toMatch(/overlap there\.$/);
});

test('status on a home with no Team says so, and succeeds', async ({ scratch }) => {
  expect(await cli(scratch, ['status'])).toMatchObject({
    status: 0,
    stdout: expect.stringContaining('No Teams'),
  });
  expect(JSON.parse((await cli(scratch, ['status', '--json'])).stdout)).toEqual({ teams: [], warnings: [] });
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

test('--help and --version answer on standard output, and touch nothing', async ({ scratch }) => {
  const home = join(scratch, 'home');
  const { version } = JSON.parse(readFileSync('package.json', 'utf8'));
  expect(await cli(home, ['--version'])).toMatchObject({ status: 0, stdout: `${version}\n`, stderr: '' });
  for (const [args, expected] of [
    [['--help'], /status.*connect.*disconnect.*doctor.*Examples:.*DSH_HOME.*Exit codes/s],
    [['help', 'connect'], /^Usage: dsh-team-dashboard connect.*--profile/s],
    [['doctor', '-h'], /^Usage: dsh-team-dashboard doctor.*--port/s],
  ]) {
    expect(await cli(home, args)).toMatchObject({
      status: 0,
      stdout: expect.stringMatching(expected),
      stderr: '',
    });
  }
  expect(existsSync(home)).toBe(false);
});

test('an option counts before the command too', async ({ scratch }) => {
  const dataDir = join(scratch, 'elsewhere');
  expect((await cli(scratch, ['--data-dir', dataDir, 'doctor', '--port', '0'])).stdout).toContain(dataDir);
});

test('at a terminal it opens a link that holds no token, and over SSH it says how to forward the port', async ({
  page,
  scratch,
}) => {
  test.skip(process.platform !== 'linux', 'Only on Linux does BROWSER choose the browser.');
  const [browser, opened] = [join(scratch, 'browser'), join(scratch, 'opened')];
  writeFiles(scratch, { browser: `#!/bin/sh\necho "$1" >> ${opened}\n`, opened: '' });
  chmodSync(browser, 0o755);
  const start = (env) =>
    spawn(process.execPath, [CLI, '--port', '0'], {
      env: { PATH: process.env.PATH, ...IN_A_TERMINAL, DSH_HOME: scratch, BROWSER: browser, ...env },
    });

  const remote = start({ SSH_CONNECTION: '127.0.0.1 50000 127.0.0.1 22' });
  await waitForOutput(remote, /ssh -L (\d+):127\.0\.0\.1:\1 /);
  await stopProcess(remote, 'SIGINT');

  const local = start({});
  const [, lead] = await waitForOutput(local, /^Lead: (\S+)\n/);
  await expect.poll(() => readFileSync(opened, 'utf8')).toMatch(/^http:\S+\/\?once=[\w-]+\n$/);
  const link = readFileSync(opened, 'utf8').trim();
  expect(link).not.toContain(new URL(lead).searchParams.get('token'));
  await page.goto(link);
  await expect(page.getByRole('button', { name: 'Role: Lead' })).toBeVisible();
  await expect(page).toHaveURL(new URL('/', lead).href);
  await stopProcess(local, 'SIGINT');
});
