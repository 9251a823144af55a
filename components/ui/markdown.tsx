import type { ReactNode } from 'react';
import ReactMarkdown, { type Components } from 'react-markdown';
import { t } from '@/lib/i18n/translate';
import { Code } from './code';

const heading = ({ children }: { children?: ReactNode }): ReactNode => (
  <p className="font-semibold">{children}</p>
);

const COMPONENTS: Components = {
  p: ({ children }) => <p className="whitespace-pre-line">{children}</p>,
  ul: ({ children }) => <ul className="list-disc space-y-0.5 pl-5">{children}</ul>,
  ol: ({ children, start }) => (
    <ol start={start} className="list-decimal space-y-0.5 pl-5">
      {children}
    </ol>
  ),
  pre: ({ children }) => (
    <pre className="rounded-md bg-sunken p-2 whitespace-pre-wrap *:bg-transparent *:p-0">{children}</pre>
  ),
  blockquote: ({ children }) => <blockquote className="border-l-2 pl-3 text-muted">{children}</blockquote>,
  code: ({ children }) => <Code>{children}</Code>,
  a: ({ children, href }) => (
    <a
      href={href || undefined}
      title={href}
      target="_blank"
      rel="noreferrer"
      className="text-accent underline"
    >
      {children}
    </a>
  ),
  // An image would make the reader's browser fetch whatever address an agent wrote.
  img: ({ alt }) => t('[image: {alt}]', { alt: alt ?? '' }),
  h1: heading,
  h2: heading,
  h3: heading,
  h4: heading,
};

/** Text that an agent wrote. Any HTML in it is shown as text. */
export function Markdown({ text }: { text: string }): ReactNode {
  return (
    <div className="space-y-2 leading-5 wrap-anywhere">
      <ReactMarkdown components={COMPONENTS}>{text}</ReactMarkdown>
    </div>
  );
}
