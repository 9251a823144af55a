'use client';

import { serialize } from 'cookie';
import { createContext, use, useLayoutEffect, useSyncExternalStore, type ReactNode } from 'react';
import { chooseLocale, LANGUAGE_COOKIE } from '@/lib/i18n/choose-locale';
import { currentLocale, LANGUAGE_TAGS, setLocale, type Locale } from '@/lib/i18n/locale';
import { followDshLook } from './dsh-frame';

const YEAR_SECONDS = 365 * 86_400;
const PICKED = 'languagepicked';

if (typeof document !== 'undefined') setLocale(chooseLocale(document.cookie, navigator.languages));
// dsh Web's language is not stored, so that the dashboard's own tabs keep theirs.
followDshLook(showIn);

export function pickLocale(locale: Locale): void {
  document.cookie = serialize(LANGUAGE_COOKIE, locale, { path: '/', maxAge: YEAR_SECONDS, sameSite: 'lax' });
  showIn(locale);
}

function showIn(locale: Locale): void {
  setLocale(locale);
  dispatchEvent(new Event(PICKED));
}

function subscribe(listener: () => void): () => void {
  addEventListener(PICKED, listener);
  return () => removeEventListener(PICKED, listener);
}

const LocaleContext = createContext<Locale>('en');

/** The server renders no words, since only the browser knows their language. */
export function LanguageProvider({ children }: { children: ReactNode }): ReactNode {
  const locale = useSyncExternalStore(subscribe, currentLocale, () => undefined);
  useLayoutEffect(() => {
    if (locale) document.documentElement.lang = LANGUAGE_TAGS[locale];
  }, [locale]);
  return locale && <LocaleContext value={locale}>{children}</LocaleContext>;
}

/** Each page calls this to render again on a switch, and keys whatever is memoised by it. */
export function useLocale(): Locale {
  return use(LocaleContext);
}
