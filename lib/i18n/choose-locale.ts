/** Which language a reader gets: the one that they picked, or else the first of their browser's that we have. */
import { parse } from 'cookie';
import { LOCALES, type Locale } from './locale';

/** A cookie, so that the gate's own page follows the choice too, and so that it outlasts a change of port. */
export const LANGUAGE_COOKIE = 'dsh-team-dashboard-language';

/** `languages` are tags such as `zh-CN`, or the entries of an Accept-Language header, best first. */
export function chooseLocale(cookies: string, languages: readonly string[]): Locale {
  const wanted = [parse(cookies)[LANGUAGE_COOKIE] ?? '', ...languages];
  const known = wanted.map((tag) =>
    LOCALES.find((locale) => locale === /[a-z]+/.exec(tag.toLowerCase())?.[0]),
  );
  return known.find(Boolean) ?? 'en';
}
