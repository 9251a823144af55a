import { join } from 'node:path';
import { expect } from '@playwright/test';
import { RECORDING } from '@/demo/recording';
import { card, test } from './support/fixtures';
import { writeFiles } from './support/logs';

test.use({ locale: 'zh-CN' });

/** Names that Chinese keeps, and what the logs of these tests hold in Latin letters. */
const KEPT = [
  /[\w.-]*(\/[\w.~-]+)+|(session-)?[\da-f-]{36}|task-\d+|\b(lead|ada|bob|src|db|seed\.js|deepseek-flash|spawn_teammate)\b/g,
  /\b(dsh|Web|Lead|Token|tok|Shell|MCP|seq|ZIP|UTF|HTML|Markdown|CSV|JSON|Ctrl|Enter|English)\b/g,
  // Messages to agents are English, and React Flow's credit cannot be reworded.
  / (is now assigned|has been reassigned) to .*|^React Flow.*/g,
];

/** Reads the text, and what is only spoken or shown on hover. Commands are set as code, and left out. */
async function expectChinese(page, ...alsoKept: RegExp[]) {
  const texts: string[] = await page.evaluate(() =>
    [...document.querySelectorAll('title, body :not(script, style, code, textarea)')].flatMap((element) => [
      ...[...element.childNodes].flatMap((node) => (node instanceof Text ? node.data : [])),
      ...['aria-label', 'title', 'placeholder'].flatMap((name) => element.getAttribute(name) ?? []),
    ]),
  );
  const stray = texts.filter((text) =>
    /[a-z]{2}/i.test([...alsoKept, ...KEPT].reduce((rest, kept) => rest.replace(kept, ''), text)),
  );
  expect.soft([...new Set(stray)]).toEqual([]);
}

function consoleErrorsOf(page): string[] {
  const errors = [];
  page.on('console', (message) => message.type() === 'error' && errors.push(message.text()));
  page.on('pageerror', (error) => errors.push(error.message));
  return errors;
}

test('a Chinese browser gets Chinese in every view and dialog', async ({ page, startRig }) => {
  const rig = await startRig('0.2.1');
  const lead = await rig.dsh.startLead(join(rig.folder, '快递柜'), '快递柜', '组队完成。');
  await rig.dsh.startLead(join(rig.folder, '快递柜'), '整理文档', '整理一下。');
  for (const task of [
    { subject: '设计表结构', writeScopes: ['src/db'] },
    { subject: '编写查询', blockedBy: ['task-1'] },
    { subject: '准备数据', writeScopes: ['src/db/seed.js'] },
    { subject: '调研' },
  ])
    await lead.service('createTask', { description: '见标题。', ...task });
  const ada = await lead.spawn('ada', '存储', '负责存储。');
  const bob = await lead.spawn('bob', '数据', '负责数据。');
  for (const action of ['claim', 'complete']) await bob.tryUpdateTask('task-4', action);
  await ada.tryUpdateTask('task-1', 'claim');
  await bob.tryUpdateTask('task-3', 'claim');
  await ada.failTurn('余额不足');
  await rig.expectContact(lead.id, 'live');

  const errors = consoleErrorsOf(page);
  const click = (name) => page.getByRole('button', { name, exact: true }).first().click();
  async function visitDialog(button, ...alsoKept) {
    const open = await page.getByRole('dialog', { includeHidden: true }).count();
    await click(button);
    await expect(page.getByRole('dialog', { includeHidden: true })).toHaveCount(open + 1);
    await expectChinese(page, ...alsoKept);
    await page.keyboard.press('Escape');
    await expect(page.getByRole('dialog', { includeHidden: true })).toHaveCount(open);
  }
  async function visitView(name, text) {
    await page.getByRole('tab', { name }).click();
    await expect(page.getByRole('tabpanel')).toContainText(text);
    await expectChinese(page);
  }

  await page.goto(rig.linkTo(lead.id));
  await expect(page.getByRole('region', { name: '关注' })).toContainText('ada 持有 task-1 时运行失败');
  await expect(page).toHaveTitle('(2) 快递柜 · dsh 团队仪表盘');
  await expectChinese(page);
  for (const button of ['关注设置', '新建任务', '命令', '移交', '重试']) await visitDialog(button);

  await card(page, 'task-1').click();
  await expect(page.getByRole('region', { name: '历史' })).toBeVisible();
  await expectChinese(page);
  for (const button of ['编辑', '依赖', '释放', '完成', '删除']) await visitDialog(button);
  await click('重新分配…');
  await page.getByRole('radio', { name: /^bob/ }).check();
  await expectChinese(page);
  await click('分配给 bob');
  await expect(page.getByText('已通知 bob。')).toBeVisible();
  await expectChinese(page);

  await page.goto(`${rig.dashboard.origin}/teams/${lead.id}?member=${lead.id}`);
  await expect(page.getByRole('region', { name: '动态' })).toContainText('人工（通过仪表盘）');
  await expectChinese(page);
  await visitDialog('发消息…');
  await page.keyboard.press('Escape');

  await visitView('依赖图', '关键路径');
  await visitView('范围', '仅供参考');
  await visitView('时间线', '拖动滑块');
  await visitView('相邻会话', '整理文档');
  await visitDialog('发送便条…');
  await visitView('审计', '未观察到任何写入');
  for (const button of ['导出', '分享', '通过…', '要求修改…']) await visitDialog(button);
  await visitDialog('检查命令', /lint|npm test|pytest|cargo check/g);

  // Each of these would otherwise be refused by the server, or by the browser, in English.
  for (const [button, field, typed, problem] of [
    ['检查命令', 'textarea', 'x'.repeat(201), '每行最多 200 个字符'],
    ['要求修改…', 'textarea', ' ', '请说明需要修改什么'],
    ['通过…', 'input', ' ', '请填写姓名'],
    ['关注设置', '[type="number"]', '-1', '请输入 0 到 525600 之间的数字'],
  ]) {
    await click(button);
    const control = page.getByRole('dialog').locator(field).first();
    await control.fill(typed);
    await page.locator('[type="submit"]').click();
    await expect(control).toHaveAccessibleDescription(new RegExp(problem));
    await expect(control).toBeFocused();
    await click('取消');
  }

  await page.getByRole('link', { name: '团队', exact: true }).click();
  await expect(page.getByRole('link', { name: /快递柜/ })).toContainText('2 名队友');
  await expectChinese(page);
  expect(errors).toEqual([]);
});

