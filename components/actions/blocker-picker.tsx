import { useState, type ReactNode } from 'react';
import { useTeamScreen } from '@/components/state/team-context';
import { ColumnIcon } from '@/components/ui/column-icon';
import { TextField } from '@/components/ui/fields';
import { useCapped } from '@/components/ui/use-capped';
import { enumerate } from '@/lib/i18n/format';
import { t } from '@/lib/i18n/translate';
import { columnOf } from '@/lib/team/columns';
import { filterTasks } from '@/lib/team/filters';

interface BlockerPickerProps {
  /** The task whose blockers these are, unless it is new. */
  taskId?: string;
  value: string[];
  onToggle: (blockerId: string, blocks: boolean) => void;
}

/** All of a board that is within dsh's default limit. */
const LISTED_AT_FIRST = 256;

export function BlockerPicker({ taskId, value, onToggle }: BlockerPickerProps): ReactNode {
  const { tasks, members } = useTeamScreen().team;
  const [text, setText] = useState('');
  const choices = filterTasks(tasks, members, { text, owner: '', state: '', path: '' }).filter(
    ({ id }) => id !== taskId,
  );
  const [listed, more] = useCapped(choices, LISTED_AT_FIRST);
  return (
    <div className="space-y-1.5">
      <TextField
        type="search"
        label={
          value.length > 0 ? t('Blocked by: {tasks}', { tasks: enumerate(value) }) : t('Blocked by: nothing')
        }
        placeholder={t('Find a task')}
        value={text}
        onChange={setText}
        onKeyDown={(event) => event.key === 'Enter' && event.preventDefault()}
      />
      <div
        role="group"
        aria-label={t('Blockers')}
        className="max-h-40 overflow-y-auto rounded-lg border py-1"
      >
        {choices.length === 0 && <p className="px-3 py-1 text-muted">{t('No other task matches.')}</p>}
        {listed.map((task) => (
          <label key={task.id} className="flex cursor-pointer items-center gap-2 px-3 py-1 hover:bg-hover">
            <input
              type="checkbox"
              checked={value.includes(task.id)}
              onChange={({ target }) => onToggle(task.id, target.checked)}
              className="shrink-0 accent-accent-solid"
            />
            <span className="shrink-0 text-muted tabular-nums">{task.id}</span>{' '}
            <span className="flex-1 truncate">{task.subject}</span>
            <ColumnIcon column={columnOf(task)} labelled />
          </label>
        ))}
        {more && <div className="px-3">{more}</div>}
      </div>
    </div>
  );
}
