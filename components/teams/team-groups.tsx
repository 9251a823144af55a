import { Folder } from 'lucide-react';
import Link from 'next/link';
import { memo, type ReactNode } from 'react';
import { useInView } from 'react-intersection-observer';
import { groupBy, isDeepEqual, partition, sum } from 'remeda';
import { useTRPCClient } from '@/components/api/trpc';
import { AttentionCount } from '@/components/attention/attention-count';
import { WorstFinding } from '@/components/facts/severity';
import { describeReviews } from '@/components/facts/verdict-badge';
import { ContactPill } from '@/components/shell/connection';
import { offlineLink } from '@/components/shell/offline-link';
import { Progress } from '@/components/ui/progress';
import { Ago } from '@/components/ui/time';
import { t } from '@/lib/i18n/translate';
import { describeTitle } from '@/lib/team/describe';
import type { TeamSummary } from '@/lib/team/summary';
import { teamPath } from '@/components/state/team-path';

interface TeamGroupsProps {
  teams: TeamSummary[];
  /** The list is from before an outage, so nothing in it may claim to be live. */
  stale: boolean;
}

export function TeamGroups({ teams, stale }: TeamGroupsProps): ReactNode {
  const [archived, current] = partition(teams, (team) => team.archived);
  return (
    <>
      <Workspaces teams={current} stale={stale} />
      {archived.length > 0 && (
        <details>
          <summary className="cursor-pointer text-muted">
            {t('Archived ({count})', { count: archived.length })}
          </summary>
          <div className="mt-3 space-y-4">
            <Workspaces teams={archived} stale={stale} />
          </div>
        </details>
      )}
    </>
  );
}

function Workspaces({ teams, stale }: TeamGroupsProps): ReactNode {
  return Object.values(groupBy(teams, ({ cwd }) => `in ${cwd}`)).map((group) => {
    const { cwd } = group[0];
    const name = cwd?.split(/[\\/]/).findLast(Boolean) ?? cwd ?? t('No workspace');
    return (
      <section key={cwd} aria-label={name}>
        <h2 className="mb-2 flex items-center gap-1.5 px-1">
          <Folder aria-hidden className="size-3.5 shrink-0 text-muted" />
          <span className="max-w-2/3 shrink-0 truncate font-medium">{name}</span>
          <span title={cwd ?? undefined} className="truncate text-xs text-muted">
            {cwd}
          </span>
        </h2>
        <ul className="divide-y overflow-hidden rounded-xl border bg-surface">
          {group.map((team) => (
            <TeamRow key={team.id} team={team} stale={stale} />
          ))}
        </ul>
      </section>
    );
  });
}

// A home can hold a thousand Teams, and the list arrives whole each time that one of them changes.
const TeamRow = memo(function TeamRow({ team, stale }: { team: TeamSummary; stale: boolean }): ReactNode {
  const { taskCounts, teammateCount, runningCount, attentionCount, stoppedWithOpen, warnings } = team;
  const { completed } = taskCounts;
  const facts = [
    team.forked && t('Fork'),
    t('{count, plural, one {# teammate} other {# teammates}}', { count: teammateCount }),
    !stale &&
      runningCount > 0 &&
      t('{count, plural, one {# agent} other {# agents}} working', { count: runningCount }),
    stoppedWithOpen && t('stopped with {count} open', { count: stoppedWithOpen }),
    !stoppedWithOpen &&
      taskCounts.in_progress > 0 &&
      t('{count} in progress', { count: taskCounts.in_progress }),
    !stoppedWithOpen && taskCounts.ready > 0 && t('{count} ready', { count: taskCounts.ready }),
    team.link.isHalted && t('Stopped by a person'),
    !team.enabled && t('Team mode off'),
    warnings.length > 0 && t('has warnings'),
    ...describeReviews(
      team.reviews,
      completed,
      completed > 0 && completed === sum(Object.values(taskCounts)),
    ),
  ].filter(Boolean);
  const api = useTRPCClient();
  const { ref } = useInView({
    skip: team.findings !== undefined || stale,
    // If this fails, the row goes on showing no findings, and its bar stays grey.
    onChange: (isShown) => isShown && void api.teams.audit.mutate({ teamId: team.id }).catch(() => undefined),
  });
  return (
    <li ref={ref} className="[contain-intrinsic-size:auto_4rem] [content-visibility:auto]">
      <Link
        href={teamPath(team.id)}
        prefetch={false}
        {...offlineLink(stale)}
        className="flex flex-col gap-x-4 gap-y-1.5 px-4 py-3 -outline-offset-2 hover:bg-hover focus-visible:rounded-xl half:flex-row half:items-center"
      >
        <span className="min-w-0 flex-1">
          <span className="flex min-h-5.5 items-center gap-x-2 gap-y-1 max-half:flex-wrap">
            <span className="truncate text-[0.875rem] font-medium">{describeTitle(team.title)}</span>
            {!stale && <ContactPill contact={team.link} />}
            {attentionCount > 0 && (
              <AttentionCount>
                {t('{count, plural, one {# needs attention} other {# need attention}}', {
                  count: attentionCount,
                })}
              </AttentionCount>
            )}
          </span>
          <span className="mt-0.5 block text-xs text-muted">
            {facts.join(' · ')} · <Ago time={team.updatedAt} />
          </span>
        </span>
        <span className="flex flex-wrap items-center gap-x-3 gap-y-1 half:flex-col half:items-end">
          <Progress counts={taskCounts} findings={team.findings} />
          {team.findings && <WorstFinding findings={team.findings} />}
        </span>
      </Link>
    </li>
  );
}, isDeepEqual);
