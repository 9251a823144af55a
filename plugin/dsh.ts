/** The little of dsh's in-process API that the bridge uses, typed here so that it needs no dsh package. */
import { defaultDshHome } from './contract';

export interface CallConfig {
  provider: string;
  model: string;
  reasoningEffort?: string;
}

export interface Session {
  id: string;
  requestHeader?(): { config: CallConfig } | undefined;
  header: { cwd?: string | null; origin?: string; parentSession?: string };
}

export interface SessionEvent {
  type: string;
  seq: number;
  data?: { [field: string]: unknown; task?: { id?: string; status?: string; ownerId?: string } };
}

export interface ToolExecution {
  name: string;
  callId: string;
  arguments?: Record<string, unknown> | null;
  agent?: Agent;
}

export interface Agent {
  id: string;
  status: string;
  session: Session;
  options?: Partial<CallConfig>;
  cancel?(cause: { kind: 'user' }, options: { keepInbox: true }): void;
}

/** An approval or a question, on its way to a person. */
export interface PersonRequest {
  agent?: Agent;
  signal?: AbortSignal;
  toolName?: string;
  callId?: string;
  reason?: string;
  questions?: unknown;
}

export type Content = { type: 'text'; text: string }[];

interface TaskFields {
  subject?: string;
  description?: string;
  blockedBy?: string[];
  writeScopes?: string[];
}

interface TaskUpdate extends TaskFields {
  taskId: string;
  expectedRevision: number;
  action: string;
  owner?: string;
}

export interface TaskView {
  id: string;
  revision: number;
}

export interface TeamService {
  listTasks(caller: Agent): TaskView[];
  createTask(caller: Agent, request: TaskFields): Promise<TaskView>;
  updateTask(caller: Agent, request: TaskUpdate): Promise<TaskView>;
}

/** Up to dsh 0.2.2-rc.1: a flat roster, whose members are addressed by name. */
export interface RosterTeamService extends TeamService {
  listMembers(caller: Agent): { id: string; name: string }[];
  sendMessage(
    caller: Agent,
    request: { target: string; content: Content; delivery: 'wakeup'; signal: AbortSignal },
  ): Promise<{ messageId: string }>;
  interrupt(caller: Agent, name: string): unknown;
  tryMembership?(agent: Agent): { name?: string } | undefined;
  spawnTeammate?(
    caller: Agent,
    request: {
      name: string;
      description: string;
      prompt: Content;
      context: 'fresh';
      provider: 'spawn';
      signal: AbortSignal;
    },
  ): Promise<{ member: { id: string } }>;
}

/** Later: the subagent tree is the roster, and its members are addressed by Session id. */
export interface TreeTeamService extends TeamService {
  setEnabled(root: Agent, enabled: boolean): Promise<void>;
}

export interface Subagents {
  rootOf?: unknown;
  sendMessage(
    sender: Agent,
    targetId: string,
    content: Content,
    options: { signal: AbortSignal },
  ): Promise<string>;
  interrupt(targetId: string, authority: { kind: 'ancestor'; agent: Agent }): void;
}

interface SessionHeader {
  id: string;
  createdAt: number;
}

interface OptionalServices {
  agentTeams: Partial<RosterTeamService & TreeTeamService>;
  subagents: Subagents;
  profileContext: { name?: string; home?: string; installAnchor?: string };
  webApp: { getAdvertisedUrl?(): unknown };
  workingDirectory: { get(session: Session): string };
  userQuestions: { answer?(agent: Agent, callId: string, reply: { answers: unknown }): unknown };
  llm: { resolveCallConfig?(config: CallConfig): Promise<unknown> };
  webServer: { port?: number; host?: string; protocol?: string };
  connection: { fetch: { register(route: { path: string; fetch: () => Promise<Response> }): unknown } };
  sessionController: {
    modelCatalog?(): Promise<{
      groups: {
        id: string;
        models: { id: string; name?: string; reasoning?: { efforts: { id: string }[] } }[];
      }[];
    }>;
    resolveAgent?(sessionId: string): Promise<{ error?: { code: string; message: string } }>;
    prompt(
      request: { sessionId: string; requestId: string; mode: 'steer'; content: Content },
      signal: AbortSignal,
    ): Promise<unknown>;
  };
  sessionPersistence: {
    list(): Promise<{ header: SessionHeader; revision: unknown }[]>;
    open(
      id: string,
      access: 'read',
    ): Promise<{
      header: SessionHeader;
      read(from: number): Promise<{ events: unknown[] }>;
      close(): Promise<void>;
    }>;
  };
}

export interface DshContext {
  agents: { get(id: string): Agent | undefined; list(): Agent[] };
  sessions: { flush(session: Session): Promise<unknown> };
  logger?: { warn(message: string): void };
  /** Services come and go while dsh runs, so each is looked up when it is needed. */
  get<Name extends keyof OptionalServices>(name: Name): OptionalServices[Name] | undefined;
  on(event: 'session/event', listener: (session: Session, event: SessionEvent) => void): () => void;
  on(event: 'agent/disposed' | 'agent/status', listener: (payload: { agent: Agent }) => void): () => void;
  on(
    event: 'approval/request' | 'user-questions/request',
    listener: (request: PersonRequest, next: () => Promise<unknown>) => Promise<unknown>,
    options: { prepend: boolean },
  ): () => void;
  on(
    event: 'agent/request',
    listener: (payload: { agent: Agent }, next: () => Promise<CallConfig>) => Promise<CallConfig>,
    options: { prepend: boolean },
  ): () => void;
  on(
    event: 'tools/execute',
    listener: (execution: ToolExecution, next: () => Promise<unknown>) => Promise<unknown>,
    options: { prepend: boolean },
  ): () => void;
  on(
    event: 'agent/created' | 'agent/status' | 'agent/disposed' | 'internal/service',
    listener: () => void,
  ): unknown;
  effect(start: () => () => unknown): unknown;
  /** Runs `start` whenever those services are there. */
  inject(services: string[], start: (scope: DshContext) => void): { dispose(): unknown };
}

export function homeOf(ctx: DshContext): string {
  return ctx.get('profileContext')?.home ?? defaultDshHome();
}
