import { expect } from '@playwright/test';
import { card, test as base } from './support/fixtures';
import { BoardLog, SHAPES, type Shape } from './support/large-boards';

const SIZE = 2560;
const LAST = `task-${SIZE}`;

const test = base.extend<{ open: (shape: Shape, query?: string) => Promise<BoardLog> }>({
  open: ({ page, scratch, serve }, use) =>
    use(async (shape, query = '') => {
      const log = new BoardLog(scratch, SIZE, shape);
      const { origin, tokens } = await serve(log.path);
      await page.goto(`${origin}/teams/${log.teamId}?token=${tokens.lead}&${query}`);
      return log;
    }),
});

const focused = (page) => page.locator('[data-task]:focus-within');
const expectFocusOn = async (page, taskId) => {
  await expect(focused(page)).toHaveAttribute('data-task', taskId);
  await expect(focused(page)).toBeInViewport();
};
/** The page grows as what comes into view is measured, so it takes more than one scroll. */
const scrollToEnd = (page, last) =>
  expect(async () => {
    await page.evaluate(() => scrollTo(0, document.body.scrollHeight));
    await expect(last).toBeInViewport({ timeout: 500 });
  }).toPass();

for (const width of [390, 1440]) {
  test(`at ${width} px, scrolling reaches the last card, and leaves no gap on the way`, async ({
    page,
    open,
  }) => {
    await page.setViewportSize({ width, height: 900 });
    await open(SHAPES['a chain']);
    const blocked = page.getByRole('region', { name: 'Blocked' });
    await expect(blocked.getByRole('listitem').first()).toHaveAttribute('aria-setsize', `${SIZE - 1}`);
    await page.evaluate(() => scrollTo(0, document.body.scrollHeight / 2));
    const places = () =>
      page.evaluate(() =>
        [150, 890].map(
          (y) => document.elementFromPoint(innerWidth / 4, y).closest('li')?.ariaPosInSet > 1000,
        ),
      );
    await expect.poll(places).toEqual([true, true]);
    await expect(blocked.getByRole('heading', { level: 2 })).toBeInViewport();
    expect(await page.locator('[data-task]').count()).toBeLessThan(50);
    await scrollToEnd(page, card(page, LAST));
  });
}

test('the keyboard walks a long column, and keeps its place when the card is scrolled away', async ({
  page,
  open,
}) => {
  const log = await open(SHAPES['a chain']);
  await card(page, 'task-2').getByRole('button').focus();
  for (let step = 0; step < 40; step += 1) await page.keyboard.press(step % 2 ? 'j' : 'Tab');
  await expectFocusOn(page, 'task-42');

  await scrollToEnd(page, card(page, LAST));
  log.revise(1, { status: 'completed' });
  await expect(card(page, 'task-2', 'Ready')).toBeAttached();
  await page.keyboard.press('k');
  await expectFocusOn(page, 'task-41');
  for (const [key, taskId] of [
    ['End', LAST],
    ['k', `task-${SIZE - 1}`],
    ['l', 'task-2'],
    ['h', 'task-3'],
  ]) {
    await page.keyboard.press(key);
    await expectFocusOn(page, taskId);
  }
});

for (const [shape, next] of [
  ['a chain', 'h'],
  ['a fan', 'k'],
]) {
  test(`the graph of ${shape} starts at a size that can be read, and keys and search reach any task`, async ({
    page,
    open,
  }) => {
    await open(SHAPES[shape], 'view=graph');
    await page.locator('[data-graph]').scrollIntoViewIfNeeded();
    await expect(card(page, 'task-2')).toContainText('← task-1 (bob)');
    await expect(card(page, 'task-2')).toBeInViewport({ ratio: 0.9 });
    expect((await card(page, 'task-2').boundingBox()).height).toBeGreaterThan(55);
    expect(await page.locator('[data-task]').count()).toBeLessThan(50);

    for (const key of ['j', 'End']) await page.keyboard.press(key);
    await expectFocusOn(page, LAST);
    for (let step = 0; step < 20; step += 1) await page.keyboard.press(step % 2 ? next : 'Shift+Tab');
    await expectFocusOn(page, `task-${SIZE - 20}`);

    await page.getByRole('searchbox', { name: 'Search tasks' }).fill('task-1280');
    await expect(card(page, 'task-1280')).toBeInViewport();
    await page.getByRole('button', { name: 'Clear' }).click();
    await expect(card(page, 'task-1')).toBeInViewport();
    await page.getByRole('img', { name: 'Overview of the graph' }).click();
    await expect(page.locator('[data-task^="task-12"]').first()).toBeAttached();
    await expect(card(page, 'task-1')).not.toBeInViewport();
  });
}

test('the graph lists every task that has no dependency', async ({ page, open }) => {
  await open(() => ({}), 'view=graph');
  await expect(card(page, 'task-1')).toContainText('Ready');
  await scrollToEnd(page, card(page, LAST));
});

test('a crowded path lists a few tasks and then more, and scrolling reaches the last path', async ({
  page,
  open,
}) => {
  await open(SHAPES['64 running on one folder'], 'view=scopes');
  const crowded = page.locator('[data-path="src"]');
  await expect(crowded).toContainText('task-8 and 56 more');
  await crowded.getByRole('button', { name: 'Show 56 more' }).click();
  await expect(crowded.getByRole('button')).toHaveCount(64);
  await scrollToEnd(page, page.locator('[data-path="src/webhooks/part-2557"]'));
});

test('the drawer lists the first tasks that one blocks, and more when asked', async ({ page, open }) => {
  await open(SHAPES['a fan'], 'task=task-1');
  const blocks = page.getByRole('dialog').getByRole('region', { name: 'Blocks' });
  await expect(blocks.getByRole('listitem')).toHaveCount(12);
  await blocks.getByRole('button', { name: 'Show 100 more of 2547' }).click();
  await expect(blocks.getByRole('listitem')).toHaveCount(112);
});
