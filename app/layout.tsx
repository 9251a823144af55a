import type { ReactNode } from 'react';
import { ApiProvider } from '@/components/api/provider';
import './globals.css';

export default function RootLayout({ children }: { children: ReactNode }): ReactNode {
  return (
    <html lang="en">
      <body>
        <ApiProvider>{children}</ApiProvider>
      </body>
    </html>
  );
}
