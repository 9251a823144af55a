/** The plugin through which the demo and the tests drive a real dsh. It is no part of the product. */
import { randomUUID } from 'node:crypto';
import { connect } from 'node:net';
import zlib from 'node:zlib';
import { connectRig, type Driver, type Rig } from '../rig-protocol';
import { ScriptedModel } from './scripted-model';

type Service = Record<string, (...args: unknown[]) => Promise<never>>;

interface Context {
  agents: {
    get(id: string): { session: { header: { origin?: string } } } | undefined;
    list(): { id: string; status: string }[];
  };
  llm: { registerAdapter(providers: string[], adapter: ScriptedModel): void };
  get(name: string): Service | undefined;
}

interface StoredSession {
  read(from: number): Promise<{ events: unknown[] }>;
  close(): Promise<void>;
}

/** The part of `node:zlib` that is newer than our Node's types. */
interface Zstd {
  zstdCompressSync: (text: string, options: object) => Buffer;
  constants: { ZSTD_c_checksumFlag: number; ZSTD_c_contentSizeFlag: number };
}

export const name = 'team-dashboard-rig';
export const inject = ['agents', 'llm', 'sessionController', 'workspaceRegistry'];

export function apply(ctx: Context, { socketPort }: { socketPort: number }): void {
  async function call<T>(service: string, method: string, ...args: unknown[]): Promise<T> {
    const target = ctx.get(service);
    if (!target?.[method]) throw new Error(`dsh has no ${service}.${method}`);
    return target[method](...args);
  }

  const rig: Rig = {
    async createSession(cwd, title, preset) {
      const workspace = await call<{ id: string }>('workspaceRegistry', 'create', cwd);
      const { sessionId } = await call<{ sessionId: string }>('sessionController', 'create', {
        workspaceId: workspace.id,
        ...(preset && { agentPreset: preset }),
      });
      await call('sessionController', 'rename', { sessionId, title });
      return sessionId;
    },
    async prompt(sessionId, text) {
      const request = {
        sessionId,
        requestId: randomUUID(),
        mode: 'queue',
        content: [{ type: 'text', text }],
      };
      await call('sessionController', 'prompt', request, new AbortController().signal);
    },
    async resume(sessionId) {
      const { error } = await call<{ error?: { message: string } }>(
        'sessionController',
        'resolveAgent',
        sessionId,
      );
      if (error) throw new Error(error.message);
    },
    fork: async (sessionId) =>
      (await call<{ sessionId: string }>('sessionController', 'fork', { sessionId })).sessionId,
    async archive(sessionId) {
      await call('workspaceRegistry', 'archiveSession', sessionId);
    },
    async callTeamService(sessionId, method, args) {
      try {
        return { value: await call('agentTeams', method, ctx.agents.get(sessionId), ...args) };
      } catch (error) {
        const { code, message } = error as Error & { code?: string };
        return { error: { code, message } };
      }
    },
    listDescendants: (sessionId) => call('subagents', 'listDescendants', sessionId),
    runningAgents: () => ctx.agents.list().flatMap(({ id, status }) => (status === 'running' ? id : [])),
    async loadStored(sessionId) {
      const started = performance.now();
      const stored = await call<StoredSession>('sessionPersistence', 'open', sessionId, 'read');
      const { events } = await stored.read(0);
      const ms = performance.now() - started;
      await stored.close();
      return { events: events.length, ms };
    },
    compressFrames(texts) {
      const { zstdCompressSync, constants } = zlib as unknown as Zstd;
      const params = { [constants.ZSTD_c_checksumFlag]: 1, [constants.ZSTD_c_contentSizeFlag]: 0 };
      // As in dsh's frames, the size is left out. Knowing it only spares the compressor its largest tables.
      return texts.map((text) =>
        zstdCompressSync(text, { params, pledgedSrcSize: Buffer.byteLength(text) }).toString('base64'),
      );
    },
  };

  // Without its driver this dsh is of no use, and must not be left behind.
  const socket = connect(socketPort, '127.0.0.1').on('close', () => process.kill(process.pid, 'SIGKILL'));
  const isSubagent = (id: string): boolean => ctx.agents.get(id)?.session.header.origin === 'subagent';
  ctx.llm.registerAdapter(
    ['deepseek-official'],
    new ScriptedModel(connectRig<Driver, Rig>(socket, rig), isSubagent),
  );
}
