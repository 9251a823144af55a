import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setImmediate } from 'node:timers/promises';
import { compress } from '@bokuweb/zstd-wasm';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { GeneratedSession } from '@/e2e/support/generated-session';
import { folderWith } from '@/e2e/support/hub';
import { LogFile } from './log-file';
import { parseBatch } from './parse-ahead';

test('a log reads the same with a helper, even if it is damaged or cut, or the helper fails at times', async () => {
  const { frames } = await GeneratedSession.of({ id: 'root', cwd: '/app', seed: 7, createdAt: 1 }, 600);
  const whole = Buffer.concat(frames.map((text) => compress(Buffer.from(text), 3)));
  const path = join(folderWith(), 'log');
  const parse = (helpers) => LogFile.use(path, (file) => file.parse({}, helpers));
  const place = fc.option(fc.nat(whole.length - 1), { freq: 2 });
  let helped = 0;
  await fc.assert(
    fc.asyncProperty(place, place, fc.infiniteStream(fc.nat(3)), async (cut, flip, luck) => {
      const bytes = Buffer.from(whole);
      if (flip !== null) bytes[flip] ^= 0xff;
      writeFileSync(path, bytes.subarray(0, cut ?? undefined));
      const helper = {
        isReady: () => luck.next().value > 0,
        async parseBatch(batch, header) {
          if (luck.next().value === 0) throw new Error('the helper has stopped');
          // It answers late, so that this thread gets ahead of it.
          await setImmediate();
          const parsed = await parseBatch(batch, header);
          if (parsed) helped += 1;
          return parsed;
        },
        stop() {},
      };
      expect(await parse(() => helper)).toEqual(await parse());
    }),
    { seed: 7, numRuns: 20, unbiased: true },
  );
  expect(helped).toBeGreaterThan(20);
});
