/** How the demo and the tests talk to the rig plugin inside dsh: calls in both directions over one socket. */
import type { Socket } from 'node:net';
import { createInterface } from 'node:readline';
import { createBirpc, type BirpcReturn } from 'birpc';

export interface ModelRequest {
  id: string;
  sessionId: string;
  isSubagent: boolean;
  model?: string;
  reasoningEffort?: string;
  /** What the agent has been told since its last reply. */
  heard: string[];
  toolResult?: ToolResult;
}

export interface ToolResult {
  text: string;
  isError: boolean;
}

export type ModelReply =
  | { tool: string; args: object }
  | { text: string; reasoning?: string; isCutOff?: boolean }
  | { error: string; code?: string };

type ServiceAnswer = { value?: unknown } | { error: { code?: string; message: string } };

/** What runs outside dsh. */
export interface Driver {
  complete(request: ModelRequest): Promise<ModelReply>;
  abort(requestId: string): void;
}

/** What runs inside dsh. */
export interface Rig {
  /** The preset `ptc` is code mode. */
  createSession(cwd: string, title: string, preset?: string): Promise<string>;
  prompt(sessionId: string, text: string): Promise<void>;
  /** Loads a stored session, the way that dsh Web does when it is opened. */
  resume(sessionId: string): Promise<void>;
  fork(sessionId: string): Promise<string>;
  archive(sessionId: string): Promise<void>;
  /** Calls a method of dsh's Team service, with that session's agent as the caller. */
  callTeamService(sessionId: string, method: string, args: unknown[]): Promise<ServiceAnswer>;
  listDescendants(sessionId: string): Promise<{ id: string; parentId: string; mode: string }[]>;
  runningAgents(): string[];
  /** Reads a stored session with dsh's own loader. */
  loadStored(sessionId: string): Promise<{ events: number; ms: number }>;
  /** Each text as a frame of a log, in base64. Only dsh's own Node is sure to have its compressor. */
  compressFrames(texts: string[]): string[];
}

export function connectRig<Remote extends object, Local extends object>(
  socket: Socket,
  local: Local,
): BirpcReturn<Remote, Local> {
  const lines = createInterface({ input: socket.setNoDelay() }).on('error', () => socket.destroy());
  const remote = createBirpc<Remote, Local>(local, {
    post: (line: string) => socket.write(`${line}\n`),
    on: (listener) => lines.on('line', listener),
    serialize: (message) =>
      JSON.stringify(message, (_key, value: unknown) =>
        value instanceof Error ? String(value.stack) : value,
      ),
    deserialize: JSON.parse,
    timeout: -1,
  });
  return remote;
}
