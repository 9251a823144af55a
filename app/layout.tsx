import type { Metadata } from 'next';
import type { ReactNode } from 'react';
import { TAKE_LINK_SCRIPT } from '@/components/api/held-links';
import { ApiProvider } from '@/components/api/provider';
import { AccessGate } from '@/components/pages/access-gate';
import { GREET_DSH_SCRIPT } from '@/components/ui/dsh-frame';
import { LanguageProvider } from '@/components/ui/language';
import './globals.css';

export const metadata: Metadata = { icons: '/icon.svg' };

/** The first use of `Intl` loads its data, which takes tens of milliseconds. This spends them while the scripts arrive. */
const WARM_INTL_SCRIPT = 'setTimeout(() => new Intl.DateTimeFormat().format())';

export default function RootLayout({ children }: { children: ReactNode }): ReactNode {
  return (
    <html lang="en" suppressHydrationWarning>
      <head>
        <script dangerouslySetInnerHTML={{ __html: TAKE_LINK_SCRIPT }} />
        <script dangerouslySetInnerHTML={{ __html: GREET_DSH_SCRIPT }} />
        <script dangerouslySetInnerHTML={{ __html: WARM_INTL_SCRIPT }} />
      </head>
      <body>
        <ApiProvider>
          <LanguageProvider>
            <AccessGate>{children}</AccessGate>
          </LanguageProvider>
        </ApiProvider>
      </body>
    </html>
  );
}
