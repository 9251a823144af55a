/** From rows of a log to what the board and the feed say of a member. */
import { describe, expect, test } from 'vitest';
import { auditorOf, folderWith, hubOn, statusOf } from '@/e2e/support/hub';
import { ScriptedLogs } from '@/e2e/support/scripted-logs';
import { describeActivity, describeSpending } from '@/lib/team/describe';
import { isLooping } from '@/lib/team/members';
import { Records } from '@/server/records/records';
import { feedOf } from '@/server/review/feed-of';

const FAILED_TESTS = '# tests 3\n# pass 2\n# fail 1\n';
const times = (count, step) => Array.from({ length: count }, (_, index) => step(index));

function logsOf(script) {
  const logs = new ScriptedLogs();
  logs.create();
  logs.log('ada', ['turn/start', {}]);
  logs.act('ada', 'claim', 1);
  script(logs);
  return logs;
}

async function memberAfter(script, id = 'ada') {
  const { teams } = await statusOf(logsOf(script).appendTo(folderWith()));
  return teams[0].members.find((member) => member.id === id);
}

describe('a loop', () => {
  const failTests = (logs) => logs.run('ada', 'npm test', 1, FAILED_TESTS);
  const missEdit = (logs, at) =>
    logs.tool('ada', 'edit', { file_path: 'a.js', old_string: `${at}` }, { code: 'FS_NO_MATCH' });

  test.each(
    Object.entries({
      'the same test fails': failTests,
      'a piped test fails with exit code 0': (logs) =>
        logs.run('ada', 'npm test 2>&1 | tail -5', 0, FAILED_TESTS),
      'an edit of one file never matches': missEdit,
      'it reads and talks in between': (logs) => [
        logs.say('ada', 'Hm.'),
        logs.run('ada', 'cat a.js'),
        failTests(logs),
      ],
      'its edits fail too': (logs, at) => [missEdit(logs, at), failTests(logs)],
      'one line edits and tests, the same each time': (logs) =>
        logs.run('ada', "sed -i 's/a/b/' a.js && npm test", 1, FAILED_TESTS),
      'the test is sent to a file': (logs) => logs.run('ada', 'npm test > /tmp/out.log', 1),
      'it installs again in between': (logs) => [logs.run('ada', 'npm install'), failTests(logs)],
      'it cuts the output another way each time': (logs, at) =>
        logs.run('ada', `npm test 2>&1 | tail -${20 + at}`, 0, FAILED_TESTS),
      'it runs the same sed in between': (logs) => [
        logs.run('ada', "sed -i 's/zzz/y/' a.js"),
        failTests(logs),
      ],
      'it looks at git in between': (logs) => [logs.run('ada', 'git status && git diff'), failTests(logs)],
      'it reads the task again in between': (logs) => [
        logs.tool('ada', 'team_task_get', { task_id: 'task-1' }),
        failTests(logs),
      ],
    }),
  )('is found when %s', async (_when, step) => {
    expect((await memberAfter((logs) => times(10, (at) => step(logs, at)))).repeating.count).toBe(10);
  });

  test.each(
    Object.entries({
      'it edits between tests': (logs) => [logs.write('ada', 'a.js'), failTests(logs)],
      'it edits with sed between tests': (logs, at) => [
        logs.run('ada', `sed -i 's/${at}/b/' a.js`),
        failTests(logs),
      ],
      'it edits with a script between tests': (logs, at) => [
        logs.run('ada', `python3 - <<EOF\nopen('a.js','w').write('${at}')\nEOF`),
        failTests(logs),
      ],
      'each line edits something else and tests': (logs, at) => [
        logs.run('ada', `sed -i 's/${at}/b/' a.js && npm test`, 1, FAILED_TESTS),
        failTests(logs),
      ],
      'each line writes another long file and tests': (logs, at) =>
        logs.run('ada', `cat > a.js <<EOF\n${'x\n'.repeat(900)}${at}\nEOF\nnpm test`, 1, FAILED_TESTS),
      'a linter fixes another file each time': (logs, at) => [
        logs.run('ada', `eslint --fix ${at}.js`, 1),
        failTests(logs),
      ],
      'it tries one failing test after another': (logs, at) =>
        logs.run('ada', `npx vitest run -t case${at}`, 1),
      'it searches for different things in vain': (logs, at) => logs.run('ada', `grep -r name${at} src`, 1),
      'it fetches different pages in vain': (logs, at) =>
        logs.tool('ada', 'web_fetch', { url: `https://a.test/${at}` }, { code: 'HTTP' }),
      'the test passes in between': (logs) => [failTests(logs), logs.run('ada', 'npm test')],
    }),
  )('is not seen when %s', async (_when, step) => {
    expect(isLooping(await memberAfter((logs) => times(20, (at) => step(logs, at))))).toBe(false);
  });

  test('is over once the agent has moved on', async () => {
    const member = await memberAfter((logs) => [
      times(9, () => failTests(logs)),
      times(12, (at) => logs.run('ada', `cat ${at}.js`)),
    ]);
    expect(member.repeating).toBeUndefined();
  });
});

