import clsx from 'clsx';
import { CornerDownRight, TriangleAlert } from 'lucide-react';
import { useState, type CSSProperties, type DragEvent, type ReactNode } from 'react';
import { openDialog } from '@/components/state/dialogs';
import { TASK_DRAG_TYPE } from '@/components/state/drag';
import { useUrlActions } from '@/components/state/url-state';
import { ShortPath } from '@/components/ui/path';
import { t } from '@/lib/i18n/translate';
import { contextShare, describeModel, describeTokens } from '@/lib/team/describe';
import { failureOf, memberName, nameOf, tasksHeldBy } from '@/lib/team/members';
import type { Member, Team } from '@/lib/team/model';
import { ActivityDot, ActivityText } from '@/components/facts/activity';

const MAX_INDENT = 4;
/** The drawer always shows how full a context is, and the tile only once that is worth a look. */
const FULL_FROM = 60;

export function MemberTile({ team, member }: { team: Team; member: Member }): ReactNode {
  const { select } = useUrlActions();
  const [dragOver, setDragOver] = useState(false);
  const held = tasksHeldBy(team.tasks, member.id);
  const name = memberName(member);
  const failure = failureOf(member);
  const share = contextShare(member);
  const parent =
    member.depth > 1 && member.parentId !== undefined ? nameOf(team.members, member.parentId) : undefined;
  const indent = { '--indent': Math.min(Math.max(member.depth - 1, 0), MAX_INDENT) } as CSSProperties;

  function onDrag(event: DragEvent): void {
    if (!member.assignable || !event.dataTransfer.types.includes(TASK_DRAG_TYPE)) return;
    event.preventDefault();
    setDragOver(event.type === 'dragover');
    const task =
      event.type === 'drop' && team.tasks.find(({ id }) => id === event.dataTransfer.getData(TASK_DRAG_TYPE));
    if (task) openDialog({ kind: 'reassign', task, ownerId: member.id });
  }

  return (
    <li
      data-member={member.id}
      onDragOver={onDrag}
      onDragLeave={onDrag}
      onDrop={onDrag}
      style={indent}
      className="wide:pl-[calc(var(--indent)*0.875rem)]"
    >
      <button
        type="button"
        onClick={() => select({ member: member.id })}
        className={clsx(
          'grid size-full grid-cols-[auto_minmax(0,1fr)] items-center gap-x-2 gap-y-0.5 rounded-lg border px-2 py-1.5 text-left text-xs text-muted -outline-offset-2 *:w-full hover:bg-hover max-wide:*:nth-2:col-span-2 wide:flex wide:flex-col wide:py-2 wide:*:not-first:pl-3.5',
          dragOver ? 'border-accent bg-accent-soft' : 'wide:border-transparent',
        )}
      >
        <span className="flex items-center gap-1.5 max-wide:max-w-28">
          {parent !== undefined && (
            <CornerDownRight
              role="img"
              aria-label={t('under {parent}', { parent })}
              className="size-3 shrink-0 wide:hidden"
            />
          )}
          <ActivityDot member={member} />
          <span className="min-w-0 text-sm font-medium text-ink">
            <ShortPath path={name} />
          </span>
          {share !== undefined && share >= FULL_FROM && (
            <span
              title={t('Its context is {share}% full', { share })}
              className="order-last ml-auto text-warn tabular-nums"
            >
              {share}%
            </span>
          )}
          {member.asked && (
            <TriangleAlert
              role="img"
              aria-label={t('Not the model or effort that was asked for')}
              className="size-3 shrink-0 text-warn"
            />
          )}
        </span>
        <ActivityText member={member} holdsTask={held.length > 0} />
        {failure && (
          <span title={failure} className="truncate text-bad max-wide:hidden">
            {failure}
          </span>
        )}
        <span className="col-start-2 row-start-1 flex justify-end gap-2 wide:justify-between">
          <span className="truncate">
            {held.length > 0 ? (
              <span className="text-ink">{held.map(({ id }) => id).join(', ')}</span>
            ) : member.role === 'subagent' ? (
              t('Subagent')
            ) : (
              t('No task')
            )}
            {member.model && (
              <span title={describeModel(member)} className="max-wide:hidden">
                {' '}
                · {describeModel(member)}
              </span>
            )}
          </span>
          {member.tokens && (
            <span
              title={t('Tokens in and out, cached input included')}
              className="shrink-0 tabular-nums max-wide:hidden"
            >
              {describeTokens(member.tokens)}
            </span>
          )}
        </span>
      </button>
    </li>
  );
}
