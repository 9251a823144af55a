import fc from 'fast-check';
import { expect, test } from 'vitest';
import { GeneratedSession } from '@/e2e/support/generated-session';
import { LARGE_TEAM, recordedText } from '@/e2e/support/logs';
import { decodeLine, decodeUsedPart } from './decode-line';
import { translateEvent } from './translate';

const plan = { id: 'root', cwd: '/srv/app', seed: 7, createdAt: 1000, teammateIds: ['ada'] };
const generated = async (shape) => (await GeneratedSession.of({ ...plan, shape }, 300)).frames.join('');

test.each([
  ['recorded', () => recordedText(LARGE_TEAM)],
  ['streamed', () => generated('streamed')],
  ['plain', () => generated('plain')],
])('a %s log gives the same events without its reasoning, streams and files', async (kind, load) => {
  const lines = (await load()).trim().split('\n');
  const [whole, used] = [decodeLine, decodeUsedPart].map((decode) =>
    lines.map((line) => decode(Buffer.from(line))),
  );
  const meaningOf = ({ type, seq, time, data }) => [seq, time, translateEvent(type, data, 'root')];
  expect(used.map(meaningOf)).toEqual(whole.map(meaningOf));
  const hasUnusedArray = ({ data }) => Boolean(data?.stream ?? data?.meta?.lines);
  expect([whole.some(hasUnusedArray), used.some(hasUnusedArray)]).toEqual([true, false]);
  const hasUnusedText = ({ data }) =>
    data?.message?.content?.some(
      ({ type, text }) => text && (type === 'reasoning' || /^<path>.*\n1: /s.test(text)),
    );
  // The recorded log has no such text.
  expect([whole.some(hasUnusedText), used.some(hasUnusedText)]).toEqual([kind !== 'recorded', false]);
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

test('no text can pass for the end of a part that is left out', () => {
  const piece = fc.constantFrom(
    ...['"', '\\', '}', '"}', '"}]', '\n', 'n', '任', ',"stream":[', ',"lines":[', '[exit code: 1]'],
    ...[
      '<path>a',
      '</path>\n<type>file</type>\n<content>\n',
      '\n</content>',
      '\n[still running after 1ms; moved to background job j]',
    ],
  );
  const text = fc.array(piece).map((pieces) => pieces.join(''));
  const view = text.map((inside) => `<path>a</path>\n<type>file</type>\n<content>\n${inside}\n</content>`);
  const block = fc.record({ type: fc.constantFrom('reasoning', 'text'), text: fc.oneof(text, view) });
  const meta = fc.constantFrom(undefined, { path: 'b', lines: [1] }, { stopped: true });
  const type = fc.constantFrom('assistant/message', 'tool/result');
  const meaningOf = ({ type, data }) => translateEvent(type, data, 'root');
  fc.assert(
    fc.property(type, fc.array(block, { maxLength: 3 }), meta, (type, content, meta) => {
      const message = { role: 'tool', source: { callId: 'c' }, content };
      const data = type === 'tool/result' ? { message, meta } : { message, usage, stream };
      const line = Buffer.from(lineOf({ type, seq: 1, time: 2, data }));
      expect(meaningOf(decodeUsedPart(line))).toEqual(meaningOf(decodeLine(line)));
    }),
    { seed: 7, numRuns: 1000 },
  );
});