test('retries count until the model answers', async () => {
  const retry = (logs) =>
    logs.log('ada', ['llm/retry', { retry: 1, failure: { message: 'Slow down', code: 'RATE_LIMIT' } }]);
  expect((await memberAfter((logs) => times(5, () => retry(logs)))).retrying).toMatchObject({
    count: 5,
    code: 'RATE_LIMIT',
  });
  expect((await memberAfter((logs) => [retry(logs), logs.say('ada', '')])).retrying).toBeUndefined();
});

test('a timed question stays open after its call has returned, until its reply is taken up', async () => {
  const ask = (logs) =>
    logs.tool(
      'lead',
      'ask_user_question',
      { questions: [{ id: 'q', question: 'Which?' }] },
      { text: '{"pending":true}' },
    );
  const reply = (logs, seq) =>
    logs.log('lead', [
      'user/message',
      { source: { kind: 'user-question-reply', callId: `call-${seq + 1}` } },
    ]);
  expect((await memberAfter(ask, 'lead')).waiting).toMatchObject({ text: 'Which?', isOverdue: true });
  expect((await memberAfter((logs) => reply(logs, ask(logs)), 'lead')).waiting).toBeUndefined();
});

test('a question at the end of a long report is among its last words', async () => {
  const member = await memberAfter((logs) =>
    logs.turn('ada', () => undefined, `${'Work. '.repeat(400)}bcrypt or argon2?`),
  );
  expect(member.lastWords).toMatch(/^….*bcrypt or argon2\?$/);
});

test('a context is as full as its last request, and unknown after a compaction', async () => {
  const reply = (logs) => {
    logs.log('ada', ['request/context', { contextWindow: 1000 }]);
    logs.log('ada', [
      'assistant/message',
      { message: { content: [] }, usage: { inputTokens: 100, cacheReadTokens: 500, outputTokens: 50 } },
    ]);
  };
  const member = await memberAfter((logs) => times(2, () => reply(logs)));
  expect(member.context).toEqual({ used: 600, window: 1000 });
  expect([describeSpending([member], 120_000), describeSpending([member], 600_000)]).toEqual([
    '1.3K tok, 650 a minute',
    '1.3K tok',
  ]);
  const compacted = (logs) => [
    reply(logs),
    logs.log('ada', ['compaction/summary', { usage: { inputTokens: 900 } }]),
  ];
  expect((await memberAfter(compacted)).context).toBeUndefined();
});

test('a running command is known by its masked description', async () => {
  const args = { command: 'npm test', description: 'Run the tests again with password=hunter2hunter2' };
  const member = await memberAfter((logs) =>
    logs.log('ada', ['tool/call', { callId: 'c', name: 'bash', arguments: JSON.stringify(args) }]),
  );
  expect(describeActivity({ ...member, status: 'running' }).label).toBe(
    'Run the tests again with password=[masked]',
  );
});

test('a feed collapses repeats, pages without a gap, and holds no output, reasoning or secret', async () => {
  const logs = logsOf((script) => {
    script.tell('lead', 'ada', 'Begin.');
    script.log('ada', ['todo/write', { todos: [{ content: 'Fix it', status: 'in_progress' }] }]);
    script.run('ada', "API_KEY=sk-abcdefghij0123456789abcd sed -i 's/a/b/' a.js", 0, 'OUTPUT');
    times(78, () => [
      script.say('ada', 'Once more.', 'REASONING'),
      script.run('ada', 'npm test', 1, 'OUTPUT'),
    ]);
    script.tell('ada', 'lead', 'I give up.');
  });
  const records = new Records(folderWith());
  const hub = await hubOn([logs.appendTo(folderWith())], { records });
  const [team, auditor] = [await hub.open('lead'), auditorOf(hub, records)];
  const pages = [await feedOf({ auditor, records }, team, 'ada', { limit: 2 })];
  while (pages.at(-1).nextCursor !== undefined)
    pages.push(
      await feedOf({ auditor, records }, team, 'ada', { limit: 2, before: pages.at(-1).nextCursor }),
    );

  expect(pages).toHaveLength(3);
  expect(pages.flatMap(({ entries }) => entries)).toMatchObject([
    { step: { kind: 'message', message: { text: 'I give up.' } } },
    { count: 78, step: { command: 'npm test', state: 'failed', exitCode: 1 } },
    { count: 78, step: { text: 'Once more.' } },
    { count: 1, step: { state: 'done', paths: ['/srv/app/a.js'] } },
    { step: { todos: [{ content: 'Fix it' }] } },
    { step: { message: { text: 'Begin.' } } },
    { step: { about: 'claim task-1' } },
  ]);
  expect(JSON.stringify(pages)).not.toMatch(/OUTPUT|REASONING|sk-abc/);
});
