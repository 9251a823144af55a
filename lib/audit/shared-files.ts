/** Findings about one file that was written for several tasks. */
import { groupBy, intersection, unique } from 'remeda';
import { worded } from '@/lib/i18n/translate';
import { instantOf, type Change } from './deeds';
import type { Finding } from './model';
import { likelyTaskIds, type WriteCase } from './write-findings';

/** A file such as a manifest is written by most tasks, so only the start and the end of its order are given. */
const ORDER_ENDS = 4;
const NAMED_IN_A_TURN = 3;

export function sharedFiles(audit: WriteCase, changes: readonly Change[]): Finding[] {
  const ofFiles = changes.filter(({ how, isIncidental }) => how !== 'pattern' && !isIncidental);
  return Object.values(groupBy(ofFiles, ({ path }) => `/${audit.workspace.keyOf(path)}`)).flatMap((ofFile) =>
    sharedFile(audit, ofFile),
  );
}

function sharedFile(audit: WriteCase, ofFile: readonly Change[]): Finding[] {
  const turns: { write: Change; taskIds: string[] }[] = [];
  for (const write of ofFile) {
    const taskIds = likelyTaskIds(audit, write);
    const continues = intersection(taskIds, turns.at(-1)?.taskIds ?? []).length > 0;
    if (taskIds.length > 0 && !continues) turns.push({ write, taskIds });
  }
  const last = turns.at(-1)?.write;
  if (turns.length < 2 || !last) return [];

  // One after the other is how work builds up. While the earlier task still runs, it can undo that task's work.
  const atOnce = turns.slice(1).some(({ write }, index) =>
    turns[index]?.taskIds.some((id) => {
      const earlier = audit.past.taskAt(id, instantOf(write));
      return earlier?.status === 'in_progress' && earlier.ownerId !== write.holderId;
    }),
  );
  const order = turns.map(
    ({ taskIds }) =>
      taskIds.slice(0, NAMED_IN_A_TURN).join('+') + (taskIds.length > NAMED_IN_A_TURN ? '+…' : ''),
  );
  if (order.length > 2 * ORDER_ENDS + 1) order.splice(ORDER_ENDS, order.length - 2 * ORDER_ENDS, '…');
  const { path, time } = last;
  const values = { path, order: order.join(' → ') };
  const words = atOnce
    ? worded('{path} was written for tasks that were running at once, in this order: {order}', values)
    : worded('{path} was written for one task after another: {order}', values);
  const taskIds = unique(turns.flatMap((turn) => turn.taskIds));
  const sources = turns.map(({ write }) => write.source);
  const basis = turns.some(({ write }) => write.basis === 'recorder') ? 'recorder' : 'logs';
  return [
    {
      kind: 'shared-file',
      basis,
      severity: atOnce ? 'warning' : 'info',
      ...words,
      taskIds,
      time,
      path,
      sources,
    },
  ];
}
