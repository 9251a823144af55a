/** Carries out the dashboard's commands as the live Lead. dsh decides whether each is allowed. */
import type { CommandRequest, CommandResult } from './contract';
import type { Desk } from './desk';
import type { Content, DshContext, TaskView } from './dsh';
import { endTurn } from './halted-teams';
import { detectTeamService, Refusal } from './team-service';

const REMEMBERED_COMMANDS = 1000;
const WAS_NOT_TRIED = /^(?:LEAD_NOT_LOADED|NO_TEAM_SERVICE|TEAM_DISABLED|TEAM_TASK_BLOCKED)$/;
const MESSAGE_TIMEOUT_MS = 20_000;

export function createCommandRunner(
  ctx: DshContext,
  desk: Desk,
): (request: CommandRequest) => Promise<CommandResult> {
  const results = new Map<string, Promise<CommandResult>>();
  return (request) => {
    const result = results.get(request.id) ?? run(ctx, desk, request).catch(toRefusal);
    results.set(request.id, result);
    // A refusal did nothing, and a standing order asks again under the same id.
    void result.then((made) => !made.ok && WAS_NOT_TRIED.test(made.code) && results.delete(request.id));
    const [oldest] = results.keys();
    if (results.size > REMEMBERED_COMMANDS && oldest !== undefined) results.delete(oldest);
    return result;
  };
}

async function run(
  ctx: DshContext,
  desk: Desk,
  { id, leadId, command }: CommandRequest,
): Promise<CommandResult> {
  if (command.kind === 'resume') return resume(ctx, command.sessionId);
  if (command.kind === 'note') return prompt(ctx, command.sessionId, id, command.text);
  // The Lead cannot message itself, so it is prompted the way a person prompts it.
  if (command.kind === 'message' && command.memberId === leadId) return prompt(ctx, leadId, id, command.text);

  const teams = detectTeamService(ctx);
  if (teams.kind === 'none') throw new Refusal('NO_TEAM_SERVICE', 'Agent Teams is not loaded');
  if (teams.kind === 'unknown')
    throw new Refusal('UNKNOWN_TEAM_SERVICE', 'the Team service is of an unknown kind');
  const lead = ctx.agents.get(leadId);
  if (!lead) throw new Refusal('LEAD_NOT_LOADED', 'the Lead is not loaded');

  switch (command.kind) {
    case 'reassign': {
      const { taskId, expectedRevision, ownerId } = command;
      // To unassign, the key is left out: the newest dsh would look up a blank owner.
      const owner = ownerId === null ? {} : { owner: teams.ownerArgument(lead, ownerId) };
      return applied(
        await teams.tasks.updateTask(lead, { taskId, expectedRevision, action: 'reassign', ...owner }),
      );
    }
    case 'create': {
      const { kind: _kind, ...fields } = command;
      return applied(await teams.tasks.createTask(lead, fields));
    }
    case 'interrupt': {
      const wasIdle = ctx.agents.get(command.memberId)?.status !== 'running';
      if (command.memberId === leadId) endTurn(lead);
      else await teams.interrupt(lead, command.memberId);
      return { ok: true, wasIdle };
    }
    case 'stop-team':
      desk.halted.halt(lead);
      return { ok: true };
    case 'answer':
      await desk.requests.answer(lead, command);
      return { ok: true };
    case 'add-member':
      return {
        ok: true,
        memberId: await desk.halted.releaseFor(lead, () => desk.teammates.add(lead, command)),
      };
    case 'message': {
      const signal = AbortSignal.timeout(MESSAGE_TIMEOUT_MS);
      const send = (): Promise<string> =>
        teams.message(lead, command.memberId, contentOf(command.text), signal);
      return { ok: true, messageId: await desk.halted.releaseFor(lead, send) };
    }
    case 'enable-team':
      await teams.enable(lead);
      return { ok: true };
    default: {
      const { kind: action, ...fields } = command;
      return applied(await teams.tasks.updateTask(lead, { action, ...fields }));
    }
  }
}

async function prompt(
  ctx: DshContext,
  sessionId: string,
  requestId: string,
  text: string,
): Promise<CommandResult> {
  // A prompt would resume a stored session, and that has to be asked for by itself.
  if (!ctx.agents.get(sessionId)) throw new Refusal('SESSION_NOT_LOADED', 'the session is not loaded');
  const sessions = ctx.get('sessionController');
  if (!sessions) throw new Refusal('PROMPT_UNAVAILABLE', 'this profile has no way to prompt a session');
  await sessions.prompt(
    { sessionId, requestId, mode: 'steer', content: contentOf(text) },
    AbortSignal.timeout(MESSAGE_TIMEOUT_MS),
  );
  return { ok: true, messageId: requestId };
}

/** This is the call that dsh Web itself makes. It restores the preset, and respects another process's lock. */
async function resume(ctx: DshContext, sessionId: string): Promise<CommandResult> {
  const resolved = await ctx.get('sessionController')?.resolveAgent?.(sessionId);
  if (!resolved) throw new Refusal('RESUME_UNAVAILABLE', 'this profile has no safe way to load a session');
  if (resolved.error) throw new Refusal(resolved.error.code, resolved.error.message);
  return { ok: true };
}

function applied({ id, revision }: TaskView): CommandResult {
  return { ok: true, taskId: id, revision };
}

function contentOf(text: string): Content {
  return [{ type: 'text', text }];
}

function toRefusal(error: unknown): CommandResult {
  const { code, message } = Object(error) as { code?: unknown; message?: unknown };
  return {
    ok: false,
    code: typeof code === 'string' ? code : 'DSH_ERROR',
    message: String(message ?? error),
  };
}
