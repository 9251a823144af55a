import { expect, onTestFinished, test, vi } from 'vitest';
import { OpenerCodes } from './opener-codes';

test('a code works once, and for two minutes', () => {
  vi.useFakeTimers();
  onTestFinished(() => void vi.useRealTimers());
  const codes = new OpenerCodes();
  const [early, late] = [codes.create(), codes.create()];
  vi.advanceTimersByTime(119_000);
  expect([codes.spend('guess'), codes.spend(early), codes.spend(early)]).toEqual([false, true, false]);
  vi.advanceTimersByTime(1000);
  expect(codes.spend(late)).toBe(false);
});
