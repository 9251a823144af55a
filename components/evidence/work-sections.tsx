/** What was done under one task. The review and the task's drawer both show it. */
import clsx from 'clsx';
import type { ReactNode } from 'react';
import { unique } from 'remeda';
import { useTeamScreen } from '@/components/state/team-context';
import { LongList } from '@/components/ui/long-list';
import { Markdown } from '@/components/ui/markdown';
import { Notice } from '@/components/ui/notice';
import { Section } from '@/components/ui/section';
import { describeSender, describeUsage } from '@/lib/audit/describe';
import { unrecordedWrites } from '@/lib/audit/task-evidence';
import { formatDuration, joinSentences } from '@/lib/i18n/format';
import { t } from '@/lib/i18n/translate';
import { describeReceipt } from '@/lib/team/describe';
import { nameOf } from '@/lib/team/members';
import { Byline } from './byline';
import { Approvals, Commands } from './command-list';
import type { Evidence } from '@/components/state/use-audit';
import { RecordedChanges } from './recorded-changes';
import { WriteList } from './write-list';

export function WorkSections({
  evidence,
  expanded = false,
}: {
  evidence: Evidence;
  expanded?: boolean;
}): ReactNode {
  const { task, holdings, commands, toolErrors, messages, members } = evidence;
  const { writes, relatedWrites, shellWrites } = unrecordedWrites(evidence);
  const isRecorded = evidence.recording !== 'none';
  const programs = unique(commands.flatMap(({ mayWrite = [] }) => mayWrite));
  const worked = !task || holdings.length > 0;
  return (
    <>
      {holdings.length > 0 && <Holdings evidence={evidence} />}
      {isRecorded && (worked || evidence.changes.length > 0) && (
        <RecordedChanges evidence={evidence} expanded={expanded} />
      )}
      {((worked && !isRecorded) || writes.length > 0) && (
        <Section title={isRecorded ? t('Written, as only the logs show') : t('Files written')}>
          <WriteList
            writes={writes}
            taskId={task?.id}
            members={members}
            expanded={expanded}
            reviewedAt={evidence.verdicts.at(-1)?.time}
          />
          <p hidden={isRecorded} className={clsx('text-xs text-muted', writes.length > 0 && 'mt-1.5')}>
            {joinSentences(
              writes.length === 0 &&
                (shellWrites.length > 0 ? t('None with a file tool.') : t('None observed.')),
              programs.length > 0
                ? t('These may have written more: {programs}.', { programs })
                : commands.length > 0 && t('Commands can write files that are not listed here.'),
            )}
          </p>
        </Section>
      )}
      {relatedWrites.length > 0 && (
        <Section title={t('Related writes, not made under this task')}>
          <WriteList writes={relatedWrites} taskId={task?.id} members={members} expanded={false} />
        </Section>
      )}
      {shellWrites.length > 0 && (
        <Section title={t('Files that commands seem to write')}>
          <WriteList writes={shellWrites} taskId={task?.id} members={members} />
        </Section>
      )}
      {commands.length > 0 && <Commands evidence={evidence} />}
      {evidence.approvals.length > 0 && <Approvals evidence={evidence} />}
      {toolErrors.length > 0 && (
        <Section title={t('Tool errors')}>
          <LongList className="space-y-1.5">
            {toolErrors.map(({ tool, path, code, actorId, time, source }) => (
              <li key={`${source.log} ${source.seq}`}>
                <p className="font-mono text-xs wrap-anywhere">
                  {tool} {path} <span className="text-bad">{code}</span>
                </p>
                <Byline time={time} sources={[source]} members={members} facts={[nameOf(members, actorId)]} />
              </li>
            ))}
          </LongList>
        </Section>
      )}
      {messages.length > 0 && (
        <Section title={t('Messages')}>
          <LongList className="space-y-2">
            {messages.map((message) => (
              <li key={message.id}>
                <Markdown text={message.text} />
                <Byline
                  time={message.time}
                  sources={[message.source]}
                  members={members}
                  facts={[
                    `${describeSender(message, members)} → ${nameOf(members, message.targetId)}`,
                    describeReceipt(message.receipt),
                  ]}
                />
              </li>
            ))}
          </LongList>
        </Section>
      )}
    </>
  );
}

function Holdings({ evidence: { task, holdings, members } }: { evidence: Evidence }): ReactNode {
  const { updatedAt } = useTeamScreen().team;
  const { tokens, sharedWith = [], unseenIds = [] } = task ?? {};
  return (
    <Section title={t('Held by')}>
      <div className="space-y-1.5">
        {holdings.map(({ ownerId, from, to, source }) => {
          const values = {
            name: nameOf(members, ownerId),
            duration: formatDuration((to ?? updatedAt) - from),
          };
          return (
            <p key={source.seq} className="wrap-anywhere">
              {to === undefined
                ? t('{name}, for {duration} up to the last event', values)
                : t('{name}, for {duration}', values)}
              <Byline time={from} sources={[source]} members={members} />
            </p>
          );
        })}
        {tokens && tokens.output > 0 && unseenIds.length === 0 && (
          <p className="text-xs text-muted">{t('Tokens: {usage}', { usage: describeUsage(tokens) })}</p>
        )}
        {sharedWith.length > 0 && (
          <Notice>
            {t(
              'The attribution is shared: its holder had {tasks} at the same time, and the logs do not say which task a step was for.',
              { tasks: sharedWith },
            )}
          </Notice>
        )}
        {unseenIds.length > 0 && (
          <Notice tone="warn">
            {t('The work of {names} is not shown, or not in full, because a log is missing or incomplete.', {
              names: unseenIds.map((id) => nameOf(members, id)),
            })}
          </Notice>
        )}
      </div>
    </Section>
  );
}
