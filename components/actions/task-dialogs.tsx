/** Creating a task, and editing one. A draft holds only what was typed, so it survives a change under it. */
import { useMutation } from '@tanstack/react-query';
import { useState, type ReactNode } from 'react';
import { isDeepEqual } from 'remeda';
import { QueryState } from '@/components/api/query-state';
import { useTRPC } from '@/components/api/trpc';
import { useDraft } from '@/components/state/dialog-drafts';
import { useObstacle, useTeamScreen } from '@/components/state/team-context';
import { TextField } from '@/components/ui/fields';
import { t } from '@/lib/i18n/translate';
import { MAX_DESCRIPTION_LENGTH, MAX_SUBJECT_LENGTH, type TaskFields } from '@/lib/team/actions';
import { changedFields, holdsMask, MASK } from '@/lib/team/edits';
import type { Task } from '@/lib/team/model';
import { previewScopes } from '@/lib/team/previews';
import { cycleRefusal } from '@/lib/team/refusals';
import { ActionDialog } from './action-dialog';
import { BlockerPicker } from './blocker-picker';
import { Effects } from './effects';
import { useSeenTask } from './use-seen-task';
import { useTrueText } from './use-true-text';

interface Typed {
  subject?: string;
  description?: string;
  scopes?: string;
}

const BLANK: TaskFields = { subject: '', description: '', writeScopes: [] };

export function CreateDialog(): ReactNode {
  const { team } = useTeamScreen();
  const { fields, inputs, complete } = useTaskFields(...useDraft<Typed>({}));
  const { blockedBy, toggle } = useBlockers([]);
  const create = useMutation(useTRPC().task.create.mutationOptions());
  return (
    <ActionDialog
      title={t('New task')}
      request={create}
      obstacle={useObstacle('board')}
      submitLabel={t('Create')}
      onSubmit={
        complete
          ? (requestId) => create.mutate({ teamId: team.id, requestId, ...fields, blockedBy })
          : undefined
      }
    >
      {inputs}
      {team.tasks.length > 0 && <BlockerPicker value={blockedBy} onToggle={toggle} />}
    </ActionDialog>
  );
}

export function EditDialog({ task: opened }: { task: Task }): ReactNode {
  const { team } = useTeamScreen();
  // A draft is kept with the revision that it was typed against, so that a change since then is still shown.
  const [{ typed, base }, setDraft] = useDraft<{ typed: Typed; base: Task }>(
    { typed: {}, base: opened },
    { mayHoldSecrets: [opened, ...team.tasks.filter(({ id }) => id === opened.id)].some(holdsMask) },
  );
  const board = useSeenTask(base);
  const { task, masked, missing } = useTrueText(board);
  const onType = (next: Typed): void => setDraft({ typed: next, base: board.seen });
  const { fields, inputs, complete } = useTaskFields(typed, onType, task.seen, { masked });
  const changes = changedFields(task.seen, fields);
  const edit = useMutation(useTRPC().task.edit.mutationOptions());
  return (
    <ActionDialog
      title={t('Edit {task}', { task: opened.id })}
      task={task}
      request={edit}
      obstacle={useObstacle('board')}
      submitLabel={t('Save')}
      onSubmit={
        complete && !missing?.isPending && Object.keys(changes).length > 0
          ? (requestId) => edit.mutate({ ...task.target, requestId, ...changes, asTyped: true })
          : undefined
      }
    >
      {inputs}
      {missing && <QueryState query={missing} loading={t('Reading the text behind the masks…')} />}
      {task.seen.status === 'in_progress' && (
        <p className="text-xs text-muted">
          {t('dsh does not tell the owner about an edit. Message it if it matters.')}
        </p>
      )}
    </ActionDialog>
  );
}

export function BlockersDialog({ task: opened }: { task: Task }): ReactNode {
  const { team } = useTeamScreen();
  const task = useSeenTask(opened);
  const { blockedBy, toggle } = useBlockers(task.seen.blockedBy);
  const save = useMutation(useTRPC().task.setDependencies.mutationOptions());
  return (
    <ActionDialog
      title={t('Blockers of {task}', { task: opened.id })}
      task={task}
      request={save}
      obstacle={useObstacle('board') ?? cycleRefusal(team.tasks, opened.id, blockedBy)?.message}
      submitLabel={t('Save')}
      onSubmit={
        isDeepEqual(blockedBy, task.seen.blockedBy)
          ? undefined
          : (requestId) => save.mutate({ ...task.target, requestId, blockedBy })
      }
    >
      <BlockerPicker taskId={opened.id} value={blockedBy} onToggle={toggle} />
    </ActionDialog>
  );
}

function useBlockers(base: string[]): { blockedBy: string[]; toggle: (id: string, blocks: boolean) => void } {
  const { tasks } = useTeamScreen().team;
  const [toggled, setToggled] = useState<ReadonlyMap<string, boolean>>(new Map());
  const candidates = [...new Set([...base, ...toggled.keys()])];
  return {
    // A task that was ticked and has since been deleted could not be unticked.
    blockedBy: candidates.filter((id) => toggled.get(id) !== false && tasks.some((task) => task.id === id)),
    toggle: (id, blocks) => setToggled(new Map(toggled).set(id, blocks)),
  };
}

/** While the task is `masked`, a field that holds a mask is locked, or the mask could be saved over its secret. */
function useTaskFields(
  typed: Typed,
  setTyped: (typed: Typed) => void,
  task?: Task,
  { masked = false } = {},
): { fields: TaskFields; inputs: ReactNode; complete: boolean } {
  const { team } = useTeamScreen();
  const base = task ?? BLANK;
  const { subject = base.subject, description = base.description, scopes } = typed;
  const writeScopes =
    scopes
      ?.split('\n')
      .map((line) => line.trim())
      .filter(Boolean) ?? base.writeScopes;
  const typeInto = (name: keyof typeof typed) => (text: string) => setTyped({ ...typed, [name]: text });
  const inputs = (
    <>
      <TextField
        label={t('Subject')}
        value={subject}
        readOnly={masked && base.subject.includes(MASK)}
        maxLength={MAX_SUBJECT_LENGTH}
        onChange={typeInto('subject')}
      />
      <TextField
        label={t('Description')}
        rows={5}
        value={description}
        readOnly={masked && base.description.includes(MASK)}
        maxLength={MAX_DESCRIPTION_LENGTH}
        onChange={typeInto('description')}
        hint={t('dsh needs one. It is the owner’s brief.')}
      />
      <TextField
        label={t('Write scopes')}
        rows={3}
        value={scopes ?? base.writeScopes.join('\n')}
        spellCheck={false}
        onChange={typeInto('scopes')}
        hint={t('One file or folder a line, relative to the workspace.')}
      />
      <div role="status" className="text-xs empty:mb-0">
        <Effects effects={previewScopes(team, writeScopes, task)} />
      </div>
    </>
  );
  return {
    fields: { subject, description, writeScopes },
    inputs,
    complete: subject.trim() !== '' && description.trim() !== '',
  };
}
