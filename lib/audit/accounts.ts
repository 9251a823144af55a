/** What each task's last owner said of its work, as it finished or stopped. */
import { groupBy, sortedIndexWith, uniqueBy } from 'remeda';
import type { KeptCall } from './kept-call';
import type { Ledger } from './ledger';
import type { AuditedTask, AuditMessage, Holding, Statement } from './model';
import type { Past } from './past';

type Account = Pick<AuditedTask, 'account' | 'statements'>;
type Said = Pick<Statement, 'text' | 'time'>;

/** An owner that holds a task through many idle turns keeps this many of its first words, and of its last. */
const KEPT_AT_EACH_END = 6;

const taskIdsIn = (text: string): string[] => text.match(/\btask-\d+\b/g) ?? [];
const isWork = ({ call }: KeptCall): boolean => call.type === 'write' || call.type === 'command';

export function accountFinder(
  ledgers: ReadonlyMap<string, Ledger>,
  past: Past,
  messages: readonly AuditMessage[],
): (taskId: string) => Account {
  const lastHolding = new Map(past.holdings.map((holding) => [holding.taskId, holding]));
  const heldBy = groupBy(past.holdings, ({ ownerId }) => `/${ownerId}`);
  const sentBy = groupBy(messages, ({ sender }) => (sender.kind === 'agent' ? `/${sender.id}` : ''));

  return (taskId) => {
    const holding = lastHolding.get(taskId);
    if (!holding) return { statements: [] };
    const { ownerId: actorId, from, to = Infinity } = holding;
    const ledger = ledgers.get(actorId);
    const { remarks = [], turns = [] } = ledger ?? {};
    // What a member says in a later turn is about whatever woke it.
    const turn = turns.findLast((one) => one.from <= to);
    const turnEnd = Math.max(to, turn ? (turn.to ?? Infinity) : Infinity);
    const { workedAt, movedOnAt } = endOfWork(holding, turnEnd, heldBy[`/${actorId}`] ?? [], ledger);

    const names = ({ text }: Said): boolean => taskIdsIn(text).includes(taskId);
    const isAtEnd = ({ time }: Said): boolean => time >= workedAt && time <= movedOnAt;
    const isLater = (said: Said): boolean => said.time > movedOnAt && names(said);
    const lastBefore = <T extends Said>(all: T[]): T[] =>
      all
        .filter((said) => said.time < workedAt && (names(said) || taskIdsIn(said.text).length === 0))
        .slice(-1);

    const said = remarks.filter(({ time }) => time >= from && time <= turnEnd);
    const closing = [
      ...(said.some((remark) => isAtEnd(remark) && remark.time <= to) ? [] : lastBefore(said)),
      ...said.filter((remark) => isAtEnd(remark) || isLater(remark)),
    ];

    const sent = (sentBy[`/${actorId}`] ?? []).filter(({ time }) => time >= from);
    const toLead = sent.filter(({ targetId }) => {
      const target = ledgers.get(targetId)?.header;
      return targetId === ledger?.header.parentId || (target !== undefined && target.parentId === undefined);
    });
    const best = [toLead.filter(isAtEnd), [...lastBefore(toLead), ...sent.filter(isAtEnd)], lastBefore(sent)];
    const reports = [
      ...(best.find(({ length }) => length > 0) ?? []),
      ...sent.filter((message) => message.time >= workedAt && names(message)),
    ];

    const all: Statement[] = [
      ...closing.map(({ text, time, seq }) => ({
        kind: 'closing' as const,
        actorId,
        text,
        time,
        source: { log: actorId, seq },
      })),
      ...reports.map(({ text, time, source }) => ({ kind: 'report' as const, actorId, text, time, source })),
    ];
    // dsh passes a subagent's closing words on as its report.
    const distinct = uniqueBy(all, ({ text }) => text.trim()).sort((a, b) => a.time - b.time);
    const statements = distinct.filter(
      ({ time }, at) =>
        at < KEPT_AT_EACH_END ||
        at >= distinct.length - KEPT_AT_EACH_END ||
        (time >= to && time <= movedOnAt),
    );
    return { statements, account: statements.map(({ text }) => text).join('\n\n') || undefined };
  };
}

/** When the owner last worked on the task, and when it turned to another. Being assigned one is not yet that. */
function endOfWork(
  { from, to = Infinity }: Holding,
  turnEnd: number,
  holdings: readonly Holding[],
  ledger?: Ledger,
): { workedAt: number; movedOnAt: number } {
  if (!ledger) return { workedAt: from, movedOnAt: holdings.find((next) => next.from > to)?.from ?? turnEnd };
  const callsUntil = (end: number): number => sortedIndexWith(ledger.calls, ({ time }) => time <= end);
  const last = ledger.calls.slice(callsUntil(from), callsUntil(to)).findLast(isWork);
  const next = ledger.calls.slice(callsUntil(to), callsUntil(turnEnd)).find((kept) => {
    const { call, result, time } = kept;
    if (call.type === 'task') return call.action === 'claim' && !result?.failed;
    return isWork(kept) && holdings.some((other) => other.from <= time && time <= (other.to ?? Infinity));
  });
  return { workedAt: last?.time ?? from, movedOnAt: next?.time ?? turnEnd };
}
