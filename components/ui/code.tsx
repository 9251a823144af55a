import type { ReactNode } from 'react';

export function Code({ children }: { children?: ReactNode }): ReactNode {
  return (
    <code className="rounded bg-ink/6 box-decoration-clone px-1 py-px font-mono text-xs">{children}</code>
  );
}

/** One of our own messages, with its commands set as code. It may quote a backtick that has no partner. */
export function WithCode({ text }: { text: string }): ReactNode {
  return text
    .split(/`([^`]+)`/)
    .map((part, index) => (index % 2 === 1 ? <Code key={index}>{part}</Code> : part));
}
