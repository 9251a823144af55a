/** The keyboard. A letter acts on the task that is open in the drawer, or else on the one that has the focus. */
import { isDialogOpen, openDialog } from '@/components/state/dialogs';
import { useKeys } from '@/components/ui/use-keys';
import { SEARCH_FIELD_ID } from './filter-bar';
import { useObstacle, useTeamScreen } from '@/components/state/team-context';
import { useUrlActions, useUrlParams, VIEWS, viewsFor } from '@/components/state/url-state';

type Direction = 'up' | 'down' | 'left' | 'right';

const DIRECTION_KEYS: Record<string, Direction> = { j: 'down', k: 'up', h: 'left', l: 'right' };
const ARROW_KEYS: Record<string, Direction> = {
  ArrowDown: 'down',
  ArrowUp: 'up',
  ArrowLeft: 'left',
  ArrowRight: 'right',
};
const KEYS = [
  ...['Shift+?', '/', 'n', 'a', 'e', 'Home', 'End'],
  ...VIEWS.map((_view, index) => String(index + 1)),
  ...Object.keys({ ...DIRECTION_KEYS, ...ARROW_KEYS }),
];
const PALETTE_KEYS = ['$mod+k'];

export function useShortcuts(): void {
  const { showView } = useUrlActions();
  const { team, isLead } = useTeamScreen();
  const canEdit = useObstacle('board') === undefined;
  const { task: drawerTaskId } = useUrlParams('task');

  useKeys(KEYS, (event) => {
    const target = event.target as HTMLElement;
    if (isDialogOpen() || target.matches('input, textarea, select') || target.closest('[role="menu"]'))
      return;
    const card = target.closest<HTMLElement>('[data-task]');
    const task = team.tasks.find(({ id }) => id === (drawerTaskId || card?.dataset.task));
    const inDrawer = target.closest('[role="dialog"]') !== null;
    const key = event.key.length === 1 ? event.key.toLowerCase() : event.key;
    const direction = DIRECTION_KEYS[key] ?? (card ? ARROW_KEYS[key] : undefined);
    const view = viewsFor(isLead)[Number(key) - 1];

    if (key === '?') openDialog({ kind: 'palette' });
    else if (canEdit && key === 'n') openDialog({ kind: 'create' });
    else if (canEdit && task && (key === 'a' || key === 'e'))
      openDialog({ kind: key === 'a' ? 'reassign' : 'edit', task });
    else if (inDrawer) return;
    else if (key === '/') document.getElementById(SEARCH_FIELD_ID)?.focus();
    else if (view) showView(view);
    else if (card && (key === 'Home' || key === 'End'))
      endOfList(card, key)?.querySelector('button')?.focus();
    else if (direction) neighbourOf(card, direction)?.querySelector('button')?.focus();
    else return;
    event.preventDefault();
  });

  useKeys(PALETTE_KEYS, (event) => {
    event.preventDefault();
    if (!isDialogOpen()) openDialog({ kind: 'palette' });
  });
}

/** A long column or graph leaves most tasks out of the page, but never its first or its last. */
function endOfList(from: HTMLElement, end: 'Home' | 'End'): Element | undefined {
  const cards = from.closest('section, [data-graph]')?.querySelectorAll('[data-task]') ?? [];
  return [...cards].at(end === 'Home' ? 0 : -1);
}

/** The nearest task on screen in a direction. It goes by position, so it serves the board and the graph alike. */
function neighbourOf(from: HTMLElement | null, direction: Direction): HTMLElement | undefined {
  const cards = [...document.querySelectorAll<HTMLElement>('[data-task]')];
  if (!from) return cards.find((card) => card.getBoundingClientRect().top >= 0);
  const origin = from.getBoundingClientRect();
  const sign = direction === 'down' || direction === 'right' ? 1 : -1;
  const vertical = direction === 'up' || direction === 'down';
  const distances = cards.map((card) => {
    const { left, top } = card.getBoundingClientRect();
    const [along, across] = vertical
      ? [top - origin.top, left - origin.left]
      : [left - origin.left, top - origin.top];
    return {
      card,
      ahead: sign * along > 1,
      distance: Math.abs(along) + Math.abs(across) * (vertical ? 10 : 0.1),
    };
  });
  return distances.filter(({ ahead }) => ahead).sort((a, b) => a.distance - b.distance)[0]?.card;
}
