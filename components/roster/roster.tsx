import clsx from 'clsx';
import { CornerDownRight } from 'lucide-react';
import { useState, type CSSProperties, type DragEvent, type ReactNode } from 'react';
import { openDialog } from '@/components/actions/dialogs';
import { TASK_DRAG_TYPE } from '@/components/board/drag';
import { useTeamScreen } from '@/components/team/team-context';
import { select } from '@/components/team/url-state';
import { Button } from '@/components/ui/button';
import { failureOf, memberName, nameOf, tasksHeldBy } from '@/lib/team/members';
import type { Member, Team } from '@/lib/team/model';
import { ActivityDot, ActivityText } from './activity';

/** Enough for a Lead and a full flat roster. A subagent tree can be far larger, and would bury the board. */
const SHOWN_MEMBERS = 12;
const MAX_INDENT = 4;

export function Roster(): ReactNode {
  const { team } = useTeamScreen();
  const [expanded, setExpanded] = useState(false);
  const { members } = team;
  const shown = expanded ? members : members.slice(0, SHOWN_MEMBERS);
  return (
    <section aria-label="Members">
      <h2 className="sr-only items-center gap-1.5 font-medium wide:not-sr-only wide:flex wide:px-2 wide:pt-3 wide:pb-2">
        Members <span className="font-normal text-muted">{members.length}</span>
      </h2>
      <ul className="grid grid-cols-2 gap-1.5 half:grid-cols-[repeat(auto-fill,minmax(7.75rem,1fr))] wide:grid-cols-1 wide:gap-0">
        {shown.map((member) => (
          <MemberTile key={member.id} team={team} member={member} />
        ))}
      </ul>
      {members.length > SHOWN_MEMBERS && (
        <Button variant="quiet" className="mt-1" onClick={() => setExpanded(!expanded)}>
          {expanded ? 'Show fewer' : `Show all ${members.length} members`}
        </Button>
      )}
    </section>
  );
}

function MemberTile({ team, member }: { team: Team; member: Member }): ReactNode {
  const held = tasksHeldBy(team.tasks, member.id);
  const name = memberName(member);
  const [dragOver, setDragOver] = useState(false);

  function onDrag(event: DragEvent): void {
    if (!member.assignable || !event.dataTransfer.types.includes(TASK_DRAG_TYPE)) return;
    event.preventDefault();
    setDragOver(event.type === 'dragover');
    const task =
      event.type === 'drop' && team.tasks.find(({ id }) => id === event.dataTransfer.getData(TASK_DRAG_TYPE));
    if (task) openDialog({ kind: 'reassign', task, ownerId: member.id });
  }

  const parent =
    member.depth > 1 && member.parentId !== undefined ? nameOf(team.members, member.parentId) : undefined;
  return (
    <li
      data-member={member.id}
      onDragOver={onDrag}
      onDragLeave={onDrag}
      onDrop={onDrag}
      style={{ '--indent': Math.min(Math.max(member.depth - 1, 0), MAX_INDENT) } as CSSProperties}
      className="wide:pl-[calc(var(--indent)*0.875rem)]"
    >
      <button
        type="button"
        onClick={() => select({ member: member.id })}
        className={clsx(
          'block size-full rounded-lg border px-2 py-1.5 text-left text-xs -outline-offset-2 hover:bg-hover wide:py-2',
          dragOver ? 'border-accent bg-accent-soft' : 'wide:border-transparent',
        )}
      >
        <span className="flex items-center gap-1.5">
          <ActivityDot member={member} />
          <span title={name} className="truncate text-sm font-medium">
            {name}
          </span>
          {parent !== undefined && (
            <CornerDownRight
              role="img"
              aria-label={`under ${parent}`}
              className="order-first size-3 shrink-0 text-muted wide:hidden"
            />
          )}
        </span>
        <span className="mt-0.5 block truncate wide:pl-3.5" title={failureOf(member)}>
          <ActivityText member={member} holdsTask={held.length > 0} />
        </span>
        <span className="mt-0.5 block truncate text-muted wide:pl-3.5">
          {held.length > 0 ? (
            <>
              <span className="text-ink">{held.map(({ id }) => id).join(', ')}</span>
              {held.length === 1 && <span className="hidden wide:inline"> {held[0]?.subject}</span>}
            </>
          ) : member.role === 'subagent' ? (
            `Subagent of ${parent ?? 'lead'}`
          ) : (
            'No task'
          )}
        </span>
      </button>
    </li>
  );
}
