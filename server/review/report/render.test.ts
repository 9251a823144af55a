import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { parse } from 'csv-parse/sync';
import fc from 'fast-check';
import { fromMarkdown } from 'mdast-util-from-markdown';
import { gfmFromMarkdown } from 'mdast-util-gfm';
import { gfm } from 'micromark-extension-gfm';
import { expect, test } from 'vitest';
import { anyText, unescapeHtml } from '@/e2e/support/any-text';
import { TeamScript } from '@/e2e/support/team-script';
import { REPORT_FORMATS } from '@/lib/audit/formats';
import { inLocale } from '@/lib/i18n/locale';
import { htmlOf } from './html';
import { markdownOf } from './markdown';
import { list, table } from './nodes';
import { renderReport } from './render';

const HOSTILE =
  '=cmd|x <img src=x onerror=alert(1)> ![i](u) [l](u) `\n```\n# h\n</summary> @team \u001b[2J\u009b\u202e "q", ;=1';

async function hostileReport() {
  const team = new TeamScript();
  team.log('lead', ['session/title', { title: HOSTILE }]);
  team.create({ subject: HOSTILE, description: HOSTILE, writeScopes: [HOSTILE] });
  team.act('ada', 'claim', 1);
  team.write('ada', `@${HOSTILE}`, HOSTILE);
  team.run('ada', `npm test ${HOSTILE}`, 1);
  team.run('ada', 'npm test', 1, HOSTILE);
  team.say('ada', HOSTILE);
  team.act('ada', 'complete', 1);
  await team.records.journal.begin('lead', { kind: 'message', memberId: 'ada', text: HOSTILE });
  const verdict = {
    time: 1,
    taskId: 'task-1',
    revision: 3,
    decision: 'accepted',
    reviewer: HOSTILE,
    note: HOSTILE,
    state: 'current',
    comments: [{ path: HOSTILE, line: 1, quote: [HOSTILE], text: HOSTILE }],
  };
  const waiver = { ...verdict, taskIds: [], finding: HOSTILE, reason: HOSTILE };
  return { ...(await team.audit({ diffs: true })), verdicts: [verdict], waivers: [waiver] };
}

test.each(REPORT_FORMATS)('hostile text in %s cannot control a terminal', async (format) => {
  const printed = renderReport(format, [await hostileReport()], []);
  expect(printed).toContain('onerror');
  expect(printed.replace(/[\r\n\t]/g, '')).not.toMatch(/[\p{Cc}\u202e]/u);
});

const parseMarkdown = (text) =>
  fromMarkdown(text, { extensions: [gfm()], mdastExtensions: [gfmFromMarkdown()] });

test.each([
  'ada log, seq 12; 2026-01-02 03:04',
  '1. a',
  '1) a',
  '- a',
  ' a ',
  'a *b* c',
  'a _b_ c',
  'a &amp; b',
])('“%s” comes back from Markdown as it was', (value) => {
  const [item] = parseMarkdown(markdownOf([list([value])])).children[0].children;
  expect(item.children).toMatchObject([{ type: 'paragraph', children: [{ type: 'text', value }] }]);
});

/** What a reader of the Markdown sees, but for the word joiners that keep a mention inert. */
const shownBy = ({ type, value, children }) =>
  type === 'html'
    ? { '<br>': '\n' }[value]
    : type === 'text'
      ? value.replaceAll('\u2060', '')
      : children?.map(shownBy).join('');

test('any text comes back from a cell, in Markdown and in HTML, with its lines and every character', () => {
  fc.assert(
    fc.property(anyText, (text) => {
      const blocks = table(2, 'Notes', ['Note', 'Next'], [[text, 'next']]);
      const [, row] = parseMarkdown(markdownOf(blocks)).children[1].children;
      expect(row.children.map(shownBy)).toEqual([text, 'next']);
      const [, cell] = /<td>(.*?)<\/td>/s.exec(htmlOf('', blocks));
      expect(cell).not.toMatch(/\n|<(?!br>)/);
      expect(unescapeHtml(cell.replaceAll('<br>', '\n'))).toBe(text);
    }),
    { seed: 1, numRuns: 1000 },
  );
});

const LINES = 'First | line\\\n\n  - indented\twith a tab\n# last';

async function reportWith(text) {
  const team = new TeamScript();
  team.create();
  const reassign = { kind: 'reassign', taskId: 'task-1', expectedRevision: 1, ownerId: 'ada' };
  await team.records.journal.begin('lead', { ...reassign, reason: `Reason ${text}` });
  const message = {
    id: 'm',
    senderId: 'ada',
    targetId: 'bob',
    content: [{ type: 'text', text: `Message ${text}` }],
  };
  team.log('lead', ['team/message/queued', { message }]);
  const verdict = { time: 1, taskId: 'task-1', revision: 1, decision: 'accepted', reviewer: 'A' };
  return { ...(await team.audit()), verdicts: [{ ...verdict, note: `Note ${text}` }] };
}

