import { Flag } from 'lucide-react';
import { useMemo, type ReactNode } from 'react';
import { useTeamScreen } from '@/components/state/team-context';
import { useUrlActions, useUrlParams } from '@/components/state/url-state';
import { Button } from '@/components/ui/button';
import { useKeys } from '@/components/ui/use-keys';
import { enumerate, joinSentences } from '@/lib/i18n/format';
import { t } from '@/lib/i18n/translate';
import { graphOf } from '@/lib/team/graph';
import type { Task } from '@/lib/team/model';
import type { Structure } from './geometry';
import { GraphCanvas } from './graph-canvas';
import { GraphContext, useGraphState } from './graph-context';
import { IndependentTasks } from './independent-tasks';
import { layOut } from './layout';
import { describeRoot } from './task-node';

const DESELECT_KEYS = ['Escape'];

export function GraphView({ shown }: { shown: Task[] }): ReactNode {
  const { setParams } = useUrlActions();
  const { tasks } = useTeamScreen().team;
  const { focus: focusId } = useUrlParams('focus');
  // As text, the structure stays equal across updates, so the layout is computed again only when it changes.
  const structureText = JSON.stringify(
    tasks.map(({ id, blockedBy }) => [id, blockedBy]).filter(([, blockedBy]) => blockedBy?.length),
  );
  const layout = useMemo(() => layOut(JSON.parse(structureText) as Structure), [structureText]);

  const graph = graphOf(tasks);
  const focus = graph.get(focusId) && {
    id: focusId,
    upstream: graph.upstream(focusId),
    downstream: graph.downstream(focusId),
  };
  const critical = new Map(graph.criticalPath().map(({ id }, place) => [id, place]));
  const shownIds = new Set(shown.map(({ id }) => id));
  const independent = [...shownIds].filter((id) => !layout.positions.has(id));
  const startId =
    [focusId, ...critical.keys(), ...layout.positions.keys()].find(
      (id) => layout.positions.has(id) && shownIds.has(id),
    ) ?? independent[0];

  function deselect(): void {
    // The summary's buttons go with the selection.
    if (document.activeElement?.closest('[role="status"]'))
      document
        .querySelector<HTMLElement>('[data-relation="selected"] button')
        ?.focus({ preventScroll: true });
    setParams({ focus: '' });
  }
  useKeys(DESELECT_KEYS, ({ defaultPrevented, isComposing }) => {
    // A dialog, a drawer, a menu or a field that this key has just closed or left has marked it as used.
    if (focus && !defaultPrevented && !isComposing) deselect();
  });

  return (
    <GraphContext value={{ graph, focus, critical, shownIds, startId }}>
      <div className="space-y-2">
        {layout.positions.size > 0 ? (
          <>
            <div role="status" aria-label={t('Graph summary')} className="flex min-h-9 items-center gap-2">
              {focus ? <FocusSummary id={focus.id} onDeselect={deselect} /> : <CriticalPath />}
            </div>
            <GraphCanvas layout={layout} />
          </>
        ) : (
          <p className="py-1 text-muted">
            {t('No task waits for another, so they can be done in any order.')}
          </p>
        )}
        {independent.length > 0 && <IndependentTasks ids={independent} />}
      </div>
    </GraphContext>
  );
}

const NAMED_STEPS = 6;

function CriticalPath(): ReactNode {
  const critical = [...useGraphState().critical.keys()];
  if (critical.length === 0)
    return <p className="text-muted">{t('Nothing is waiting. Select a task to see what it built on.')}</p>;
  const steps =
    critical.length > NAMED_STEPS ? [...critical.slice(0, NAMED_STEPS - 2), '…', critical.at(-1)] : critical;
  return (
    <>
      <Flag aria-hidden className="mt-1 size-3 shrink-0 self-start fill-current text-warn" />
      <p>
        <span className="font-medium">{t('Critical path, {count} tasks:', { count: critical.length })}</span>{' '}
        {steps.join(' → ')}{' '}
        <span className="block text-xs text-muted">
          {t('A blocked task names its root blockers after ←. A dashed line is a blocker that is completed.')}
        </span>
      </p>
    </>
  );
}

function FocusSummary({ id, onDeselect }: { id: string; onDeselect: () => void }): ReactNode {
  const { select } = useUrlActions();
  const { members } = useTeamScreen().team;
  const { graph } = useGraphState();
  const roots = graph.rootBlockers(id);
  const named = roots.slice(0, NAMED_STEPS).map((root) => describeRoot(root, members));
  const more = roots.length > named.length ? ` +${roots.length - named.length}` : '';
  return (
    <>
      <p className="min-w-0 flex-1">
        <span className="block truncate font-medium">
          {id} {graph.get(id)?.subject}
        </span>{' '}
        <span className="line-clamp-2 text-xs text-muted">
          {joinSentences(
            t('Waits for {before}, and holds up {after}.', {
              before: graph.waitedForBy(id).size,
              after: graph.heldUpBy(id).size,
            }),
            // The count comes first, since long names push the end out of sight.
            roots.length > 0 &&
              t('Root blockers ({count}): {tasks}.', { count: roots.length, tasks: enumerate(named) + more }),
          )}
        </span>
      </p>
      <Button onClick={() => select({ task: id })}>{t('Open')}</Button>
      <Button variant="quiet" onClick={onDeselect}>
        {t('Deselect')}
      </Button>
    </>
  );
}
