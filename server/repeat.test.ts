import { expect, onTestFinished, test, vi } from 'vitest';
import { repeat } from './repeat';

test('work that keeps failing is tried again, and reported once', async () => {
  const printed = vi.spyOn(console, 'error').mockReturnValue();
  const stopped = new AbortController();
  onTestFinished(() => stopped.abort());
  const work = vi.fn().mockRejectedValue(new Error('settings.jsonl cannot be read'));
  repeat(work, () => 1, stopped.signal);
  await expect.poll(() => work.mock.calls.length, { timeout: 60_000 }).toBeGreaterThan(2);
  expect(printed.mock.calls).toEqual([['settings.jsonl cannot be read']]);
});
