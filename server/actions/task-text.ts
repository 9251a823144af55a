/** A task's true text, and edits that leave its secrets intact. */
import type { TaskFields } from '@/lib/team/actions';
import { changedFields, holdsMask, masksSecret, TEXT_FIELDS, type TaskText } from '@/lib/team/edits';
import { refusal, type Refusal } from '@/lib/team/refusals';
import type { AssembledTeam } from '@/server/teams/assemble-team';
import { changeTask, revisionOf, type TaskResult } from './change-task';
import type { Turn } from './turn';

/** With any secret in it, so it is for the Lead alone. */
export async function trueTextOf(
  { lead }: AssembledTeam,
  taskId: string,
  revision: number,
): Promise<TaskText | Refusal> {
  const revisions = lead.state.revisions.get(taskId);
  const found = revisions?.find(({ task }) => task.revision === revision);
  if (!found) return refusal(revisions ? 'TEAM_TASK_STALE_REVISION' : 'TEAM_TASK_NOT_FOUND');
  const { subject, description } = found.task;
  if (!holdsMask(found.task)) return { subject, description };
  return (await lead.log.readTaskText({ seq: found.seq, taskId, revision })) ?? refusal('TEXT_UNAVAILABLE');
}

interface EditRequest extends Partial<TaskFields> {
  taskId: string;
  expectedRevision: number;
  /** The caller started from the true text, so a mask in its text is meant. */
  asTyped: boolean;
}

export async function editTask(turn: Turn, request: EditRequest): Promise<TaskResult> {
  const { taskId, expectedRevision } = request;
  const { fields, objection } = await planEdit(turn.team(), request);
  return changeTask(turn, { kind: 'edit', taskId, expectedRevision, ...fields }, objection);
}

/** The fields that an edit changes, and why it must not be sent, if it must not. */
async function planEdit(
  team: AssembledTeam,
  { taskId, expectedRevision, asTyped, ...given }: EditRequest,
): Promise<{ fields: Partial<TaskFields>; objection?: Refusal }> {
  const shown = revisionOf(team, taskId, expectedRevision);
  // A script may send back the whole task as it read it, masks and all.
  const edited = shown && !asTyped ? changedFields(shown, given) : given;
  if (TEXT_FIELDS.every((name) => edited[name] === undefined))
    return { fields: shown ? changedFields(shown, edited) : edited };

  const mayBeOurMask = !asTyped && holdsMask(edited);
  const stored = await trueTextOf(team, taskId, expectedRevision);
  if ('code' in stored) return { fields: edited, objection: mayBeOurMask ? stored : undefined };
  const before = { ...stored, writeScopes: shown?.writeScopes ?? [] };
  const fields = changedFields(before, edited);
  const overwrites =
    mayBeOurMask &&
    TEXT_FIELDS.some((name) => masksSecret(stored[name], shown?.[name] ?? '', fields[name] ?? ''));
  return { fields, objection: overwrites ? refusal('MASKED_TEXT') : undefined };
}
