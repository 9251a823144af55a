import { expect, test } from 'vitest';
import { userLocale } from './language';

test.each([
  [{ LANG: 'zh_CN.UTF-8' }, 'en-US', 'zh'],
  [{ LC_ALL: 'C', LC_MESSAGES: 'zh_CN', LANG: 'zh_CN' }, 'zh-CN', 'en'],
  [{ LC_ALL: '', LC_MESSAGES: 'zh_SG', LANG: 'en_GB.UTF-8' }, 'en-US', 'zh'],
  [{ LANG: 'fr_FR.UTF-8' }, 'zh-CN', 'en'],
  [{}, 'zh-Hans-CN', 'zh'],
])('with %j on a system in %s, the CLI speaks %s', (env, system, locale) => {
  expect(userLocale(env, () => system)).toBe(locale);
});
