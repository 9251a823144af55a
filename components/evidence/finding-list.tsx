import { useState, type ReactNode } from 'react';
import { useSession } from '@/components/api/use-session';
import { LongList } from '@/components/ui/long-list';
import { Section } from '@/components/ui/section';
import { describeBasis } from '@/lib/audit/describe-changes';
import type { Citation } from '@/lib/audit/model';
import { say, t } from '@/lib/i18n/translate';
import { Byline } from './byline';
import { ChangeDiff, WriteDiff } from './diff-view';
import { mattersOf, type Matter } from './matters';
import { SeverityIcon } from './severity';
import type { Evidence } from '@/components/state/use-audit';

const OPENED_AT_ONCE = 6;

export function FindingList({ evidence }: { evidence: Evidence }): ReactNode {
  if (evidence.findings.length === 0) return null;
  return (
    <Section title={t('Findings')}>
      <LongList className="space-y-2">
        {mattersOf(evidence.findings).map(({ finding, alsoOutside }) => (
          <FindingRow
            key={`${finding.message} ${finding.sources[0]?.seq}`}
            finding={finding}
            alsoOutside={alsoOutside}
            evidence={evidence}
          />
        ))}
      </LongList>
    </Section>
  );
}

function FindingRow({ finding, alsoOutside, evidence }: Matter & { evidence: Evidence }): ReactNode {
  const { severity, time, sources, path, paths = [path] } = finding;
  const [open, setOpen] = useState(false);
  const diffs = useSession()?.diffs;
  // A finding about many files is too much to open at once, and the list below has each diff.
  const opens = (file: string, cited: Citation[]): boolean =>
    diffs === true &&
    paths.length <= OPENED_AT_ONCE &&
    paths.includes(file) &&
    sources.some(({ log, seq }) => cited.some((one) => one.log === log && one.seq === seq));
  const writes = [...evidence.relatedWrites, ...evidence.writes]
    .filter((write) => !write.recorded && opens(write.path, [write.source]))
    .sort((a, b) => a.time - b.time);
  const changes = [...evidence.relatedChanges, ...evidence.changes]
    .filter((change) => !change.omitted && opens(change.path, change.sources))
    .sort((a, b) => a.time - b.time);
  return (
    <li>
      <div className="flex items-start gap-1.5">
        <SeverityIcon severity={severity} className="mt-0.5" />
        <p className="min-w-0 flex-1 wrap-anywhere">
          {say(finding)}
          {alsoOutside && (
            <span className="block">
              {t('Also outside the scopes of {tasks} at the time', { tasks: alsoOutside.taskIds })}
            </span>
          )}
          <Byline
            time={time}
            sources={sources}
            members={evidence.members}
            facts={[describeBasis(finding.basis)]}
          />
        </p>
        {writes.length + changes.length > 0 && (
          <button
            type="button"
            aria-expanded={open}
            onClick={() => setOpen(!open)}
            className="shrink-0 rounded text-xs leading-4.5 text-accent hover:underline"
          >
            {open ? t('Hide diff') : t('Show diff')}
          </button>
        )}
      </div>
      {open &&
        writes.map((write) => (
          <WriteDiff key={`${write.source.log} ${write.source.seq} ${write.path}`} write={write} />
        ))}
      {open && changes.map((change) => <ChangeDiff key={change.id} id={change.id} path={change.path} />)}
    </li>
  );
}
