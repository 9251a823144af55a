import type { Metadata } from 'next';
import type { ReactNode } from 'react';
import { ApiProvider } from '@/components/api/provider';
import { LanguageProvider } from '@/components/ui/language';
import './globals.css';

export const metadata: Metadata = { icons: '/icon.svg' };

export default function RootLayout({ children }: { children: ReactNode }): ReactNode {
  return (
    <html lang="en">
      <body>
        <ApiProvider>
          <LanguageProvider>{children}</LanguageProvider>
        </ApiProvider>
      </body>
    </html>
  );
}
