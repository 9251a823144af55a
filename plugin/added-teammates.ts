/**
 * Adds a teammate with a model of its own. dsh gives every teammate the Lead's model each time that it loads one, so
 * the choice is stored, and is put into each of that teammate's requests.
 */
import { existsSync } from 'node:fs';
import { mkdir, readFile, rename, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import * as z from 'zod/mini';
import type { CommandOf, ModelList } from './contract';
import { homeOf, type Agent, type CallConfig, type DshContext } from './dsh';
import { Refusal } from './team-service';

const SPAWN_TIMEOUT_MS = 25_000;
const READ_TIMEOUT_MS = 1000;

const storedSchema = z.object({
  version: z.literal(1),
  teammates: z.array(
    z.object({
      name: z.string(),
      provider: z.string(),
      model: z.string(),
      reasoningEffort: z.optional(z.string()),
    }),
  ),
});
type Choice = z.infer<typeof storedSchema>['teammates'][number];

export function canAddTeammates(ctx: DshContext): boolean {
  return typeof ctx.get('agentTeams')?.spawnTeammate === 'function';
}

export async function listModels(ctx: DshContext): Promise<ModelList> {
  const { groups = [] } = (await ctx.get('sessionController')?.modelCatalog?.()) ?? {};
  return groups.flatMap(({ id: provider, models }) =>
    models.map(({ id, name = id, reasoning }) => {
      return { id, name, provider, efforts: reasoning?.efforts.map((effort) => effort.id) ?? [] };
    }),
  );
}

export class AddedTeammates {
  constructor(private readonly ctx: DshContext) {
    ctx.on(
      'agent/request',
      async (payload, next) => {
        const config = await next();
        const choice = await this.choiceFor(payload.agent).catch(() => undefined);
        return choice ? withChoice(config, choice) : config;
      },
      { prepend: true },
    );
  }

  /** Returns the teammate's id. A start uses up its name and a place even if it fails, so all else is checked first. */
  async add(lead: Agent, command: CommandOf<'add-member'>): Promise<string> {
    const { name, text } = command;
    const teams = this.ctx.get('agentTeams');
    if (!teams?.spawnTeammate) throw new Refusal('ADD_UNAVAILABLE', 'this dsh has no roster to add to');
    if (teams.listMembers?.(lead).some((member) => member.name === name))
      throw new Refusal('NAME_TAKEN', `${name} is taken`);
    const choice = await this.checkedChoice(lead, command);
    const before = await this.choicesOf(lead.id);
    if (choice) await this.store(lead.id, [...before, choice]);
    try {
      const { member } = await teams.spawnTeammate(lead, {
        name,
        description: 'Added by a person, from the Team dashboard',
        prompt: [{ type: 'text', text }],
        context: 'fresh',
        provider: 'spawn',
        signal: AbortSignal.timeout(SPAWN_TIMEOUT_MS),
      });
      return member.id;
    } catch (error) {
      // The Lead agent may give the name to a teammate of its own.
      if (choice) await this.store(lead.id, before);
      throw error;
    }
  }

  private async checkedChoice(lead: Agent, command: CommandOf<'add-member'>): Promise<Choice | undefined> {
    const { name, reasoningEffort } = command;
    if (command.model === undefined && reasoningEffort === undefined) return undefined;
    const own = lead.session.requestHeader?.()?.config ?? lead.options;
    const model = command.model ?? own?.model;
    const offered = (await listModels(this.ctx)).filter(({ id }) => id === model);
    const listed = offered.find(({ provider }) => provider === own?.provider) ?? offered[0];
    const provider = listed?.provider ?? (model === own?.model ? own?.provider : undefined);
    const llm = this.ctx.get('llm');
    if (!model || !provider || !llm?.resolveCallConfig) throw new Refusal('MODEL_UNKNOWN', 'no such model');
    const config = { provider, model, ...(reasoningEffort && { reasoningEffort }) };
    await llm.resolveCallConfig(config);
    return { name, ...config };
  }

  private async choiceFor(agent: Agent): Promise<Choice | undefined> {
    const { origin, parentSession: leadId } = agent.session.header;
    // Most Teams have no such file, and this runs before every request.
    if (origin !== 'subagent' || leadId === undefined || !existsSync(this.fileOf(leadId))) return undefined;
    const member = this.ctx.get('agentTeams')?.tryMembership?.(agent);
    return member && (await this.choicesOf(leadId)).find(({ name }) => name === member.name);
  }

  /** The time limit keeps a disk that hangs from holding up an agent's request. */
  private choicesOf(leadId: string): Promise<Choice[]> {
    return Promise.race([
      readFile(this.fileOf(leadId), 'utf8').then((text) => storedSchema.parse(JSON.parse(text)).teammates),
      setTimeout<Choice[]>(READ_TIMEOUT_MS, [], { ref: false }),
    ]).catch(() => []);
  }

  private async store(leadId: string, teammates: Choice[]): Promise<void> {
    const file = this.fileOf(leadId);
    await mkdir(dirname(file), { recursive: true, mode: 0o700 });
    await writeFile(`${file}.new`, JSON.stringify({ version: 1, teammates }), { mode: 0o600 });
    await rename(`${file}.new`, file);
  }

  private fileOf(leadId: string): string {
    return join(homeOf(this.ctx), 'team-dashboard', 'teammates', `${encodeURIComponent(leadId)}.json`);
  }
}

/** The Lead's effort may be one that another model does not have, so it is left out. */
function withChoice(config: CallConfig, { name: _name, ...choice }: Choice): CallConfig {
  const { reasoningEffort: _inherited, ...rest } = config;
  return { ...rest, ...choice };
}
