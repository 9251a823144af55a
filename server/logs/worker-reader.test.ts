import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect, onTestFinished, test, vi } from 'vitest';
import { folderWith } from '@/e2e/support/hub';
import { startWorkerReader } from './worker-reader';

/** It dies of the path `fatal`, and answers any other call with its thread's id. */
const WORKER = `
import { parentPort, threadId } from 'node:worker_threads';
parentPort.on('message', ({ i, a }) => {
  if (JSON.stringify(a).includes('fatal')) throw new Error('out of luck');
  parentPort.postMessage({ t: 's', i, r: { threadId } });
});`;

function start() {
  const logged = vi.spyOn(console, 'error').mockImplementation(() => undefined);
  const reader = startWorkerReader(pathToFileURL(join(folderWith({ 'worker.mjs': WORKER }), 'worker.mjs')));
  onTestFinished(() => reader.stop().then(() => logged.mockRestore()));
  return { reader, logged };
}

const file = (path) => ({ source: { kind: 'file', path } });
const answered = { threadId: expect.any(Number) };

test('a log that kills the reader is called unreadable, and the reads beside it and after it are answered', async () => {
  const { reader, logged } = start();
  const before = await reader.foldLog(file('fine'));
  const cursor = { offset: 9, nextSeq: 2 };
  expect(
    await Promise.all([
      reader.foldLog({ ...file('fatal'), cursor }),
      reader.foldLog(file('fine')),
      reader.readTaskText(file('fine').source),
    ]),
  ).toMatchObject([
    { events: [], position: cursor, continued: true, problem: { code: 'LOG_UNREADABLE' } },
    answered,
    answered,
  ]);
  const after = await reader.foldLog(file('fine'));
  expect(after).toEqual(answered);
  expect(after).not.toEqual(before);
  expect(logged).toHaveBeenCalledWith(expect.stringMatching(/log reader stopped.*out of luck/));
});

test('a search that kills the reader is a warning, and a read with no way to say so is rejected', async () => {
  const { reader } = start();
  expect(await reader.discoverLogs('fatal', {})).toMatchObject({
    logs: [],
    warnings: [{ code: 'PATH_UNREADABLE', path: 'fatal' }],
  });
  await expect(reader.readTaskText(file('fatal').source)).rejects.toThrow('the log reader stopped');
});

test('a reader that was stopped is not reported, and does not start again', async () => {
  const { reader, logged } = start();
  await reader.stop();
  expect(await reader.foldLog(file('fine'))).toMatchObject({ problem: { code: 'LOG_UNREADABLE' } });
  expect(logged).not.toHaveBeenCalled();
});
