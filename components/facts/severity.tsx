import clsx from 'clsx';
import { CircleAlert, Info, TriangleAlert } from 'lucide-react';
import type { ReactNode } from 'react';
import { describeCounts, describeFindingKind, describeSeverity } from '@/lib/audit/describe';
import { SEVERITIES, type Severity } from '@/lib/findings';
import type { FindingTally } from '@/lib/team/model';

const ICONS = {
  error: { Icon: CircleAlert, colour: 'text-bad' },
  warning: { Icon: TriangleAlert, colour: 'text-warn' },
  info: { Icon: Info, colour: 'text-muted' },
};

export function SeverityIcon({ severity, className }: { severity: Severity; className?: string }): ReactNode {
  const { Icon, colour } = ICONS[severity];
  return (
    <Icon
      role="img"
      aria-label={describeSeverity(severity)}
      className={clsx('size-3.5 shrink-0', colour, className)}
    />
  );
}

export function SeverityCounts({ counts }: { counts: Record<Severity, number> }): ReactNode {
  return (
    <span
      role="img"
      aria-label={describeCounts(counts)}
      title={describeCounts(counts)}
      className="flex shrink-0 gap-1.5 tabular-nums"
    >
      {SEVERITIES.toReversed().map(
        (severity) =>
          counts[severity] > 0 && (
            <span key={severity} className={clsx('flex items-center gap-0.5', ICONS[severity].colour)}>
              <SeverityIcon severity={severity} className="size-3!" />
              {counts[severity]}
            </span>
          ),
      )}
    </span>
  );
}

/** The worst finding that nobody has waived, unless that is only for information. */
export function WorstFinding({ findings: { worst, counts } }: { findings: FindingTally }): ReactNode {
  if (!worst || worst.severity === 'info') return null;
  const more = counts.error + counts.warning - 1;
  return (
    <span
      className={clsx(
        'flex gap-1 text-xs',
        ICONS[worst.severity].colour,
        worst.severity === 'error' && 'font-medium',
      )}
    >
      <SeverityIcon severity={worst.severity} className="mt-0.5 size-3!" />
      <span title={describeCounts(counts)}>
        {describeFindingKind(worst.kind)}
        {more > 0 && ` +${more}`}
      </span>
    </span>
  );
}
