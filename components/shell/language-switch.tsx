import { Languages } from 'lucide-react';
import type { ReactNode } from 'react';
import { Button } from '@/components/ui/button';
import { pickLocale, useLocale } from '@/components/ui/language';
import { LANGUAGE_NAMES, LANGUAGE_TAGS } from '@/lib/i18n/locale';

/** It names the other language in that language, for the reader who cannot read this one. */
export function LanguageSwitch(): ReactNode {
  const other = useLocale() === 'en' ? 'zh' : 'en';
  return (
    <Button
      variant="quiet"
      lang={LANGUAGE_TAGS[other]}
      title={LANGUAGE_NAMES[other]}
      className="px-1.5 text-xs"
      onClick={() => pickLocale(other)}
    >
      <Languages aria-hidden className="size-3.5" />
      <span className="max-half:sr-only">{LANGUAGE_NAMES[other]}</span>
    </Button>
  );
}
