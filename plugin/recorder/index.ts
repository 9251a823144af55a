/** The recorder: it snapshots a Team's workspace around each of its members' calls that can write. */
import {
  homeOf,
  type Agent,
  type DshContext,
  type Session,
  type SessionEvent,
  type ToolExecution,
} from '@/plugin/dsh';
import { guarded } from '@/plugin/guarded';
import { readRecorderSettings } from '@/plugin/recording-folder';
import { removeUnusedWork, StoreSize, TeamStore } from './store';
import { TeamRecorder, type EndCall } from './team-recorder';
import { canWrite, jobOf, LoggedCalls } from './tool-calls';

/** A recorder holds an id for each file. It can start again from the disk. */
const KEPT_IDLE_TEAMS = 8;

/** Returns the function that stops it, which resolves once all that it has seen is stored. */
export function startRecorder(ctx: DshContext, onRecorded: (teamId: string) => void): () => Promise<unknown> {
  const home = homeOf(ctx);
  const size = new StoreSize(home);
  const calls = new LoggedCalls();
  const recorders = new Map<string, TeamRecorder>();
  const leads = new WeakSet<Session>();
  const rootIds = new WeakMap<Session, string>();

  /** It is remembered, because a subagent can outlast its parent. */
  function rootIdOf(session: Session): string | undefined {
    const { origin, parentSession = '' } = session.header;
    if (origin !== 'subagent') return session.id;
    const parent = ctx.agents.get(parentSession)?.session;
    const rootId = rootIds.get(session) ?? (parent && rootIdOf(parent));
    if (rootId !== undefined) rootIds.set(session, rootId);
    return rootId;
  }

  function leadsTeam(root: Agent): boolean {
    const teams = ctx.get('agentTeams');
    try {
      if (
        !leads.has(root.session) &&
        (teams?.listTasks?.(root).length || (teams?.listMembers?.(root).length ?? 0) > 1)
      )
        leads.add(root.session);
    } catch {
      // dsh refuses the question while Team mode is off.
    }
    return leads.has(root.session);
  }

  /** Returns nothing for an agent that is in no Team, and while nothing may be recorded. */
  function recorderFor(session: Session): TeamRecorder | undefined {
    const root = ctx.agents.get(rootIdOf(session) ?? '');
    const workspace = root?.session.header.cwd;
    if (!root || !workspace || !leadsTeam(root)) return undefined;
    const { enabled, limitMegabytes } = readRecorderSettings(home);
    if (!enabled) return undefined;
    const recorder =
      recorders.get(root.id) ??
      new TeamRecorder(
        workspace,
        new TeamStore(home, root.id, size),
        guarded(ctx, () => onRecorded(root.id)),
      );
    recorders.delete(root.id);
    for (const [id] of [...recorders].filter(([, { isIdle }]) => isIdle).slice(0, -KEPT_IDLE_TEAMS))
      recorders.delete(id);
    recorders.set(root.id, recorder);
    if (!size.isOver(limitMegabytes * 2 ** 20)) return recorder;
    recorder.noteGap('store-full');
    return undefined;
  }

  function begin(execution: ToolExecution): Promise<EndCall> | undefined {
    const recorder =
      execution.agent && canWrite(execution) ? recorderFor(execution.agent.session) : undefined;
    const call = recorder && calls.describe(ctx, execution);
    return call && recorder.beginCall(call, readRecorderSettings(home).holdMilliseconds);
  }

  // A throw from here would fail the agent's call, even after it has run.
  function onExecute(execution: ToolExecution, next: () => Promise<unknown>): Promise<unknown> {
    let begun: Promise<EndCall> | undefined;
    guarded(ctx, () => (begun = begin(execution)))();
    return begun ? around(begun, execution, next) : next();
  }

  function onEvent(session: Session, event: SessionEvent): void {
    calls.note(session, event);
    if (event.type === 'job/settled')
      recorders.get(rootIdOf(session) ?? '')?.endJobs(session.id, String(event.data?.jobId));
    const isTask = event.type === 'team/task';
    if (!isTask && event.type !== 'team/member') return;
    leads.add(session);
    // The first look is taken as the Team forms, and later ones at each claim, handover and completion.
    const { status, ownerId } = event.data?.task ?? {};
    const hasMoved = isTask && holders.note(session, event.data?.task?.id, `${status} ${ownerId}`);
    if (hasMoved || !recorders.has(session.id)) void recorderFor(session)?.snapshot();
  }

  const holders = new Holders();
  const stops = [
    // Outermost, so that our wait counts against no time limit of the tool's.
    ctx.on('tools/execute', onExecute, { prepend: true }),
    ctx.on('session/event', guarded(ctx, onEvent)),
    ctx.on(
      'agent/disposed',
      guarded(ctx, ({ agent }: { agent: Agent }) =>
        recorders.forEach((recorder) => recorder.endJobs(agent.id)),
      ),
    ),
  ];
  guarded(ctx, removeUnusedWork)(home);
  return () => {
    for (const stop of stops) stop();
    return Promise.all([...recorders.values()].map((recorder) => recorder.settled()));
  };
}

async function around(
  begun: Promise<EndCall>,
  execution: ToolExecution,
  next: () => Promise<unknown>,
): Promise<unknown> {
  const end = await begun.catch(() => undefined);
  let result: unknown;
  try {
    return (result = await next());
  } finally {
    await end?.(jobOf(execution, result)).catch(() => undefined);
  }
}

/** Tells a claim, a handover or a completion from an edit of a task. */
class Holders {
  private readonly known = new WeakMap<Session, Map<unknown, string>>();

  /** Returns whether this differs from what the task had. */
  note(lead: Session, taskId: unknown, holding: string): boolean {
    const holdings = this.known.get(lead) ?? new Map<unknown, string>();
    const before = holdings.get(taskId) ?? 'pending undefined';
    this.known.set(lead, holdings.set(taskId, holding));
    return before !== holding;
  }
}
