/** The rest of what was done under one task, each part on demand. */
import type { ReactNode } from 'react';
import { useTeamScreen } from '@/components/state/team-context';
import type { Evidence } from '@/components/state/use-audit';
import { LongList } from '@/components/ui/long-list';
import { Markdown } from '@/components/ui/markdown';
import { FoldedSection } from '@/components/ui/section';
import { describeSender, describeUsage } from '@/lib/audit/describe';
import { describeGitEvent, describeMakers } from '@/lib/audit/describe-changes';
import { formatDuration } from '@/lib/i18n/format';
import { t } from '@/lib/i18n/translate';
import { describeReceipt } from '@/lib/team/describe';
import { nameOf } from '@/lib/team/members';
import { Byline } from './byline';
import { Approvals, CommandList } from './command-list';

export function OtherWork({ evidence, children }: { evidence: Evidence; children?: ReactNode }): ReactNode {
  const { holdings, gitEvents, approvals, toolErrors, messages, members } = evidence;
  const commands = evidence.commands.filter(({ isCheck }) => !isCheck);
  return (
    <div className="border-t pt-1.5 empty:hidden">
      {commands.length > 0 && (
        <FoldedSection title={t('Other commands')} aside={commands.length}>
          <CommandList commands={commands} evidence={evidence} />
        </FoldedSection>
      )}
      {gitEvents.length > 0 && (
        <FoldedSection title={t('Commits and branches')} aside={gitEvents.length}>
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
        </FoldedSection>
      )}
      {approvals.length > 0 && <Approvals evidence={evidence} />}
      {toolErrors.length > 0 && (
        <FoldedSection title={t('Tool errors')} aside={toolErrors.length}>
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
        </FoldedSection>
      )}
      {messages.length > 0 && (
        <FoldedSection title={t('Messages')} aside={messages.length}>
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
        </FoldedSection>
      )}
      {holdings.length > 0 && <Holdings evidence={evidence} />}
      {children}
    </div>
  );
}

function Holdings({ evidence: { task, holdings, members } }: { evidence: Evidence }): ReactNode {
  const { updatedAt } = useTeamScreen().team;
  const { tokens, unseenIds = [] } = task ?? {};
  return (
    <FoldedSection title={t('Holders and tokens')}>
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
      </div>
    </FoldedSection>
  );
}
