/** Actions on the Team as a whole. */
import { useMutation, useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { uniqueBy } from 'remeda';
import { useTRPC } from '@/components/api/trpc';
import { useDraft } from '@/components/state/dialog-drafts';
import { useObstacle, useTeamScreen } from '@/components/state/team-context';
import { Select, TextField } from '@/components/ui/fields';
import { t } from '@/lib/i18n/translate';
import { MAX_MESSAGE_LENGTH, MAX_NAME_LENGTH, TEAMMATE_NAME } from '@/lib/team/actions';
import { memberName } from '@/lib/team/members';
import { refusal } from '@/lib/team/refusals';
import { ActionDialog } from './action-dialog';
import { Receipts } from './receipts';

export function AddMemberDialog(): ReactNode {
  const { team } = useTeamScreen();
  const trpc = useTRPC();
  const [draft, setDraft] = useDraft({ name: '', prompt: '', model: '', effort: '' });
  const { name, prompt, model, effort } = draft;
  const { data: models = [] } = useQuery(trpc.member.models.queryOptions({ teamId: team.id }));
  const add = useMutation(trpc.member.add.mutationOptions());
  const efforts = models.find(({ id }) => id === (model || team.members[0]?.model))?.efforts ?? [];
  const nameProblem = team.members.some((member) => member.name === name)
    ? refusal('NAME_TAKEN').message
    : TEAMMATE_NAME.test(name)
      ? undefined
      : t('A name has small letters and digits, with single hyphens between them.');
  const fields = { name, prompt, model: model || undefined, reasoningEffort: effort || undefined };
  return (
    <ActionDialog
      title={t('Add a teammate')}
      request={add}
      obstacle={
        useObstacle('member') ?? (team.link.canAddMember ? undefined : refusal('ADD_UNAVAILABLE').message)
      }
      submitLabel={t('Add')}
      onSubmit={
        name && prompt.trim()
          ? (requestId) => add.mutate({ teamId: team.id, requestId, ...fields })
          : undefined
      }
      result={
        <Receipts
          lines={[
            ['done', t('{name} has joined the Team and has its brief. It holds no task yet.', { name })],
          ]}
        />
      }
    >
      <TextField
        label={t('Name')}
        value={name}
        spellCheck={false}
        maxLength={MAX_NAME_LENGTH}
        problem={nameProblem}
        onChange={(text) => setDraft({ ...draft, name: text })}
      />
      <TextField
        label={t('Brief')}
        rows={5}
        value={prompt}
        maxLength={MAX_MESSAGE_LENGTH}
        onChange={(text) => setDraft({ ...draft, prompt: text })}
        hint={t('It starts at once, and knows nothing but this and the board.')}
      />
      {models.length > 0 && (
        <div className="grid grid-cols-2 gap-3">
          <Select
            label={t('Model')}
            value={model}
            options={[
              { value: '', label: t('As the Lead') },
              ...uniqueBy(models, ({ id }) => id).map(({ id, name: label }) => ({ value: id, label })),
            ]}
            onChange={(id) => setDraft({ ...draft, model: id, effort: '' })}
          />
          <Select
            label={t('Reasoning effort')}
            value={effort}
            options={[
              { value: '', label: model ? t('The model’s default') : t('As the Lead') },
              ...efforts.map((id) => ({ value: id, label: id })),
            ]}
            onChange={(id) => setDraft({ ...draft, effort: id })}
          />
        </div>
      )}
    </ActionDialog>
  );
}

export function StopTeamDialog(): ReactNode {
  const { team } = useTeamScreen();
  const stop = useMutation(useTRPC().team.stop.mutationOptions());
  const running = team.members.filter(({ status }) => status === 'running').map(memberName);
  return (
    <ActionDialog
      title={t('Stop the Team')}
      request={stop}
      obstacle={useObstacle('member')}
      submitLabel={t('Stop the Team')}
      onSubmit={(requestId) => stop.mutate({ teamId: team.id, requestId })}
      result={
        <Receipts
          lines={[
            running.length > 0
              ? ['waiting', t('Still ending a turn: {names}.', { names: running })]
              : ['done', t('Nobody is in a turn.')],
          ]}
        />
      }
    >
      <p>
        {t(
          'This ends every agent’s turn, and no new one starts until a person sends the Team a message, here or in dsh Web. Members keep their tasks and their unread messages. Teammates’ background jobs end too.',
        )}
      </p>
    </ActionDialog>
  );
}
