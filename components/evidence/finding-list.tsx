import clsx from 'clsx';
import type { ReactNode } from 'react';
import { useSession } from '@/components/api/use-session';
import { useOpenDiffs } from '@/components/diff/open-diffs';
import { SeverityIcon } from '@/components/facts/severity';
import { openDialog } from '@/components/state/dialogs';
import type { Evidence } from '@/components/state/use-audit';
import { TextButton } from '@/components/ui/button';
import { LongList } from '@/components/ui/long-list';
import { Section } from '@/components/ui/section';
import { describeBasis } from '@/lib/audit/describe-changes';
import { say, t } from '@/lib/i18n/translate';
import { describeWaiver } from '@/lib/team/describe-reviews';
import { Byline } from './byline';
import { EndButtons } from './end-buttons';
import { mattersOf, type Matter } from './matters';

export function FindingList({ evidence }: { evidence: Evidence }): ReactNode {
  if (evidence.findings.length === 0) return null;
  const { changes, relatedChanges, writes, relatedWrites } = evidence;
  const files = new Set([...changes, ...relatedChanges, ...writes, ...relatedWrites].map(({ path }) => path));
  return (
    <Section title={t('Findings')}>
      <LongList className="space-y-2">
        {mattersOf(evidence.findings).map((matter) => {
          const { id, path, paths = [path] } = matter.finding;
          return (
            <FindingRow
              key={id}
              {...matter}
              file={paths.find((one) => one !== undefined && files.has(one))}
              members={evidence.members}
            />
          );
        })}
      </LongList>
    </Section>
  );
}

function FindingRow({
  finding,
  alsoOutside,
  file,
  members,
}: Matter & Pick<Evidence, 'members'> & { file?: string }): ReactNode {
  const { severity, time, sources, waiver } = finding;
  const { reveal } = useOpenDiffs();
  const findings = [finding, alsoOutside ?? []].flat();
  const hasDiffs = useSession()?.diffs;
  return (
    <li className="flex items-start gap-1.5">
      <SeverityIcon severity={severity} className={clsx('mt-0.5', waiver && 'text-muted!')} />
      <div className="min-w-0 flex-1 wrap-anywhere">
        <p className={clsx(waiver && 'text-muted')}>
          {say(finding)}
          {alsoOutside && (
            <span className="block">
              {t('Also outside the scopes of {tasks} at the time', { tasks: alsoOutside.taskIds })}
            </span>
          )}
        </p>
        {waiver && (
          <p className="text-xs whitespace-pre-wrap">
            {describeWaiver(waiver)}
            {waiver.importedAt !== undefined && ` (${t('imported')})`}
          </p>
        )}
        <div className="flex flex-wrap items-center gap-x-3">
          <Byline time={time} sources={sources} members={members} facts={[describeBasis(finding.basis)]} />
          {file !== undefined && hasDiffs && (
            <TextButton onClick={() => reveal(file)}>{t('Show diff')}</TextButton>
          )}
          {waiver ? (
            <EndButtons what="waiver" entries={findings.flatMap((one) => one.waiver ?? [])} />
          ) : (
            <TextButton onClick={() => openDialog({ kind: 'waive', findings })}>{t('Waive…')}</TextButton>
          )}
        </div>
      </div>
    </li>
  );
}
