/** Answers the Lead agent's approval or questions. dsh Web shows the same request, and the first answer wins. */
import { useMutation, useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { QueryState } from '@/components/api/query-state';
import { useTRPC, type Outputs } from '@/components/api/trpc';
import { DshWebLink } from '@/components/shell/dsh-web-link';
import { useDraft } from '@/components/state/dialog-drafts';
import { useObstacle, useTeamScreen } from '@/components/state/team-context';
import { t } from '@/lib/i18n/translate';
import type { Waiting } from '@/lib/team/model';
import { refusal } from '@/lib/team/refusals';
import { ActionDialog } from './action-dialog';
import { answerTo, NO_ANSWER, QuestionFields, type Answer } from './question-fields';

export function AnswerDialog({ waiting: opened }: { waiting: Waiting }): ReactNode {
  const { team } = useTeamScreen();
  const trpc = useTRPC();
  // It stays with the request that it was opened for, so that a click cannot approve the next one.
  const now = team.members[0]?.waiting;
  const waiting = now?.since === opened.since && now.kind === opened.kind ? now : undefined;
  const { id = '', isOverdue } = opened.kind === 'approval' && opened.id ? opened : (waiting ?? opened);
  const target = { teamId: team.id, id };
  const exact = useQuery(
    trpc.lead.request.queryOptions(target, {
      enabled: id !== '' && !isOverdue,
      staleTime: 'static',
      gcTime: 0,
      retry: false,
    }),
  );
  const answer = useMutation(trpc.lead.answer.mutationOptions());
  const [given, setGiven] = useDraft<Record<string, Answer>>({});
  const obstacle =
    useObstacle('member') ??
    (!waiting
      ? refusal('REQUEST_GONE').message
      : id === ''
        ? t('The bridge has not seen this request, so it can be answered only in dsh Web.')
        : undefined);
  const isShown = isOverdue === true || exact.data !== undefined;
  const dialog = { request: answer, obstacle };
  const below = (
    <>
      {!isShown && !obstacle && <QueryState query={exact} loading={t('Loading…')} />}
      <DshWebLink url={team.link.webUrl} sessionId={team.id}>
        {t('Open its session')}
      </DshWebLink>
    </>
  );

  if (opened.kind === 'approval') {
    const decide = (approve: boolean) => (requestId: string) =>
      answer.mutate({ ...target, requestId, approve });
    return (
      <ActionDialog
        {...dialog}
        title={t('The Lead asks for an approval')}
        submitLabel={t('Allow once')}
        onSubmit={isShown ? decide(true) : undefined}
        other={{ label: t('Reject'), onSubmit: decide(false) }}
      >
        <Approval request={exact.data ?? { reason: opened.text, command: opened.command, details: [] }} />
        {below}
      </ActionDialog>
    );
  }

  const questions = exact.data?.questions ?? opened.questions ?? [];
  const answers = questions.map((question, at) => answerTo(question, given[at] ?? NO_ANSWER));
  const isComplete = isShown && answers.some(({ selected, custom }) => selected.length > 0 || custom);
  return (
    <ActionDialog
      {...dialog}
      title={t('The Lead asks')}
      submitLabel={t('Answer')}
      onSubmit={isComplete ? (requestId) => answer.mutate({ ...target, requestId, answers }) : undefined}
    >
      {questions.length === 0 && <p>{opened.text}</p>}
      {questions.map((question, at) => (
        <QuestionFields
          key={at}
          question={question}
          answer={given[at] ?? NO_ANSWER}
          onChange={(next) => setGiven({ ...given, [at]: next })}
        />
      ))}
      {questions.length > 1 && (
        <p className="text-xs text-muted">{t('A question that you leave blank is skipped.')}</p>
      )}
      {below}
    </ActionDialog>
  );
}

const EXACT_TEXT =
  'rounded-md border bg-sunken px-2.5 py-1.5 font-mono text-xs wrap-anywhere whitespace-pre-wrap';

/** All of it is shown, and the focus starts here, so that a stray Enter approves nothing. */
function Approval({ request }: { request: Omit<Outputs['lead']['request'], 'kind'> }): ReactNode {
  const { tool, reason, command, details } = request;
  const rows = [...(command === undefined ? [] : [{ name: t('Command'), value: command }]), ...details];
  return (
    <div data-first-focus tabIndex={-1} className="space-y-2 outline-none">
      <p className="whitespace-pre-wrap">{[tool, reason].filter(Boolean).join(': ')}</p>
      <dl className="space-y-2">
        {rows.map(({ name, value }) => (
          <div key={name}>
            <dt className="mb-1 text-xs font-medium">{name}</dt>
            <dd className={EXACT_TEXT}>{value}</dd>
          </div>
        ))}
      </dl>
    </div>
  );
}