test('the set-up guide, a warning from the server and the page without a link are in Chinese', async ({
  page,
  scratch,
  serve,
}) => {
  writeFiles(scratch, { 笔记: '你好\n' });
  const { origin, links } = await serve();
  await page.goto(origin);
  await expect(page.getByRole('heading')).toHaveText('需要访问链接才能打开此仪表盘');
  await expect(page.locator('html')).toHaveAttribute('lang', 'zh-CN');
  await expectChinese(page, /Reviewer/g);

  await page.goto(links.lead);
  await expect(page.getByRole('heading', { name: '连接桥接插件' })).toBeVisible();
  await page.locator('input[type="file"]').setInputFiles(join(scratch, '笔记'));
  await expect(page.getByText('无法读取 笔记：它不是 UTF-8 编码的 dsh 会话日志')).toBeVisible();
  await expectChinese(page, /^复制：.*/g);
});

test('the switch changes the page at once, and is remembered', async ({ page, context, serve }) => {
  const { origin, links } = await serve(RECORDING);
  const errors = consoleErrorsOf(page);
  await page.setViewportSize({ width: 390, height: 800 });
  await page.goto(links.lead);
  await expect(page).toHaveTitle(/团队 · dsh 团队仪表盘$/);
  await expect(page.locator('html')).toHaveAttribute('lang', 'zh-CN');
  await page.getByRole('link', { name: /Parcel lockers/ }).click();
  await expect(card(page, 'task-8', '进行中')).toContainText('轮次已结束');

  await page.getByRole('button', { name: 'English' }).click();
  await expect(card(page, 'task-8', 'In progress')).toContainText('Turn ended');
  await expect(page.getByRole('button', { name: '简体中文' })).toBeFocused();
  await expect(page.locator('html')).toHaveAttribute('lang', 'en');
  await expect(page.getByRole('main')).not.toContainText(/前|已完成/);

  await page.goto(origin);
  await expect(page).toHaveTitle(/Teams · dsh Team dashboard$/);
  expect(errors).toEqual([]);
  const stranger = await context.newPage();
  await stranger.goto(`${origin}/?token=revoked`);
  await expect(stranger.getByRole('heading')).toHaveText('This dashboard needs an access link');
});
