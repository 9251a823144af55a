/** Times a change to the screen in the same way for any page. */
import type { Page } from '@playwright/test';
import { inMs } from './reading-tools';
import { percentile } from './result';

const GIVE_UP_MS = 30_000;

/**
 * Starts to watch for `text` in the first element that matches `selector`. The function that it returns gives the
 * system time just after the frame that first held it was painted.
 */
export async function watchPaint(page: Page, selector: string, text: string): Promise<() => Promise<number>> {
  const watch = await page.evaluateHandle(
    ([selector, text, giveUpMs]) => ({
      painted: new Promise<number>((resolve, reject) => {
        const timer = setTimeout(() => reject(new Error(`${selector} never showed "${text}"`)), giveUpMs);
        const observer = new MutationObserver(() => {
          if (!document.querySelector(selector)?.textContent.includes(text)) return;
          observer.disconnect();
          clearTimeout(timer);
          // A message that is posted from a frame's callback arrives once that frame has been painted.
          const { port1, port2 } = new MessageChannel();
          port1.onmessage = () => resolve(Date.now());
          requestAnimationFrame(() => port2.postMessage(null));
        });
        observer.observe(document.body, { subtree: true, childList: true, characterData: true });
      }),
    }),
    [selector, text, GIVE_UP_MS] as const,
  );
  // Asked for at once, so that the asking is not part of what is timed.
  const painted = watch.evaluate(({ painted }) => painted);
  await page.evaluate(() => undefined);
  return () => painted;
}

export function describeTimes(samples: readonly number[]): string {
  return `median ${inMs(percentile(samples, 50))}, p95 ${inMs(percentile(samples, 95))}`;
}
