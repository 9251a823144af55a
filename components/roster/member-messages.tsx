import { useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { RETRY_ON_ERROR } from '@/components/api/stale-queries';
import { useTRPC } from '@/components/api/trpc';
import { Markdown } from '@/components/ui/markdown';
import { Pending } from '@/components/ui/pending';
import { Section } from '@/components/ui/section';
import { Clock } from '@/components/ui/time';
import { t } from '@/lib/i18n/translate';
import { withoutPreamble } from '@/lib/team/actions';
import { describeReceipt } from '@/lib/team/describe';
import { nameOf } from '@/lib/team/members';
import type { Member, Team } from '@/lib/team/model';

export function MemberMessages({ team, member }: { team: Team; member: Member }): ReactNode {
  const { data, isError } = useQuery(
    useTRPC().team.messages.queryOptions({ teamId: team.id }, RETRY_ON_ERROR),
  );
  const messages = data?.filter(({ senderId, targetId }) => senderId === member.id || targetId === member.id);
  return (
    <Section title={t('Messages')}>
      {!messages && <Pending failed={isError} />}
      {messages?.length === 0 && <p className="text-muted">{t('None sent or received.')}</p>}
      <ol className="space-y-3">
        {messages?.toReversed().map((message) => (
          <li key={message.id}>
            <p className="mb-0.5 flex justify-between gap-3 text-xs text-muted">
              <span className="truncate">
                {message.fromOperator || message.senderId === null
                  ? t('A person, from the dashboard')
                  : nameOf(team.members, message.senderId)}{' '}
                → {nameOf(team.members, message.targetId)}
                <span className={message.receipt === 'taken-up' ? undefined : 'text-warn'}>
                  {' '}
                  · {describeReceipt(message.receipt)}
                </span>
              </span>
              <Clock time={message.time} />
            </p>
            <Markdown text={message.fromOperator ? withoutPreamble(message.text) : message.text} />
          </li>
        ))}
      </ol>
      {Boolean(messages?.length) && (
        <p className="mt-3 text-xs text-muted">
          {t('“Taken up” means that the recipient’s model saw it, not that the work was done.')}
        </p>
      )}
    </Section>
  );
}
