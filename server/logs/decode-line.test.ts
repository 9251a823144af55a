/** The trimmed parse must be the plain parse, on good lines and on damaged ones. */
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { GeneratedSession } from '@/e2e/support/generated-session';
import { LARGE_TEAM, recordedText } from '@/e2e/support/logs';
import { decodeLine, decodeTrimmedLine } from './decode-line';
import { parseLog } from './parse-log';

const plan = { id: 'root', cwd: '/srv/app', seed: 7, createdAt: 1000, teammateIds: ['ada'] };
const generated = async () => (await GeneratedSession.of(plan, 300)).frames.join('');
/** A picker gets rows as they are stored, so it turns trimming off. */
const PLAIN = { picker: { seqs: new Set([Infinity]), onRow() {} } };

test.each([
  ['recorded', () => recordedText(LARGE_TEAM)],
  ['generated', generated],
])('a %s log gives the same events either way', async (_kind, load) => {
  const log = [Buffer.from(await load())];
  const trimmed = await parseLog(log);
  expect(trimmed.problem).toBeUndefined();
  expect(trimmed).toEqual(await parseLog(log, PLAIN));
});

test('dsh’s token streams and file lines are not built', async () => {
  const lines = `${await recordedText(LARGE_TEAM)}${await generated()}`.split('\n');
  const rows = lines.map((line) => decodeTrimmedLine(Buffer.from(line)));
  for (const arrayOf of [(row) => row?.data?.stream, (row) => row?.data?.meta?.lines])
    expect(new Set(rows.flatMap((row) => arrayOf(row)?.length ?? []))).toEqual(new Set([0]));
});

test('a damaged line is refused, or accepted, exactly as by the plain parse', () => {
  const piece = {
    texts: ['a', '\n"\\', '任\u0001'],
    dt: [0, -12, 1.5],
    chunk: { ok: true, none: null, in: {} },
  };
  const data = { message: { content: [] }, stream: [piece, [], piece], padding: ' '.repeat(512) };
  const line = Buffer.from(JSON.stringify({ type: 'assistant/message', seq: 1, time: 2, data }));
  expect(decodeTrimmedLine(line).data.stream).toEqual([]);
  const byte = fc.oneof(fc.nat(255), fc.constantFrom(...Buffer.from('[]{},:"\\ 0-.eu')));
  const edit = fc.tuple(fc.nat(line.indexOf('padding')), fc.nat(2), fc.array(byte, { maxLength: 2 }));
  const withoutStream = (row) =>
    JSON.stringify(row, (key, value) => (key === 'stream' && Array.isArray(value) ? [] : value));
  fc.assert(
    fc.property(edit, ([at, removed, inserted]) => {
      const damaged = Buffer.concat([
        line.subarray(0, at),
        Buffer.from(inserted),
        line.subarray(at + removed),
      ]);
      expect(withoutStream(decodeTrimmedLine(damaged))).toBe(withoutStream(decodeLine(damaged)));
    }),
    { seed: 7, numRuns: 20_000, unbiased: true },
  );
});
