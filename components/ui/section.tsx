import { ChevronRight } from 'lucide-react';
import { useState, type ReactNode } from 'react';

interface SectionProps {
  title: string;
  /** Beside the title. */
  aside?: ReactNode;
  children: ReactNode;
}

export function Section({ title, aside, children }: SectionProps): ReactNode {
  return (
    <section aria-label={title} className="min-w-0">
      <div className="mb-1.5 flex flex-wrap items-center gap-x-1.5 gap-y-1 text-xs text-muted">
        <h3 className="font-medium">{title}</h3>
        {aside}
      </div>
      {children}
    </section>
  );
}

/** A section that is drawn only once it is opened. */
export function FoldedSection({ title, aside, children }: SectionProps): ReactNode {
  const [open, setOpen] = useState(false);
  return (
    <section aria-label={title}>
      <h3>
        <button
          type="button"
          aria-expanded={open}
          onClick={() => setOpen(!open)}
          className="flex h-7 w-full items-center gap-1 rounded text-xs text-muted hover:text-ink"
        >
          <Chevron open={open} />
          <span className="font-medium">{title}</span> {aside}
        </button>
      </h3>
      {open && <div className="pt-0.5 pb-2 pl-4.5">{children}</div>}
    </section>
  );
}

export function Chevron({ open }: { open: boolean }): ReactNode {
  return <ChevronRight aria-hidden className={`size-3.5 shrink-0 text-muted ${open ? 'rotate-90' : ''}`} />;
}
