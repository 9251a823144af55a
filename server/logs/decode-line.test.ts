import { expect, test } from 'vitest';
import { GeneratedSession } from '@/e2e/support/generated-session';
import { LARGE_TEAM, recordedText } from '@/e2e/support/logs';
import { decodeLine, decodeUsedPart } from './decode-line';
import { translateEvent } from './translate';

const plan = { id: 'root', cwd: '/srv/app', seed: 7, createdAt: 1000, teammateIds: ['ada'] };
const generated = async () => (await GeneratedSession.of(plan, 300)).frames.join('');

test.each([
  ['recorded', () => recordedText(LARGE_TEAM)],
  ['generated', generated],
])('a %s log gives the same events without its token streams and file lines', async (_kind, load) => {
  const lines = (await load()).trim().split('\n');
  const [whole, used] = [decodeLine, decodeUsedPart].map((decode) =>
    lines.map((line) => decode(Buffer.from(line))),
  );
  const meaningOf = ({ type, seq, time, data }) => [seq, time, translateEvent(type, data, 'root')];
  expect(used.map(meaningOf)).toEqual(whole.map(meaningOf));
  const hasUnusedArray = ({ data }) => Boolean(data?.stream ?? data?.meta?.lines);
  expect([whole.some(hasUnusedArray), used.some(hasUnusedArray)]).toEqual([true, false]);
});

const [message, usage, stream] = [{ content: [] }, { inputTokens: 1 }, [{ texts: ['a'] }]];
const lineOf = (fields) => JSON.stringify({ type: 'assistant/message', ...fields, surfaceOp: 'append' });

test.each([
  ['its usage follows the array', lineOf({ seq: 1, time: 2, data: { message, stream, usage } })],
  ['its seq follows the array', lineOf({ time: 2, data: { message, usage, stream }, seq: 1 })],
  ['the array lies deeper', lineOf({ seq: 1, time: 2, data: { usage, message: { ...message, stream } } })],
  ['it is cut short', lineOf({ seq: 1, time: 2, data: { message, usage, stream } }).slice(0, -25)],
])('a row is parsed whole if %s', (_how, line) => {
  expect(decodeUsedPart(Buffer.from(line))).toEqual(decodeLine(Buffer.from(line)));
});
