import { Check, Copy } from 'lucide-react';
import { useEffect, useRef, useState, type ReactNode } from 'react';
import { Button } from '@/components/ui/button';
import { t } from '@/lib/i18n/translate';

const CONFIRM_MS = 2000;

/** A command or a prompt, with a button that copies it. */
export function CopyLine({ text }: { text: string }): ReactNode {
  const code = useRef<HTMLElement>(null);
  const [copied, setCopied] = useState(false);
  useEffect(() => {
    if (!copied) return;
    const timer = setTimeout(() => setCopied(false), CONFIRM_MS);
    return () => clearTimeout(timer);
  }, [copied]);

  async function copy(): Promise<void> {
    try {
      await navigator.clipboard.writeText(text);
      setCopied(true);
    } catch {
      // A page on plain HTTP has no clipboard, so the text is made ready for the keyboard's own copy.
      if (code.current) getSelection()?.selectAllChildren(code.current);
    }
  }

  const Icon = copied ? Check : Copy;
  return (
    <div className="flex items-start gap-1 rounded-lg bg-sunken py-0.5 pr-0.5 pl-3">
      <code ref={code} className="min-w-0 flex-1 py-1.5 font-mono text-xs leading-4 wrap-anywhere text-ink">
        {text}
      </code>
      <Button
        variant="quiet"
        aria-label={t('Copy: {text}', { text })}
        title={t('Copy')}
        onClick={() => void copy()}
      >
        <Icon aria-hidden className="size-3.5" />
      </Button>
      <span role="status" className="sr-only">
        {copied && t('Copied.')}
      </span>
    </div>
  );
}
