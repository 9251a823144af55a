import clsx from 'clsx';
import type { ComponentProps, ReactNode } from 'react';

const VARIANTS = {
  primary: 'bg-accent-solid text-white enabled:hover:brightness-110',
  plain: 'border bg-surface enabled:hover:bg-hover',
  quiet: 'text-muted enabled:hover:bg-hover enabled:hover:text-ink',
};

/** An action that reads as part of a line of small print. */
export function TextButton({ className, ...props }: ComponentProps<'button'>): ReactNode {
  return (
    <button
      type="button"
      className={clsx('-my-1 min-h-6 shrink-0 rounded text-xs text-accent hover:underline', className)}
      {...props}
    />
  );
}

export function Button({
  variant = 'plain',
  className,
  ...props
}: ComponentProps<'button'> & { variant?: keyof typeof VARIANTS }): ReactNode {
  return (
    <button
      type="button"
      className={clsx(
        'inline-flex h-7 shrink-0 items-center justify-center gap-1.5 rounded-md px-2.5 font-medium whitespace-nowrap disabled:opacity-45',
        VARIANTS[variant],
        className,
      )}
      {...props}
    />
  );
}
