/** Carries out the dashboard's commands as the live Lead. dsh decides whether each is allowed. */
import type { CommandRequest, CommandResult } from './contract';
import type { Content, DshContext } from './dsh';
import { detectTeamService, Refusal } from './team-service';

const REMEMBERED_COMMANDS = 1000;
const MESSAGE_TIMEOUT_MS = 20_000;

export function createCommandRunner(ctx: DshContext): (request: CommandRequest) => Promise<CommandResult> {
  const results = new Map<string, Promise<CommandResult>>();
  return (request) => {
    const result = results.get(request.id) ?? run(ctx, request).catch(toRefusal);
    results.set(request.id, result);
    const [oldest] = results.keys();
    if (results.size > REMEMBERED_COMMANDS && oldest !== undefined) results.delete(oldest);
    return result;
  };
}

async function run(ctx: DshContext, { id, leadId, command }: CommandRequest): Promise<CommandResult> {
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
      const task = await teams.updateTask(lead, { taskId, expectedRevision, action: 'reassign', ...owner });
      return { ok: true, revision: task.revision };
    }
    case 'interrupt':
      await teams.interrupt(lead, command.memberId);
      return { ok: true };
    case 'message': {
      const content: Content = [{ type: 'text', text: command.text }];
      const signal = AbortSignal.timeout(MESSAGE_TIMEOUT_MS);
      if (command.memberId !== leadId) {
        return { ok: true, messageId: await teams.message(lead, command.memberId, content, signal) };
      }
      // The Lead cannot message itself, so it is prompted the way a person prompts it.
      const sessions = ctx.get('sessionController');
      if (!sessions) throw new Refusal('LEAD_UNREACHABLE', 'this profile has no way to prompt the Lead');
      await sessions.prompt({ sessionId: leadId, requestId: id, mode: 'steer', content }, signal);
      return { ok: true };
    }
    case 'enable-team':
      await teams.enable(lead);
      return { ok: true };
  }
}

function toRefusal(error: unknown): CommandResult {
  const { code, message } = Object(error) as { code?: unknown; message?: unknown };
  return {
    ok: false,
    code: typeof code === 'string' ? code : 'DSH_ERROR',
    message: String(message ?? error),
  };
}
