import clsx from 'clsx';
import type { ReactNode } from 'react';
import { Ago, useTick } from '@/components/ui/time';
import { t } from '@/lib/i18n/translate';
import { describeActivity, type Activity } from '@/lib/team/describe';
import { hasStarted } from '@/lib/team/members';
import type { Member, Task } from '@/lib/team/model';
import { MINUTE_MS } from '@/lib/team/thresholds';

const DOTS: Record<Activity['tone'], string> = {
  working: 'bg-accent',
  resting: 'border-[1.5px] border-muted',
  failed: 'rounded-xs bg-bad',
  unknown: 'border border-dashed border-muted',
};

export function ActivityDot({ member }: { member: Member }): ReactNode {
  const { tone } = describeActivity(member);
  return (
    <span
      aria-hidden
      className={clsx('inline-block size-2 shrink-0', tone !== 'failed' && 'rounded-full', DOTS[tone])}
    />
  );
}

/** A status, and how long ago the member last did anything. An idle member who holds a task stands out. */
export function ActivityText({
  member,
  holdsTask = false,
}: {
  member: Member;
  holdsTask?: boolean;
}): ReactNode {
  const { label, tone } = describeActivity(member);
  const { lastActivityAt } = member;
  const now = useTick();
  return (
    <span
      className={clsx(
        'inline-flex max-w-full min-w-0 whitespace-pre',
        tone === 'failed' ? 'text-bad' : tone === 'resting' && holdsTask ? 'text-warn' : 'text-muted',
      )}
    >
      <span title={label} className="truncate">
        {label}
      </span>
      {/* An agent that is at work has always just done something, and the room is needed for what that is. */}
      {lastActivityAt !== undefined && (member.about === undefined || now - lastActivityAt >= MINUTE_MS) && (
        <span className="shrink-0">
          {' · '}
          <Ago time={lastActivityAt} />
        </span>
      )}
    </span>
  );
}

/** An agent's own claim reaches the Lead's log a moment before its next step reaches its own. */
const LOG_LAG_MS = 1000;

/** The same for the owner of a task, unless it has yet to start on it. */
export function HolderText({ member, task }: { member: Member; task: Task }): ReactNode {
  const now = useTick();
  const { tone } = describeActivity(member);
  const known =
    member.lastActivityAt !== undefined &&
    tone !== 'failed' &&
    (tone === 'resting' || now - task.since > LOG_LAG_MS);
  if (!known || hasStarted(member, task)) return <ActivityText member={member} holdsTask />;
  return (
    <span className="text-warn">
      {t('Not started')} · <Ago time={task.since} />
    </span>
  );
}
