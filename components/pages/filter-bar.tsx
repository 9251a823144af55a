import clsx from 'clsx';
import type { ChangeEvent, KeyboardEvent, ReactNode } from 'react';
import { Button } from '@/components/ui/button';
import { t } from '@/lib/i18n/translate';
import { COLUMNS, columnTitle } from '@/lib/team/columns';
import { NO_OWNER, type Filters } from '@/lib/team/filters';
import { memberName } from '@/lib/team/members';
import { useTeamScreen } from '@/components/state/team-context';
import { useUrlActions } from '@/components/state/url-state';
import { useFilters } from '@/components/state/use-filters';

export const SEARCH_FIELD_ID = 'task-search';

export function FilterBar({ shownCount }: { shownCount: number }): ReactNode {
  const { setParams } = useUrlActions();
  const { team } = useTeamScreen();
  const filters = useFilters();
  const field = (name: keyof Filters, width: string): object => ({
    value: filters[name],
    onChange: ({ target }: ChangeEvent<HTMLInputElement>) => setParams({ [name]: target.value }),
    className: clsx(
      'h-7 min-w-0 rounded-md border bg-surface px-2 placeholder:text-muted',
      filters[name] ? 'border-accent' : 'text-muted',
      width,
    ),
  });
  return (
    <search
      className="flex flex-wrap items-center gap-1.5"
      onKeyDown={(event) => leaveField(event, shownCount > 0)}
    >
      <input
        id={SEARCH_FIELD_ID}
        type="search"
        aria-label={t('Search tasks')}
        placeholder={t('Search')}
        {...field('text', 'basis-full half:flex-1 half:basis-0 wide:max-w-80')}
      />
      <select aria-label={t('Filter by owner')} {...field('owner', 'flex-1 half:w-28 half:flex-none')}>
        <option value="">{t('Any owner')}</option>
        <option value={NO_OWNER}>{t('No owner')}</option>
        {team.members
          .filter(({ role }) => role !== 'subagent')
          .map((member) => (
            <option key={member.id} value={member.id}>
              {memberName(member)}
            </option>
          ))}
      </select>
      <select aria-label={t('Filter by state')} {...field('state', 'flex-1 half:w-28 half:flex-none')}>
        <option value="">{t('Any state')}</option>
        {COLUMNS.map((column) => (
          <option key={column} value={column}>
            {columnTitle(column)}
          </option>
        ))}
      </select>
      <input
        type="search"
        aria-label={t('Filter by path')}
        placeholder={t('Path')}
        {...field('path', 'flex-1 half:w-32 half:flex-none')}
      />
      <span role="status" className="ml-auto text-xs text-muted empty:hidden">
        {Object.values(filters).some(Boolean) && (
          <>
            {t('{count} of {total}', { count: shownCount, total: team.tasks.length })}
            <Button
              variant="quiet"
              className="ml-1"
              onClick={({ currentTarget }) => {
                // This button goes with the filters.
                focusView(currentTarget);
                setParams({ text: '', owner: '', state: '', path: '' }, 'push');
              }}
            >
              {t('Clear')}
            </Button>
          </>
        )}
      </span>
    </search>
  );
}

/** Hands the keyboard back to the tasks, where single keys are shortcuts. */
function leaveField(event: KeyboardEvent, hasMatch: boolean): void {
  const { key, target } = event;
  if (
    !(target instanceof HTMLInputElement) ||
    event.nativeEvent.isComposing ||
    !['Enter', 'ArrowDown', 'Escape'].includes(key)
  )
    return;
  event.preventDefault();
  if (key === 'Escape') return focusView(target);
  if (!hasMatch) return;
  // The graph keeps the tasks that do not match in the page, so it marks the first that does.
  const match =
    document.querySelector<HTMLElement>('[data-first-match] button') ??
    document.querySelector<HTMLElement>('[data-task] button');
  if (match) match.focus();
  else focusView(target);
}

function focusView(from: Element): void {
  from.closest<HTMLElement>('[role="tabpanel"]')?.focus({ preventScroll: true });
}
