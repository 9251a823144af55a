/** Each task as it stands, with its owner's account, what it cost, what it shared its holder with, and whose work on it is unseen. */
import { sumBy, unique } from 'remeda';
import type { Tokens } from '@/lib/session/events';
import { accountFinder } from './accounts';
import type { Evidence } from './deeds';
import type { Ledger } from './ledger';
import type { AuditedTask, AuditMessage } from './model';
import { idsOf, type Past } from './past';
import { byTask } from './task-evidence';

export function auditedTasks(
  ledgers: ReadonlyMap<string, Ledger>,
  unseenIds: ReadonlySet<string>,
  past: Past,
  { writes, commands }: Evidence,
  messages: readonly AuditMessage[],
): AuditedTask[] {
  const usage = usageIn(ledgers, past);
  const accountOf = accountFinder(ledgers, past, messages);
  const usageOf = byTask(usage);
  const sharersOf = sharersIn(
    [...past.revisionsOf.keys()],
    [...writes.map(({ write }) => write), ...commands, ...usage],
  );
  return [...past.revisionsOf].flatMap(([id, ofTask]): AuditedTask[] => {
    const latest = ofTask.at(-1)?.task;
    const ownerIds = unique(ofTask.flatMap(({ task }) => task.ownerId ?? []));
    const total = (part: keyof Tokens): number => sumBy(usageOf(id), ({ tokens }) => tokens[part]);
    const unseen = [...unseenIds].filter((agentId) => ownerIds.includes(past.holderOf(agentId)));
    const facts = {
      tokens: { input: total('input'), cached: total('cached'), output: total('output') },
      sharedWith: sharersOf(id),
      unseenIds: unique([...unseen, ...ownerIds.filter((ownerId) => !ledgers.has(ownerId))]),
    };
    return latest ? [{ ...latest, ...facts, ...accountOf(id) }] : [];
  });
}

/** Returns a look-up of the other tasks that some deed of a task was also done under. */
function sharersIn(order: string[], deeds: { taskIds: string[] }[]): (taskId: string) => string[] {
  const lists = [...new Set(deeds.map(({ taskIds }) => taskIds))].filter(({ length }) => length > 1);
  const groupsOf = new Map<string, Set<string>[]>();
  // Longest first, because most lists then lie within one that has been seen, and add nothing.
  for (const ids of lists.sort((a, b) => b.length - a.length)) {
    if (groupsOf.get(ids[0] ?? '')?.some((group) => ids.every((id) => group.has(id)))) continue;
    const group = new Set(ids);
    for (const id of ids) groupsOf.set(id, [...(groupsOf.get(id) ?? []), group]);
  }
  return (taskId) => {
    const sharers = new Set<string>();
    for (const group of groupsOf.get(taskId) ?? []) for (const id of group) sharers.add(id);
    sharers.delete(taskId);
    return sharers.size === 0 ? [] : order.filter((id) => sharers.has(id));
  };
}

function usageIn(ledgers: ReadonlyMap<string, Ledger>, past: Past): { tokens: Tokens; taskIds: string[] }[] {
  return [...ledgers].flatMap(([log, { usage }]) =>
    usage.map(({ tokens, seq, time }) => ({
      tokens,
      taskIds: idsOf(past.heldAt(past.holderOf(log), { log, seq, time })),
    })),
  );
}
