import type { ReactNode } from 'react';
import { obstacleToDialog } from '@/components/state/dialog-obstacles';
import { openDialog, type DialogRequest } from '@/components/state/dialogs';
import { RelatedTasks } from '@/components/facts/related-tasks';
import { useTeamScreen } from '@/components/state/team-context';
import { DshWebLink } from '@/components/shell/dsh-web-link';
import { useUrlActions } from '@/components/state/url-state';
import { Button } from '@/components/ui/button';
import { Notice } from '@/components/ui/notice';
import { Overlay } from '@/components/ui/overlay';
import { formatMoment, formatNumber } from '@/lib/i18n/format';
import { t } from '@/lib/i18n/translate';
import { contextShare, describeModel } from '@/lib/team/describe';
import { failureOf, memberName, nameOf, tasksHeldBy } from '@/lib/team/members';
import type { Member } from '@/lib/team/model';
import { ActivityDot, ActivityText } from '@/components/facts/activity';
import { MemberFeed } from './member-feed';

const ROLE_WORDS = {
  lead: 'Lead',
  teammate: 'Teammate',
  subagent: 'Subagent, which cannot hold tasks',
} as const;

export function MemberDrawer({ member }: { member: Member }): ReactNode {
  const { select } = useUrlActions();
  const screen = useTeamScreen();
  const { team, isLead } = screen;
  const canAct = isLead && team.link.state !== 'copy';
  function action(label: string, request: DialogRequest): ReactNode {
    const obstacle = obstacleToDialog(screen, request.kind);
    return (
      <Button disabled={obstacle !== undefined} title={obstacle} onClick={() => openDialog(request)}>
        {label}
      </Button>
    );
  }
  const failure = failureOf(member);
  const { id: memberId, tokens, context, lastFailure, asked, waiting } = member;
  const owned = team.tasks.filter(({ ownerId }) => ownerId === member.id);
  const held = tasksHeldBy(owned, memberId);
  const model = describeModel(member);
  const facts = {
    [t('Role')]: t(ROLE_WORDS[member.role]),
    [t('Started by')]: member.parentId && nameOf(team.members, member.parentId),
    [t('Purpose')]: member.name === null ? undefined : member.label,
    [t('Model')]:
      member.model && (member.modelUnconfirmed ? t('{model} (no request yet)', { model }) : model),
    [t('Tokens')]:
      tokens &&
      t('{input} in, {cached} cached, {output} out', {
        input: formatNumber(tokens.input),
        cached: formatNumber(tokens.cached),
        output: formatNumber(tokens.output),
      }),
    [t('Context')]:
      context &&
      t('{share}% full, {used} of {window} tokens', {
        share: contextShare(member) ?? 0,
        used: formatNumber(context.used),
        window: formatNumber(context.window),
      }),
    [t('Last failure')]:
      lastFailure && !failure && `${lastFailure.error ?? t('An error')}, ${formatMoment(lastFailure.time)}`,
    [t('Session')]: member.id,
  };
  const eyebrow = (
    <>
      <ActivityDot member={member} />
      <ActivityText member={member} />
    </>
  );
  return (
    <Overlay kind="drawer" title={memberName(member)} eyebrow={eyebrow} onClose={() => select()}>
      <div className="flex flex-wrap gap-1.5 empty:hidden">
        {canAct && member.assignable && action(t('Message…'), { kind: 'message', memberId })}
        {canAct && member.assignable && action(t('Interrupt…'), { kind: 'interrupt', memberId })}
        {canAct && held.length > 0 && action(t('Hand over…'), { kind: 'hand-over', memberId })}
        <DshWebLink url={team.link.webUrl} sessionId={member.id} parentId={member.parentId}>
          {t('Open its session')}
        </DshWebLink>
      </div>
      {waiting && (
        <Notice action={canAct && member.role === 'lead' && action(t('Answer'), { kind: 'answer', waiting })}>
          <p className="whitespace-pre-wrap">
            {t('It has asked a person: {question}', { question: waiting.text })}
          </p>
        </Notice>
      )}
      {failure && (
        <Notice tone="bad">
          {t(
            member.status === 'failed'
              ? 'It could not be started: {failure}'
              : 'Its last turn failed: {failure}',
            { failure },
          )}
        </Notice>
      )}
      {asked && (
        <Notice tone="warn">
          {t('Its delegation asked for {asked}, but its requests use {used}.', {
            asked: describeModel(asked),
            used: describeModel(member),
          })}
        </Notice>
      )}
      <dl className="grid grid-cols-[5.5rem_minmax(0,1fr)] gap-y-1.5">
        {Object.entries(facts).map(
          ([term, value]) =>
            value && (
              <div key={term} className="contents">
                <dt className="text-muted">{term}</dt>
                <dd className="wrap-anywhere">{value}</dd>
              </div>
            ),
        )}
      </dl>
      <RelatedTasks title={t('Holds')} team={team} tasks={held} />
      <RelatedTasks
        title={t('Completed')}
        team={team}
        tasks={owned.filter(({ status }) => status === 'completed')}
      />
      <MemberFeed team={team} member={member} />
    </Overlay>
  );
}
