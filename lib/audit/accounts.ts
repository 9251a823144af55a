/** What each task's last owner said of its work, as it finished or stopped. */
import { groupBy, uniqueBy } from 'remeda';
import type { Ledger } from './ledger';
import type { AuditedTask, AuditMessage, Holding, Statement } from './model';
import type { Past } from './past';

type Account = Pick<AuditedTask, 'account' | 'statements'>;

const taskIdsIn = (text: string): string[] => text.match(/\btask-\d+\b/g) ?? [];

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
    const { remarks = [], turns = [] } = ledgers.get(actorId) ?? {};
    // What a member says in a later turn is about whatever woke it.
    const turn = turns.findLast((one) => one.from <= to);
    const turnEnd = Math.max(to, turn ? (turn.to ?? Infinity) : Infinity);
    const movedOnAt = Math.min(turnEnd, nextClaim(heldBy[`/${actorId}`] ?? [], to));
    const names = ({ text }: { text: string }): boolean => taskIdsIn(text).includes(taskId);
    const mayConcern = (said: { text: string; time: number }): boolean =>
      said.time >= from && said.time <= turnEnd && (names(said) || taskIdsIn(said.text).length === 0);

    const said = remarks.filter(({ time }) => time >= from && time <= turnEnd);
    const final = said.findLast(({ endsTurn }) => endsTurn);
    const closing = [
      said.findLast(({ time }) => time <= to),
      said.find(({ time }) => time > to && time <= movedOnAt),
      final && final.time > to ? final : undefined,
    ].flatMap((remark) => (remark && mayConcern(remark) ? remark : []));
    const report = sentBy[`/${actorId}`]?.findLast(
      (message) =>
        message.time >= from && (names(message) || (message.time <= movedOnAt && mayConcern(message))),
    );

    const all: Statement[] = [
      ...closing.map(({ text, time, seq }) => ({
        kind: 'closing' as const,
        actorId,
        text,
        time,
        source: { log: actorId, seq },
      })),
      ...(report
        ? [{ kind: 'report' as const, actorId, text: report.text, time: report.time, source: report.source }]
        : []),
    ];
    // dsh passes a subagent's closing words on as its report.
    const statements = uniqueBy(all, ({ text }) => text.trim()).sort((a, b) => a.time - b.time);
    return { statements, account: statements.map(({ text }) => text).join('\n\n') || undefined };
  };
}

function nextClaim(holdings: readonly Holding[], after: number): number {
  return holdings.reduce((first, { from }) => (from > after ? Math.min(first, from) : first), Infinity);
}