test.each([
  ['md', (printed) => shownBy(parseMarkdown(printed))],
  ['html', (printed) => unescapeHtml(printed.replaceAll('<br>', '\n'))],
  ['csv', (printed) => parse(printed, { bom: true }).flat().join()],
])('a note, a reason and a message keep their lines in %s', async (format, read) => {
  const shown = read(renderReport(format, [await reportWith(LINES)], []));
  for (const kind of ['Note', 'Reason', 'Message']) expect(shown).toContain(`${kind} ${LINES}`);
});

test('a spreadsheet that splits CSV at tabs finds no formula after one', async () => {
  const printed = renderReport('csv', [await reportWith('a\t=1+1\t @b')], []);
  expect(printed).not.toMatch(/\t *[=@]/);
  expect(printed.replaceAll('\u2060', '')).toContain('a\t=1+1\t @b');
});

test('hostile text stays text in Markdown', async () => {
  const tree = parseMarkdown(renderReport('md', [await hostileReport()], []));
  const nodes = [tree];
  for (const node of nodes) nodes.push(...(node.children ?? []));
  const ofType = (type) => nodes.filter((node) => node.type === type);

  expect([...ofType('image'), ...ofType('link')]).toEqual([]);
  expect(ofType('html').flatMap(({ value }) => (value === '<br>' ? [] : value))).toEqual([
    expect.stringMatching(/^<details><summary>[^<]*<\/summary>$/),
    '</details>',
  ]);
  expect(ofType('heading').filter(({ depth }) => depth === 1)).toHaveLength(1);
  for (const { children: rows } of ofType('table'))
    expect(new Set(rows.map((row) => row.children.length)).size).toBe(1);
  expect(ofType('text').filter(({ value }) => value.includes('@team'))).toEqual([]);
});

test('hostile text stays text in HTML, which loads nothing', async () => {
  const html = renderReport('html', [await hostileReport()], []);
  expect(html).not.toMatch(/<(?:img|script|a|link|\/summary)\b/);
  expect(html).toContain("default-src 'none'");
});

test('hostile text stays in its cell in CSV, and is no formula', async () => {
  const rows = parse(renderReport('csv', [await hostileReport()], []), { bom: true, columns: true });
  expect(rows.find(({ record }) => record === 'task').text).toMatch(/^'=cmd.*"q", ;=1$/s);
  expect(rows.flatMap(Object.values).filter((cell) => /^\s*[=+\-@]/.test(cell))).toEqual([]);
});

test('CSV marks the start of each hunk of a diff', async () => {
  const report = await hostileReport();
  report.writes[0].diff = { hunks: [['-a', '+b'], ['+c']] };
  const rows = parse(renderReport('csv', [report], []), { bom: true, columns: true });
  expect(rows.find(({ record }) => record === 'write').text).toBe("'@@\n-a\n+b\n@@\n+c");
});

test('JSON gives hostile text back unchanged', async () => {
  expect(JSON.parse(renderReport('json', [await hostileReport()], [])).teams[0].title).toBe(HOSTILE);
});

test.each(REPORT_FORMATS)(
  '%s carries the verdicts, the operator’s actions, the gaps and each log’s hash',
  async (format) => {
    const team = new TeamScript();
    team.create();
    await team.records.journal.begin('lead', {
      kind: 'reassign',
      taskId: 'task-1',
      expectedRevision: 1,
      ownerId: 'ada',
      reason: 'Because',
    });
    const verdicts = [
      {
        time: 1,
        taskId: 'task-1',
        revision: 1,
        decision: 'accepted',
        reviewer: 'Reviewer one',
        note: 'Looks fine',
      },
    ];
    const report = { ...(await team.audit({ without: ['bob'] })), verdicts };
    const hashes = report.logs.map(({ path }) =>
      createHash('sha256').update(readFileSync(path)).digest('hex'),
    );
    const printed = renderReport(format, [report], []);

    expect(hashes).toHaveLength(2);
    for (const words of [
      'Reviewer one',
      'Looks fine',
      'Because',
      'The work of bob is not shown',
      'lower bound',
      ...hashes,
    ])
      expect(printed).toContain(words);
  },
);

test('a report can be written in Chinese', async () => {
  const report = await hostileReport();
  expect(inLocale('zh', () => renderReport('html', [report], []))).toMatch(
    /lang="zh-CN".*超出 task-1 当时的写入范围/s,
  );
});

test('a here-document is file content, and goes into a report only with the diffs', async () => {
  const team = new TeamScript();
  team.run('ada', 'cat > a.js <<EOF\nconst mine = 1;\nEOF\nnpm test');
  expect((await team.audit()).commands[0].command).toBe('cat > a.js <<EOF\n…\nEOF\nnpm test');
  expect((await team.audit({ diffs: true })).commands[0].command).toContain('const mine');
});
