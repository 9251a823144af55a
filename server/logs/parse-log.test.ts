import { readFileSync } from 'node:fs';
import { compress } from '@bokuweb/zstd-wasm';
import { beforeAll, describe, expect, test } from 'vitest';
import { logText, recordedLogPath, rowsText, SMALL_TEAM, splitFrames, taskRow } from '@/e2e/support/logs';
import { MAX_LINE_BYTES } from './limits';
import { parseLog } from './parse-log';
import { loadZstd, ZSTD_MAGIC } from './zstd-frames';

const parse = (content) => parseLog([Buffer.from(content)]);
const log = logText({ id: 'root' }, [taskRow('root', 1), taskRow('root', 2)]);
const frames = splitFrames(readFileSync(recordedLogPath(SMALL_TEAM)));
const text = (words) => ({ type: 'text', text: words });

beforeAll(loadZstd);

test.each([
  ['a BOM', `\ufeff${log}`],
  ['CRLF', log.replaceAll('\n', '\r\n')],
  ['blank lines', `\n${log.replaceAll('\n', '\n \r\n\n')}`],
  ['no final newline', log.trimEnd()],
])('a log saved with %s reads as a clean one', async (_how, saved) => {
  const { events, torn, problem } = await parse(saved);
  expect({ events, torn, problem }).toEqual({
    events: (await parse(log)).events,
    torn: false,
    problem: undefined,
  });
  expect(events).toHaveLength(2);
});

test('a log that a person compressed whole reads as a clean one', async () => {
  expect((await parse(compress(Buffer.from(log.trimEnd())))).events).toEqual((await parse(log)).events);
});

test.each([
  ['UTF-16', Buffer.from(`\ufeff${log}`, 'utf16le')],
  ['other JSON', '{"name":"app"}\n'],
  ['prose', 'Dear reviewer,\n'],
  ['prose that starts like a frame', '(see below)\n'],
])('%s is not a log', async (_what, content) => {
  expect((await parse(content)).problem).toMatchObject({
    code: 'NOT_A_LOG',
    cause: 'it is not a dsh session log in UTF-8',
  });
});

test('a torn frame is left for the next read, even if only its checksum is missing', async () => {
  const whole = Buffer.concat(frames.slice(0, 3));
  const read = await parse(Buffer.concat([whole, frames[3].subarray(0, -2)]));
  expect([read.torn, read.problem, read.position.offset]).toEqual([true, undefined, whole.length]);
});

test('a frame with a bad checksum ends the valid prefix', async () => {
  const damaged = Buffer.from(frames[5]);
  damaged[damaged.length - 1] ^= 1;
  const read = await parse(Buffer.concat(frames.with(5, damaged)));
  expect(read.problem.code).toBe('LOG_DAMAGED');
  expect(read.events).toEqual((await parse(Buffer.concat(frames.slice(0, 5)))).events);
});

test.each([
  ['LOG_DAMAGED', '{"type":"team/task","seq":2,\n'],
  ['LOG_DAMAGED', Buffer.from([0x22, 0xff, 0x22, 0x0a])],
  ['LOG_SEQ_GAP', rowsText([taskRow('root', 3)], 5)],
  ['LOG_SEQ_GAP', rowsText([taskRow('root', 3)], 1)],
])('%s keeps the events before it, and none after', async (code, bad) => {
  const read = await parse(
    Buffer.concat([log, bad, rowsText([taskRow('root', 4)], 2)].map((part) => Buffer.from(part))),
  );
  expect([read.problem.code, read.events.length]).toEqual([code, 2]);
});

test('packed rows count for the events that they stand for, and unknown events and fields are skipped', async () => {
  const packed = [
    { type: 'text-chunks', seq0: 1, time0: 1, data: { texts: ['a', 'b', 'c'] } },
    { type: 'tool-call-chunks', seq0: 4, time0: 1, data: { args: ['{', '}'] } },
  ];
  const rows = packed.map((row) => `${JSON.stringify(row)}\n`).join('');
  const read = await parse(
    logText({ id: 'root', version: 0 }, [['constructor', {}]]) +
      rows +
      rowsText([taskRow('root', 1, { priority: 1 })], 6),
  );
  expect(read.problem).toBeUndefined();
  expect(read.events).toMatchObject([{ kind: 'task', sessionId: 'root', format: 0, seq: 6 }]);
  expect(read.events[0].task).not.toHaveProperty('priority');
});

test('reasoning, prompts, tool output, injected context and secrets go no further', async () => {
  const message = { id: 'm', source: { kind: 'agent-message', senderSessionId: 'ada' } };
  const { events } = await parse(
    logText({ id: 'root' }, [
      ['system/message', { message: { content: [text('PLANTED')] } }],
      ['request/header', { header: { config: { model: 'm', stop: ['PLANTED'] }, system: 'PLANTED' } }],
      ['assistant/message', { message: { content: [{ type: 'reasoning', text: 'PLANTED' }] } }],
      ['tool/result', { message: { role: 'tool', source: { callId: 'c' }, content: [text('M PLANTED')] } }],
      ['user/message', { id: 'c', source: { kind: 'runtime-context' }, content: [text('PLANTED')] }],
      [
        'user/message',
        {
          ...message,
          content: [{ type: 'reasoning', text: 'PLANTED' }, text('Use sk-PLANTED0123456789abcdef')],
        },
      ],
      taskRow('root', 1, { subject: 'sk-PLANTED0123456789abcdef' }),
    ]),
  );
  expect(events.map(({ kind }) => kind)).toEqual(['model', 'said', 'result', 'message', 'task']);
  expect(JSON.stringify(events)).not.toContain('PLANTED');
});

describe('limits', () => {
  const repeatedBlock = (last) => Buffer.from([0b010 | Number(last), 0, 0x10, 0x61]);

  test.each([
    ['declares a huge size', Buffer.from([0b1010_0000, 0xff, 0xff, 0xff, 0xff])],
    [
      'expands from kilobytes to gigabytes',
      Buffer.concat([
        Buffer.from([0, 0x58]),
        ...Array(20_000).fill(repeatedBlock(false)),
        repeatedBlock(true),
      ]),
    ],
  ])('a frame that %s is refused', async (_what, frame) => {
    expect((await parse(Buffer.concat([frames[0], ZSTD_MAGIC, frame]))).problem.code).toBe('LIMIT_EXCEEDED');
  });

  test('a line that never ends is refused', async () => {
    let supplied = 0;
    function* endless() {
      yield Buffer.from(log);
      for (const chunk = Buffer.alloc(2 ** 20, 'x'); ; supplied += chunk.length) yield chunk;
    }
    const read = await parseLog(endless());
    expect([read.problem.code, read.events.length]).toEqual(['LIMIT_EXCEEDED', 2]);
    expect(supplied).toBeLessThanOrEqual(2 * MAX_LINE_BYTES);
  });
});
