/** Answers the Lead agent's approval or questions. dsh Web shows the same request, and the first answer wins. */
import { useMutation, useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { QueryState } from '@/components/api/query-state';
import { useTRPC, type Outputs } from '@/components/api/trpc';
import { DshWebLink } from '@/components/shell/dsh-web-link';
import { useDraft } from '@/components/state/dialog-drafts';
import { useObstacle, useTeamScreen } from '@/components/state/team-context';
import { Choice, TextField } from '@/components/ui/fields';
import { Markdown } from '@/components/ui/markdown';
import { t } from '@/lib/i18n/translate';
import type { Question } from '@/lib/session/events';
import { MAX_MESSAGE_LENGTH } from '@/lib/team/actions';
import type { Waiting } from '@/lib/team/model';
import { refusal } from '@/lib/team/refusals';
import { ActionDialog } from './action-dialog';

interface Answer {
  selected: string[];
  custom: string;
}

const NO_ANSWER: Answer = { selected: [], custom: '' };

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
  const answers = questions.map((question, at) => {
    const { selected, custom } = given[at] ?? NO_ANSWER;
    return { id: question.id, selected, custom: custom.trim() === '' ? undefined : custom };
  });
  const isComplete =
    isShown && answers.length > 0 && answers.every(({ selected, custom }) => selected.length > 0 || custom);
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

interface QuestionProps {
  question: Question;
  answer: Answer;
  onChange: (answer: Answer) => void;
}

/** As in dsh Web, one's own words take the place of a single choice, and add to several. */
function QuestionFields({ question, answer, onChange }: QuestionProps): ReactNode {
  const { options = [], multiSelect, detail } = question;
  function choose(label: string, isChosen: boolean): void {
    const others = answer.selected.filter((chosen) => chosen !== label);
    onChange(
      multiSelect
        ? { ...answer, selected: isChosen ? [...others, label] : others }
        : { selected: [label], custom: '' },
    );
  }
  return (
    <fieldset className="min-w-0 space-y-2">
      <legend className="font-medium whitespace-pre-wrap">{question.question}</legend>
      {detail && <Markdown text={detail} />}
      <div className="divide-y overflow-hidden rounded-lg border empty:hidden">
        {options.map(({ label, description }) => (
          <Choice
            key={label}
            type={multiSelect ? 'checkbox' : 'radio'}
            name={`question ${question.id}`}
            checked={answer.selected.includes(label)}
            onChange={({ target }) => choose(label, target.checked)}
          >
            <span className="min-w-0 wrap-anywhere">
              {label} <span className="block text-xs text-muted">{description}</span>
            </span>
          </Choice>
        ))}
      </div>
      <TextField
        label={options.length > 0 ? t('In your own words') : t('Your answer')}
        rows={options.length > 0 ? 1 : 3}
        value={answer.custom}
        maxLength={MAX_MESSAGE_LENGTH}
        onChange={(custom) => onChange({ custom, selected: multiSelect ? answer.selected : [] })}
      />
    </fieldset>
  );
}
