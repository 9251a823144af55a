/** The drawer and the dialog. Radix supplies the focus trap, Escape and the labelling. */
import clsx from 'clsx';
import { X } from 'lucide-react';
import { Dialog } from 'radix-ui';
import { useState, type ReactNode } from 'react';
import { t } from '@/lib/i18n/translate';
import { Button } from './button';
import { restoreFocus } from './restore-focus';

interface OverlayProps {
  kind: 'drawer' | 'dialog';
  /** A short line above the title. */
  eyebrow: ReactNode;
  title: string;
  onClose: () => void;
  /** Whether a click outside closes it. A dialog holds what was typed, so by default it does not. */
  dismissible?: boolean;
  children: ReactNode;
}

const PLACEMENT = {
  drawer: 'inset-y-0 right-0 w-full border-l half:w-[27rem] wide:w-[30rem]',
  dialog:
    'top-[6vh] left-1/2 max-h-[88vh] w-[min(30rem,calc(100vw-1.5rem))] -translate-x-1/2 rounded-xl border',
};

export function Overlay({
  kind,
  eyebrow,
  title,
  onClose,
  dismissible = kind === 'drawer',
  children,
}: OverlayProps): ReactNode {
  // Radix gives the focus back only to its own trigger, and these are opened from anywhere.
  const [opener] = useState(() => document.activeElement);
  return (
    <Dialog.Root open onOpenChange={onClose}>
      <Dialog.Portal>
        <Dialog.Overlay className="fixed inset-0 z-20 bg-black/20 dark:bg-black/50" />
        <Dialog.Content
          aria-describedby={undefined}
          onOpenAutoFocus={(event) => {
            event.preventDefault();
            const content = event.target as HTMLElement;
            const first =
              content.querySelector<HTMLElement>('[type="radio"]:checked') ??
              content.querySelector<HTMLElement>(
                '[data-first-focus], input, textarea, [type="submit"]:enabled',
              );
            (first ?? content).focus();
          }}
          onInteractOutside={(event) => dismissible || event.preventDefault()}
          onCloseAutoFocus={() => restoreFocus(opener)}
          className={clsx(
            'fixed z-20 flex flex-col overflow-hidden bg-canvas shadow-xl outline-none',
            PLACEMENT[kind],
          )}
        >
          <div className="flex items-start gap-3 px-5 pt-4 pb-3">
            <div className="min-w-0 flex-1">
              <div className="flex items-center gap-1.5 text-xs wrap-anywhere text-muted">{eyebrow}</div>
              <Dialog.Title className="mt-1 text-base leading-snug font-semibold wrap-anywhere">
                {title}
              </Dialog.Title>
            </div>
            <Dialog.Close asChild>
              <Button variant="quiet" aria-label={t('Close')} className="-mr-2.5">
                <X aria-hidden className="size-4" />
              </Button>
            </Dialog.Close>
          </div>
          {/* A drawer can hold nothing to focus, and the keyboard must still scroll it. */}
          <div
            tabIndex={kind === 'drawer' ? 0 : undefined}
            className="scroll-pb-20 space-y-5 overflow-y-auto px-5 pt-1 pb-5 wrap-break-word -outline-offset-2"
          >
            {children}
          </div>
        </Dialog.Content>
      </Dialog.Portal>
    </Dialog.Root>
  );
}
