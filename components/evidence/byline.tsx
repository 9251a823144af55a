import type { ReactNode } from 'react';
import { usePreference } from '@/components/state/review-drafts';
import { Clock } from '@/components/ui/time';
import { describeCitation } from '@/lib/audit/describe';
import type { AuditMember, Citation } from '@/lib/audit/model';

interface BylineProps {
  time: number;
  sources: (Citation | undefined)[];
  members: AuditMember[];
  /** Facts to put first. */
  facts?: (string | false | undefined)[];
  /** Otherwise it cites the logs only for a reader who has asked for that. */
  cites?: boolean;
}

const CITED_AT_ONCE = 3;

/** The small print under an item: when it happened, and where in the logs that is. */
export function Byline({ time, sources, members, facts = [], cites }: BylineProps): ReactNode {
  const [isWanted] = usePreference('citations');
  const cited = sources.flatMap((source) =>
    source && (cites ?? isWanted) ? describeCitation(source, members) : [],
  );
  return (
    <span className="block text-xs wrap-anywhere text-muted">
      {facts.map((fact) => fact && `${fact} · `)}
      <Clock time={time} />
      {cited.slice(0, CITED_AT_ONCE).map((words) => ` · ${words}`)}
      {cited.length > CITED_AT_ONCE && ` · +${cited.length - CITED_AT_ONCE}`}
    </span>
  );
}
