import type { ReactNode } from 'react';
import { LongList } from '@/components/ui/long-list';
import type { AuditMember, ShellWrite } from '@/lib/audit/model';
import { t } from '@/lib/i18n/translate';
import { nameOf } from '@/lib/team/members';
import { Byline } from './byline';
import { WriteDiff } from './diff-view';
import { FileRow, placeFacts } from './file-row';

interface WriteListProps {
  writes: ShellWrite[];
  taskId?: string;
  members: AuditMember[];
  /** Whether diffs start open. Missing for writes that have none. */
  expanded?: boolean;
  /** When the task got its latest verdict. */
  reviewedAt?: number;
}

export function WriteList({ writes, taskId, members, expanded, reviewedAt }: WriteListProps): ReactNode {
  return (
    <LongList className="space-y-1.5">
      {writes.map((write) => {
        const { path, removed, actorId, time, source } = write;
        const facts = [removed && t('Removed'), nameOf(members, actorId), ...placeFacts(write, taskId)];
        return (
          <FileRow
            key={`${source.log} ${source.seq} ${path} ${expanded}`}
            file={write}
            byline={<Byline time={time} sources={[source]} members={members} facts={facts} />}
            diff={expanded === undefined ? undefined : <WriteDiff write={write} />}
            startsOpen={expanded}
            reviewedAt={reviewedAt}
          />
        );
      })}
    </LongList>
  );
}
