/** What the recorder saw change under one task. */
import type { ReactNode } from 'react';
import { LineCounts } from '@/components/facts/line-counts';
import type { Evidence } from '@/components/state/use-audit';
import { LongList } from '@/components/ui/long-list';
import { Section } from '@/components/ui/section';
import {
  describeChangeScope,
  describeGitEvent,
  describeKind,
  describeMakers,
  describeOmission,
} from '@/lib/audit/describe-changes';
import type { TaskChange } from '@/lib/audit/model';
import { t } from '@/lib/i18n/translate';
import { Byline } from './byline';
import { ChangeDiff } from './diff-view';
import { FileRow, placeFacts } from './file-row';

export function RecordedChanges({
  evidence,
  expanded,
}: {
  evidence: Evidence;
  expanded: boolean;
}): ReactNode {
  const { changes, relatedChanges, gitEvents, members, recording } = evidence;
  return (
    <>
      <Section title={t('Files changed')}>
        <ChangeList changes={changes} evidence={evidence} expanded={expanded} />
        {changes.length === 0 && (
          <p className="text-xs text-muted">
            {recording === 'whole' ? t('No file was changed.') : t('No change was recorded.')}
          </p>
        )}
      </Section>
      {relatedChanges.length > 0 && (
        <Section title={t('Related changes, not made under this task')}>
          <ChangeList changes={relatedChanges} evidence={evidence} expanded={false} />
        </Section>
      )}
      {gitEvents.length > 0 && (
        <Section title={t('Commits and branches')}>
          <LongList className="space-y-1.5">
            {gitEvents.map((event, index) => (
              <li key={index}>
                <p className="wrap-anywhere">{describeGitEvent(event)}</p>
                <Byline
                  time={event.time}
                  sources={[]}
                  members={members}
                  facts={[describeMakers(event, members)]}
                />
              </li>
            ))}
          </LongList>
        </Section>
      )}
    </>
  );
}

interface ChangeListProps {
  changes: TaskChange[];
  evidence: Evidence;
  expanded: boolean;
}

function ChangeList({
  changes,
  evidence: { task, members, verdicts },
  expanded,
}: ChangeListProps): ReactNode {
  return (
    <LongList className="space-y-1.5">
      {changes.map((change) => {
        const { id, path, worktree, taskIds, actorIds, omitted, time, kind, added, removed } = change;
        const facts = [
          describeKind(change),
          describeMakers(change, members),
          ...placeFacts(change, task?.id),
        ];
        return (
          <FileRow
            key={JSON.stringify([path, worktree, taskIds, actorIds, omitted, expanded])}
            file={change}
            scope={describeChangeScope(change)}
            counts={<LineCounts added={added} removed={removed} />}
            byline={
              <>
                <Byline time={time} sources={[]} members={members} facts={facts} />
                {omitted && <p className="text-xs text-muted">{describeOmission(change)}</p>}
              </>
            }
            diff={
              omitted || (kind === 'renamed' && !added && !removed) ? undefined : (
                <ChangeDiff id={id} path={path} />
              )
            }
            startsOpen={expanded}
            reviewedAt={verdicts.at(-1)?.time}
          />
        );
      })}
    </LongList>
  );
}
