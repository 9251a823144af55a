/** The language in force. A page sets it before it renders, a command for people before it runs, and the server leaves it at English. */
export const LOCALES = ['en', 'zh'] as const;
export type Locale = (typeof LOCALES)[number];

export const LANGUAGE_TAGS: Record<Locale, string> = { en: 'en', zh: 'zh-CN' };

/** Each in its own language, for the reader who cannot read the one in force. */
export const LANGUAGE_NAMES: Record<Locale, string> = { en: 'English', zh: '简体中文' };

let current: Locale = 'en';

export function currentLocale(): Locale {
  return current;
}

export function setLocale(locale: Locale): void {
  current = locale;
}

/** `work` must not wait for anything, or other requests would be answered in its language meanwhile. */
export function inLocale<T>(locale: Locale, work: () => T): T {
  const before = current;
  current = locale;
  try {
    return work();
  } finally {
    current = before;
  }
}

/** Makes a formatter once for each language, and gives the one for the language in force. */
export function perLocale<T>(make: (languageTag: string) => T): () => T {
  const made: Partial<Record<Locale, T>> = {};
  return () => (made[current] ??= make(LANGUAGE_TAGS[current]));
}
