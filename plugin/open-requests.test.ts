import { expect, test, vi } from 'vitest';
import { OpenRequests } from './open-requests';

const lead = { id: 'lead', session: { id: 'lead', header: {} } };

function listening(onChange = () => undefined) {
  const listeners = new Map();
  const requests = new OpenRequests(
    { on: (event, listener) => listeners.set(event, listener), get: () => undefined },
    onChange,
  );
  return {
    requests,
    ask: listeners.get('approval/request'),
    question: listeners.get('user-questions/request'),
  };
}

test.each(
  Object.entries({
    'the request cannot be changed': [Object.freeze({ agent: lead })],
    'it has a shape that is not known': [{ agent: lead, questions: 7 }],
    'it has no agent': [{}],
    'it is a teammate’s': [{ agent: { id: 'ada', session: { header: { origin: 'subagent' } } } }],
    'our own listener throws': [{ agent: lead }, () => JSON.parse('{')],
  }),
)('dsh Web’s answer stands, and nothing is left open, when %s', async (_when, [request, onChange]) => {
  const { requests, ask } = listening(onChange);
  const next = vi.fn(async () => 'allowed-once');
  expect(await ask(request, next)).toBe('allowed-once');
  expect([next.mock.calls.length, requests.list(), request.signal]).toEqual([1, [], undefined]);
});

test('an answer that does not fit, or is for another Lead, leaves the request open', async () => {
  const { requests, question } = listening();
  const asked = question(
    { agent: lead, questions: [{ id: 'q', question: 'Which?', options: [{ label: 'a' }, { label: 'b' }] }] },
    () => new Promise(() => undefined),
  );
  const [{ id: requestId }] = requests.list();
  const answer = (given, agent = lead) => requests.answer(agent, { requestId, ...given });
  for (const selected of [[], ['c'], ['a', 'b']])
    await expect(answer({ answers: [{ id: 'q', selected }] })).rejects.toMatchObject({
      code: 'ANSWER_DOES_NOT_FIT',
    });
  await expect(answer({ approve: true })).rejects.toMatchObject({ code: 'ANSWER_DOES_NOT_FIT' });
  const answers = [{ id: 'q', selected: ['b'] }];
  await expect(answer({ answers }, { id: 'other' })).rejects.toMatchObject({ code: 'REQUEST_GONE' });
  await answer({ answers });
  expect(await asked).toEqual({ answers });
});
