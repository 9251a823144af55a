import { useState, type ReactNode } from 'react';
import { sortBy } from 'remeda';
import { ActivityDot, ActivityText } from '@/components/facts/activity';
import { Choice } from '@/components/ui/fields';
import { rich } from '@/components/ui/rich';
import { enumerate } from '@/lib/i18n/format';
import { t } from '@/lib/i18n/translate';
import { rankCandidates } from '@/lib/team/candidates';
import { memberName, tasksHeldBy } from '@/lib/team/members';
import type { Team } from '@/lib/team/model';

interface OwnerPickerProps {
  team: Team;
  /** Who has the work now. With one, there is a choice to take it away. */
  holderId?: string;
  /** What is said of the holder, and of that choice. */
  words?: { holder: string; nobody: string };
  /** Null is the choice to unassign, and undefined is no choice yet. */
  value: string | null | undefined;
  onChange: (ownerId: string | null) => void;
}

export function OwnerPicker({ team, holderId, words, value, onChange }: OwnerPickerProps): ReactNode {
  const option = (ownerId: string | null, content: ReactNode): ReactNode => (
    <Choice key={ownerId} name="owner" checked={value === ownerId} onChange={() => onChange(ownerId)}>
      {content}
    </Choice>
  );
  // Ranked once, so that a row does not move from under the pointer. A member who joins later comes last.
  const [ranked] = useState(() => rankCandidates(team, holderId).map(({ id }) => id));
  const ordered = sortBy(
    team.members.filter(({ assignable }) => assignable),
    ({ id }) => (ranked.includes(id) ? ranked.indexOf(id) : ranked.length),
  );

  return (
    <div
      role="radiogroup"
      aria-label={t('New owner')}
      // It ends in the middle of a row, which shows that there are more.
      className="max-h-56 divide-y overflow-y-auto rounded-lg border half:max-h-60"
    >
      {ordered.map((member) => {
        const held = tasksHeldBy(team.tasks, member.id).map(({ id }) => id);
        const load =
          member.id === holderId
            ? (words?.holder ?? t('Current owner'))
            : held.length > 0
              ? t('Holds {tasks}', { tasks: enumerate(held) })
              : t('No task');
        return option(
          member.id,
          <>
            <span className="flex min-w-0 flex-1 gap-x-2.5 max-half:flex-col half:items-center">
              <span className="flex-1 truncate font-medium">
                {memberName(member)}
                {member.role === 'lead' && (
                  <span className="font-normal text-muted"> {t('(take over)')}</span>
                )}
              </span>
              <span className="truncate text-xs text-muted half:max-w-1/2">{load}</span>
            </span>
            <span className="flex max-w-2/5 shrink-0 items-center gap-1.5 text-xs half:w-36">
              <ActivityDot member={member} />
              <ActivityText member={member} />
            </span>
          </>,
        );
      })}
      {holderId !== undefined &&
        option(
          null,
          <span className="font-medium">
            {words?.nobody ??
              rich('Nobody <note>(unassign)</note>', {
                note: (note) => <span className="font-normal text-muted">{note}</span>,
              })}
          </span>,
        )}
    </div>
  );
}
