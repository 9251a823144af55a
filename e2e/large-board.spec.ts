import { expect } from '@playwright/test';
import { card, test as base } from './support/fixtures';
import { BoardLog, SHAPES, type Shape } from './support/large-boards';

const SIZE = 2560;
const LAST = `task-${SIZE}`;

const test = base.extend<{ open: (shape: Shape, query?: string, size?: number) => Promise<BoardLog> }>({
  open: ({ page, scratch, serve }, use) =>
    use(async (shape, query = '', size = SIZE) => {
      const log = new BoardLog(scratch, size, shape);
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
  await page.setViewportSize({ width: 1000, height: 900 });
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

for (const size of [12, SIZE]) {
  test(`in a graph of ${size}, Enter goes from a search to its match`, async ({ page, open }) => {
    const chain = SHAPES['a chain'];
    await open((number) => (number === size ? {} : chain(number)), 'view=graph', size);
    await expect(card(page, 'task-1')).toBeVisible();
    const search = page.getByRole('searchbox', { name: 'Search tasks' });
    // The last has no dependency, and task-1 is also the start of other ids.
    for (const taskId of ['task-9', `task-${size - 5}`, `task-${size}`, 'task-1']) {
      await search.fill(taskId);
      await page.keyboard.press('Enter');
      await expectFocusOn(page, taskId);
      await expect(focused(page)).toBeInViewport({ ratio: 0.95 });
    }
    await search.fill('no such words');
    await page.keyboard.press('Enter');
    await expect(search).toBeFocused();
  });
}

test('a graph fits again when it grows or the window narrows, until it is moved', async ({ page, open }) => {
  await page.setViewportSize({ width: 1000, height: 900 });
  const log = await open(SHAPES['a chain'], 'view=graph', 2);
  const expectAllInView = async () => {
    for (const task of await page.locator('[data-task]').all())
      await expect(task).toBeInViewport({ ratio: 0.99 });
  };
  const add = async (taskId) => {
    log.addTask();
    await expect(card(page, taskId)).toBeAttached();
  };
  // To select a task is not to move the graph.
  await card(page, 'task-2').click();
  for (const taskId of ['task-3', 'task-4']) await add(taskId);
  await expectAllInView();
  await page.setViewportSize({ width: 640, height: 900 });
  await expectAllInView();

  const view = page.locator('.react-flow__viewport');
  const { x, y } = await page.locator('[data-graph]').boundingBox();
  await page.mouse.move(x + 20, y + 10);
  await page.mouse.down();
  await page.mouse.move(x + 120, y + 20, { steps: 3 });
  await page.mouse.up();
  const moved = await view.getAttribute('style');
  await add('task-5');
  await expect(view).toHaveAttribute('style', moved);
  await page.getByRole('button', { name: 'Fit View' }).click();
  await add('task-6');
  await expectAllInView();
});

test('a long name leaves room for the count of root blockers', async ({ page, open }) => {
  const roots = [1, 2, 3, 4, 5].map((number) => `task-${number}`);
  const held = { status: 'in_progress', ownerId: 'long' };
  const log = await open((number) => (number <= 5 ? held : { blockedBy: roots }), 'view=graph', 6);
  log.addMember('long', 'the-database-migration-specialist');
  await expect(card(page, 'task-6')).toContainText('the-database');
  await expect(card(page, 'task-6').getByText('+4', { exact: true })).toBeInViewport({ ratio: 0.99 });
  await card(page, 'task-6').click();
  await expect(page.getByRole('status', { name: 'Graph summary' })).toContainText('Root blockers (5)');
});

test('Escape deselects in the graph, and the focus never drops to the page', async ({ page, open }) => {
  const log = await open(SHAPES['a fan'], 'view=graph', 4);
  const task = card(page, 'task-2').getByRole('button');
  const deselect = page.getByRole('button', { name: 'Deselect' });
  for (let press = 0; press < 2; press += 1) await task.press('Enter');
  await expect(page.getByRole('dialog')).toBeVisible();
  await page.keyboard.press('Escape');
  await expectFocusOn(page, 'task-2');
  await expect(deselect).toBeVisible();
  await page.keyboard.press('Escape');
  await expect(deselect).toBeHidden();

  for (const key of ['Enter', 'Escape']) {
    await task.press('Enter');
    await deselect.press(key);
    await expect(deselect).toBeHidden();
    await expectFocusOn(page, 'task-2');
  }
  for (const [blockedBy, inGraph] of [
    [[], 0],
    [['task-3'], 1],
  ]) {
    log.revise(2, { blockedBy });
    await expect(page.locator('[data-graph] [data-task="task-2"]')).toHaveCount(inGraph);
    await expectFocusOn(page, 'task-2');
  }
  log.revise(2, { status: 'deleted' });
  const panel = page.getByRole('tabpanel');
  await expect(panel).toBeFocused();

  const search = page.getByRole('searchbox', { name: 'Search tasks' });
  await search.fill('task-3');
  await search.press('Escape');
  await expect(panel).toBeFocused();
  await page.getByRole('button', { name: 'Clear' }).press('Enter');
  await expect(panel).toBeFocused();
});

test('a scope with a star is said to be literal', async ({ page, open }) => {
  await open((number) => ({ writeScopes: [number === 1 ? 'src/*.ts' : 'src/a.ts'] }), 'view=scopes', 2);
  await expect(page.locator('[data-path="src/*.ts"]')).toContainText('dsh has no wildcards');
  await expect(page.getByText('dsh has no wildcards')).toHaveCount(1);
});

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
