import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { expect } from '@playwright/test';
import { cli } from './support/cli';
import { test } from './support/fixtures';
import { logText, zipOf } from './support/logs';

const CHINESE = { LC_ALL: 'zh_CN.UTF-8' };

test('connect, disconnect and doctor speak Chinese, and leave commands, JSON and exit codes alone', async ({
  scratch,
}) => {
  const home = join(scratch, 'home');
  const run = (...args) => cli(home, args, CHINESE);
  expect((await run('connect')).stdout).toMatch(/^已创建 dsh 主目录 .*\n已将桥接插件添加到/);
  expect((await run('disconnect')).stdout).toMatch(/^已从 .* 移除桥接插件。\n$/);
  expect(await run('connect', '--profile', 'none')).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('没有名为“none”的 profile'),
  });

  const { status, stdout } = await run('doctor', '--port', '0');
  expect(status).toBe(1);
  expect(stdout).toMatch(/^正常 {2}主目录 {2}\S+\n正常 {2}数据 {4}\S/);
  expect(stdout).toContain('请运行 `dsh-team-dashboard connect`。');
  expect(stdout).toMatch(/1 项检查未通过。\n$/);
  const asJson = ['doctor', '--json', '--port', '0'];
  expect(await run(...asJson)).toEqual(await cli(home, asJson));
});

test('a damaged ZIP is explained in Chinese, and to a script as before', async ({ scratch }) => {
  const file = join(scratch, 'cut.zip');
  await writeFile(file, (await zipOf({ 'session.jsonl': logText({ id: 'lead' }, []) })).subarray(0, -30));
  for (const args of [['--no-open', '--port', '0'], ['status'], ['audit'], ['import']]) {
    expect(await cli(scratch, [...args, file], CHINESE), args[0]).toMatchObject({
      status: 2,
      stderr: expect.stringContaining('ZIP 已损坏或不完整（末尾的文件目录缺失'),
    });
  }
  expect((await cli(scratch, ['status', '--json', file], CHINESE)).stderr).toContain(
    'the ZIP is damaged or incomplete (End of central directory not found)',
  );
});
