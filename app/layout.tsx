import type { Metadata } from 'next';
import type { ReactNode } from 'react';
import { TAKE_LINK_SCRIPT } from '@/components/api/held-links';
import { ApiProvider } from '@/components/api/provider';
import { AccessGate } from '@/components/pages/access-gate';
import { LanguageProvider } from '@/components/ui/language';
import './globals.css';

export const metadata: Metadata = { icons: '/icon.svg' };

export default function RootLayout({ children }: { children: ReactNode }): ReactNode {
  return (
    <html lang="en">
      <head>
        <script dangerouslySetInnerHTML={{ __html: TAKE_LINK_SCRIPT }} />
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
