import type { ReactNode } from 'react';

interface TogglesProps {
  label: string;
  /** The words for `false`, and those for `true`. */
  options: [string, string];
  value: boolean;
  onChange: (value: boolean) => void;
  className?: string;
}

/** One of two. */
export function Toggles({ label, options, value, onChange, className = '' }: TogglesProps): ReactNode {
  return (
    <div role="group" aria-label={label} className={`flex rounded-md bg-sunken p-0.5 text-xs ${className}`}>
      {options.map((words, at) => (
        <button
          key={words}
          type="button"
          aria-pressed={value === (at === 1)}
          onClick={() => onChange(at === 1)}
          className="min-h-6 rounded px-2 text-muted aria-pressed:bg-surface aria-pressed:font-medium aria-pressed:text-ink aria-pressed:shadow-xs"
        >
          {words}
        </button>
      ))}
    </div>
  );
}
