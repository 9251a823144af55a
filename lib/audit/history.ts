/** Who made each revision. dsh's task events do not say, so each is matched to a tool call or to the journal. */
import { groupBy, isDeepEqual, sortBy } from 'remeda';
import { OUTCOME_UNKNOWN } from '@/lib/session/calls';
import type { JournalEntry } from '@/lib/team/actions';
import type { TaskRecord } from '@/lib/session/events';
import type { TaskRevision } from '@/lib/session/fold';
import type { KeptCall } from './kept-call';
import type { Ledger } from './ledger';
import type { Attempt, Revision } from './model';
import { operatorOf } from './operator';

export interface HistorySources {
  leadId: string;
  revisions: ReadonlyMap<string, readonly TaskRevision[]>;
  ledgers: ReadonlyMap<string, Ledger>;
  journal: readonly JournalEntry[];
  /** Members whose logs are missing or incomplete. */
  unseenIds: ReadonlySet<string>;
}

/** A request for a change, by an agent or by an operator. */
interface Request extends Omit<Attempt, 'outcome'> {
  outcome: Attempt['outcome'] | 'applied';
  /** When the Team service answered, if it applied the change and could not confirm that it was stored. */
  unstoredAt?: number;
}

export function buildHistory(sources: HistorySources): { revisions: Revision[]; attempts: Attempt[] } {
  const requests = [
    ...[...sources.ledgers].flatMap(([id, { calls }]) =>
      calls.filter(({ call }) => call.type === 'task').flatMap((call) => agentRequest(id, call) ?? []),
    ),
    ...sources.journal.flatMap((entry) => operatorRequest(entry) ?? []),
  ];
  const requestsFor = groupBy(requests, ({ taskId, expectedRevision }) => `${taskId}@${expectedRevision}`);

  const matched = new Set<Request>();
  const revisions = [...sources.revisions.values()].flatMap((ofTask) =>
    ofTask.map(({ task, seq, time }, index): Revision => {
      const [{ id: taskId, revision }, source] = [task, { log: sources.leadId, seq }];
      const candidates = requestsFor[`${taskId}@${revision - 1}`] ?? [];
      const maker =
        candidates.findLast(({ outcome }) => outcome === 'applied') ??
        candidates.find((request) => request.time <= time && time <= (request.unstoredAt ?? -1));
      if (maker) {
        matched.add(maker);
        return {
          taskId,
          revision,
          time,
          task,
          source,
          action: maker.action,
          actor: maker.actor,
          call: maker.source,
        };
      }
      const ownerId = task.ownerId ?? '';
      const mayHaveClaimed =
        !sources.ledgers.has(ownerId) ||
        sources.unseenIds.has(ownerId) ||
        candidates.some(({ action, outcome }) => action === 'claim' && outcome === 'unconfirmed');
      const action = inferAction(ofTask[index - 1]?.task, task, mayHaveClaimed);
      return {
        taskId,
        revision,
        time,
        task,
        source,
        action,
        actionInferred: true,
        actor: { kind: 'unknown' },
      };
    }),
  );

  const attempts = requests.flatMap((request): Attempt[] => {
    const { outcome, unstoredAt: _unstoredAt, ...rest } = request;
    return outcome === 'applied' || matched.has(request) ? [] : [{ ...rest, outcome }];
  });
  return {
    revisions: sortBy(revisions, ({ source }) => source.seq),
    attempts: sortBy(attempts, ({ time }) => time),
  };
}

function agentRequest(agentId: string, { call, result, seq, time }: KeptCall): Request | undefined {
  if (call.type !== 'task') return undefined;
  const creates = call.action === 'create';
  const unstored = result?.code === 'TEAM_TASK_PERSISTENCE_UNCONFIRMED';
  const unknown = !result || unstored || result.code === OUTCOME_UNKNOWN;
  return {
    taskId: creates ? result?.taskId : call.taskId,
    action: call.action,
    expectedRevision: creates ? 0 : call.expectedRevision,
    time,
    actor: { kind: 'agent', id: agentId },
    outcome: unknown ? 'unconfirmed' : result.failed ? 'refused' : 'applied',
    code: result?.code,
    source: { log: agentId, seq },
    unstoredAt: unstored ? result.time : undefined,
  };
}

function operatorRequest(entry: JournalEntry): Request | undefined {
  const { action, outcome, time } = entry;
  if (action.kind !== 'create' && !('expectedRevision' in action)) return undefined;
  const created = outcome.status === 'applied' ? outcome.taskId : undefined;
  return {
    taskId: action.kind === 'create' ? created : action.taskId,
    action: action.kind,
    expectedRevision: action.kind === 'create' ? 0 : action.expectedRevision,
    time,
    actor: operatorOf(entry),
    outcome: outcome.status,
    code: outcome.status === 'refused' ? outcome.code : undefined,
  };
}

/** The action that dsh's rules leave for a change. A claim would be in the new owner's own log. */
function inferAction(before: TaskRecord | undefined, after: TaskRecord, mayHaveClaimed: boolean): string {
  if (!before) return 'create';
  if (after.status === 'deleted') return 'delete';
  if (after.status === before.status && after.ownerId === before.ownerId)
    return isDeepEqual(before.blockedBy, after.blockedBy) ? 'edit' : 'set_dependencies';
  if (after.status === 'completed') return 'complete';
  if (after.status === 'pending') return before.status === 'completed' ? 'reopen' : 'release';
  return before.status === 'pending' && mayHaveClaimed ? 'assign' : 'reassign';
}
