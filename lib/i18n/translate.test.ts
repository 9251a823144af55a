import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { IntlMessageFormat } from 'intl-messageformat';
import { expect, test } from 'vitest';
import { aMember, aRunningTask, aTeam } from '@/e2e/support/teams';
import { deriveAttention } from '@/lib/team/derive';
import { explainRefusal, refusal, sayRefusal } from '@/lib/team/refusals';
import { chooseLocale, LANGUAGE_COOKIE } from './choose-locale';
import { inLocale } from './locale';
import { phrase, say, worded } from './translate';
import { ZH as PAGES } from './zh';
import { CLI } from './zh/cli';

const ZH = { ...PAGES, ...CLI };
const CATALOGUES = join('lib', 'i18n', 'zh');

/** The placeholders and tags of a message. Only a tag has children, and plain text has type 0. */
function slotsOf(elements): string[] {
  const slots = elements.flatMap(({ type, value, children, options = {} }) => [
    ...(type === 0 || value === undefined ? [] : [children ? `<${value}>` : value]),
    ...slotsOf([
      ...(children ?? []),
      ...Object.values<{ value: [] }>(options).flatMap((branch) => branch.value),
    ]),
  ]);
  return [...new Set<string>(slots)].sort();
}

test('every translation parses, and has the placeholders and tags of its sentence', () => {
  const slotsIn = (message) => slotsOf(new IntlMessageFormat(message).getAst());
  for (const [sentence, translation] of Object.entries(ZH))
    expect(slotsIn(translation), sentence).toEqual(slotsIn(sentence));
});

test('every sentence of the catalogue is used', () => {
  const sources = ['app', 'components', 'lib', 'server']
    .flatMap((folder) => readdirSync(folder, { recursive: true }).map((name) => join(folder, String(name))))
    .filter((path) => /(?<!\.test)\.tsx?$/.test(path) && !path.startsWith(CATALOGUES))
    .map((path) => readFileSync(path, 'utf8'))
    .join('\n');
  expect(Object.keys(ZH).filter((sentence) => !sources.includes(`'${sentence}'`))).toEqual([]);
});

test('every sentence is translated once', async () => {
  const names = readdirSync(CATALOGUES).filter((name) => name !== 'index.ts');
  const modules = await Promise.all(names.map((name) => import(`./zh/${name.replace('.ts', '')}.ts`)));
  const sentences = modules.flatMap((exports) => Object.values<object>(exports).flatMap(Object.keys));
  expect(sentences.sort()).toEqual(Object.keys(ZH).sort());
});

test.each([
  ['', ['zh-CN', 'en'], 'zh'],
  ['', ['en-GB', 'zh'], 'en'],
  ['', ['fr-FR', ' ZH-hans;q=0.8', 'en;q=0.5'], 'zh'],
  ['', ['fr', '*'], 'en'],
  [`other=1; ${LANGUAGE_COOKIE}=en`, ['zh-CN'], 'en'],
  [`${LANGUAGE_COOKIE}=klingon`, ['zh-CN'], 'zh'],
])('with the cookies “%s” and the languages %j, the page is in %s', (cookies, languages, locale) => {
  expect(chooseLocale(cookies, languages)).toBe(locale);
});

test('what the server says is English for scripts, and crosses the wire in any language', () => {
  const values = { path: '{a}<b>', cause: phrase('it is empty') };
  const sent = JSON.parse(
    JSON.stringify(worded('{path} cannot be read: {cause}. Nothing from it is shown.', values)),
  );
  expect(sent.message).toBe('{a}<b> cannot be read: it is empty. Nothing from it is shown.');
  expect(inLocale('zh', () => say(sent))).toBe('无法读取 {a}<b>：文件为空。未显示其中的任何内容。');
});

test('a refusal is translated by its code, and dsh’s own words are kept', () => {
  const sent = [refusal('TEAM_TASK_DELETED'), explainRefusal('TEAM_NEW_RULE', 'too many')];
  expect(inLocale('zh', () => sent.map(sayRefusal))).toEqual(['任务已被删除。', 'dsh 已拒绝：too many']);
});

test('a snooze holds in both languages', () => {
  const members = [aMember('lead'), aMember('ada', { status: 'failed' })];
  const team = aTeam({ members, tasks: [aRunningTask(1, 'ada')] });
  const snoozes = team.attention.map(({ key }) => ({ key, until: Infinity }));
  const { snoozed } = inLocale('zh', () => deriveAttention({ ...team, snoozes }, team.updatedAt));
  expect(snoozed.map(({ message }) => message)).toEqual(['ada 持有 task-1 时运行失败']);
});
