/** dsh Web's theme and language, read from its page, which needs none of its services. */
import { useMemo, useSyncExternalStore } from 'react';
import type { Look } from '@/lib/panel';

const DARK = 'data-ds-dark-theme';

export function currentLook(): Look {
  return {
    theme: document.body.hasAttribute(DARK) ? 'dark' : 'light',
    locale: document.documentElement.lang.startsWith('zh') ? 'zh' : 'en',
  };
}

function subscribe(listener: () => void): () => void {
  const observer = new MutationObserver(listener);
  observer.observe(document.body, { attributeFilter: [DARK] });
  observer.observe(document.documentElement, { attributeFilter: ['lang'] });
  return () => observer.disconnect();
}

export function useLook(): Look {
  const theme = useSyncExternalStore(subscribe, () => currentLook().theme);
  const locale = useSyncExternalStore(subscribe, () => currentLook().locale);
  return useMemo(() => ({ theme, locale }), [theme, locale]);
}
