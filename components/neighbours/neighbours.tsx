import { useQuery } from '@tanstack/react-query';
import clsx from 'clsx';
import Link from 'next/link';
import type { ReactNode } from 'react';
import { openDialog } from '@/components/state/dialogs';
import { RETRY_ON_ERROR } from '@/components/api/stale-queries';
import { useTRPC, type Outputs } from '@/components/api/trpc';
import { ActivityDot, ActivityText } from '@/components/facts/activity';
import { DshWebLink } from '@/components/shell/dsh-web-link';
import { useTeamScreen } from '@/components/state/team-context';
import { teamPath } from '@/components/state/team-path';
import { Button } from '@/components/ui/button';
import { Code } from '@/components/ui/code';
import { EmptyState } from '@/components/ui/empty-state';
import { rich } from '@/components/ui/rich';
import { Section } from '@/components/ui/section';
import { Ago } from '@/components/ui/time';
import { enumerate, joinSentences } from '@/lib/i18n/format';
import { describeResult } from '@/lib/audit/describe';
import { t } from '@/lib/i18n/translate';
import { describeReceipt, describeTitle } from '@/lib/team/describe';
import { contactRefusal } from '@/lib/team/refusals';

type Neighbour = Outputs['neighbours']['list']['neighbours'][number];

export function Neighbours(): ReactNode {
  const { team } = useTeamScreen();
  const { data, isError } = useQuery(
    useTRPC().neighbours.list.queryOptions({ teamId: team.id }, RETRY_ON_ERROR),
  );
  if (!data)
    return (
      <EmptyState
        title={
          isError
            ? t('The neighbours cannot be loaded while the page is disconnected')
            : t('Looking for neighbours…')
        }
      />
    );
  const { neighbours, total } = data;
  if (total === 0)
    return (
      <EmptyState title={t('No neighbours')}>
        {t('No other session works in this workspace. One that starts here will appear by itself.')}
      </EmptyState>
    );
  // By name, so that a card does not move when its session does something.
  const ordered = neighbours.toSorted(
    (a, b) =>
      Number(b.link.state === 'live') - Number(a.link.state === 'live') || a.title.localeCompare(b.title),
  );
  return (
    <>
      <p className="py-1 text-xs text-muted">
        {joinSentences(
          total > neighbours.length
            ? t('Other sessions in this workspace: the {count} most recent of {total}.', {
                count: neighbours.length,
                total,
              })
            : t('Other sessions in this workspace.'),
          t('They share its files, and cannot see this board. Shell commands can write unseen.'),
        )}
      </p>
      {ordered.map((neighbour) => (
        <NeighbourCard key={neighbour.id} neighbour={neighbour} />
      ))}
    </>
  );
}

function NeighbourCard({ neighbour }: { neighbour: Neighbour }): ReactNode {
  const { id: sessionId, isTeam, link, agent, writes, lastCheck, said, notes } = neighbour;
  const title = describeTitle(neighbour.title);
  const unreachable = contactRefusal(link)?.message;
  return (
    <article aria-label={title} className="space-y-3 rounded-xl border bg-surface p-3">
      <header className="flex flex-wrap items-center gap-x-2 gap-y-1 half:flex-nowrap">
        <ActivityDot member={agent} />
        <h2 title={title} className="truncate font-medium max-half:grow max-half:basis-5/6">
          {isTeam ? (
            <Link prefetch={false} href={teamPath(sessionId)} className="hover:underline">
              {title}
            </Link>
          ) : (
            title
          )}
        </h2>
        <span className="mr-auto shrink-0 text-xs text-muted">
          {isTeam && `${t('A Team')} · `}
          <ActivityText member={agent} />
        </span>
        <DshWebLink url={link.webUrl} sessionId={sessionId} />
        {link.canResume ? (
          <Button onClick={() => openDialog({ kind: 'resume', sessionId, title })}>
            {t('Load it to send a note…')}
          </Button>
        ) : (
          <Button
            disabled={unreachable !== undefined}
            title={unreachable}
            onClick={() => openDialog({ kind: 'note', sessionId, title })}
          >
            {t('Send a note…')}
          </Button>
        )}
      </header>
      <div className="grid grid-cols-1 gap-x-5 gap-y-3 text-xs wrap-anywhere half:grid-cols-2">
        <div className="space-y-3">
          <Section title={t('Files written')}>
            {writes.length === 0 && t('None seen.')}
            <ul className="space-y-1">
              {writes.map(({ path, time, taskIds }) => (
                <li key={path} className={clsx(taskIds.length > 0 && 'rounded-md bg-warn-soft px-1.5 py-1')}>
                  <span className="flex justify-between gap-2">
                    <span className="font-mono">{path}</span>
                    <span className="text-muted">
                      <Ago time={time} />
                    </span>
                  </span>
                  {taskIds.length > 0 && (
                    <span className="font-medium text-warn">
                      {t('Inside the scope of our running {tasks}', { tasks: enumerate(taskIds) })}
                    </span>
                  )}
                </li>
              ))}
            </ul>
          </Section>
          <Section title={t('Last check')}>
            {lastCheck ? <LastCheck check={lastCheck} /> : t('None seen.')}
          </Section>
        </div>
        <div className="space-y-3">
          <Section title={t('Last messages')}>
            {said.length === 0 && t('None.')}
            {said.map(({ by, text }, index) => (
              <p key={index} title={text} className="mb-1 line-clamp-3 whitespace-pre-wrap">
                <span className="text-muted">{by === 'person' ? t('Person:') : t('Agent:')}</span> {text}
              </p>
            ))}
          </Section>
          {notes.length > 0 && (
            <Section title={t('Your notes')}>
              {notes.map(({ id, text, time, receipt }) => (
                <p key={id} className="mb-1 whitespace-pre-wrap">
                  {text}{' '}
                  <span className={clsx('block', receipt === 'taken-up' ? 'text-good' : 'text-muted')}>
                    {receipt === 'unconfirmed' ? t('Not confirmed by dsh') : describeReceipt(receipt)} ·{' '}
                    {rich('sent {ago}', { ago: <Ago time={time} /> })}
                  </span>
                </p>
              ))}
            </Section>
          )}
        </div>
      </div>
    </article>
  );
}

function LastCheck({ check }: { check: NonNullable<Neighbour['lastCheck']> }): ReactNode {
  const tone = { passed: 'text-good', failed: 'text-bad', unknown: 'text-muted' }[check.result];
  return (
    <p className="leading-5">
      <Code>{check.command}</Code>{' '}
      <span className={clsx('block', tone)}>
        {describeResult(check)} · <Ago time={check.time} />
      </span>
    </p>
  );
}
