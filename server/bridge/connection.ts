/** The connection to the bridge in one dsh process. */
import { get, type ClientRequest } from 'node:http';
import { createInterface } from 'node:readline';
import { isDeepEqual } from 'remeda';
import { codeOf } from '@/lib/errors';
import type { Outcome } from '@/lib/team/actions';
import { explainRefusal, refusal } from '@/lib/team/refusals';
import {
  commandResultSchema,
  HEARTBEAT_MS,
  LOOPBACK,
  modelListSchema,
  noticeSchema,
  ROUTES,
  sessionListSchema,
  type Announcement,
  type CommandRequest,
  type ModelList,
  type PresenceNotice,
  type SessionList,
} from '@/plugin/contract';
import { parseJson } from '@/server/parse-json';
import { bridgeFetch } from './bridge-fetch';

export interface ConnectionListener {
  onPresence: () => void;
  onLogChanged: (sessionId: string) => void;
  onRecorded: (teamId: string) => void;
  onClose: () => void;
}

const FIRST_NOTICE_MS = 2000;
/**
 * dsh applies a change in memory before it stores it. So a system error such as ENOSPC, or an error with no code,
 * is no refusal: the change may stand. Only the newest dsh has a code that says so.
 */
const FAILED_PART_WAY = /^(E[A-Z]+|ERR_\w+|DSH_ERROR|TEAM_TASK_PERSISTENCE_UNCONFIRMED)$/;

export class BridgeConnection {
  /** Undefined until the bridge has first reported. */
  presence?: PresenceNotice;
  agents: ReadonlyMap<string, 'running' | 'idle'> = new Map();
  /** Resolves at the first report, or when there will be none. */
  readonly settled: Promise<void>;
  private readonly request: ClientRequest;

  constructor(
    readonly announcement: Announcement,
    private readonly listener: ConnectionListener,
  ) {
    const { port, secret } = announcement;
    const headers = { authorization: `Bearer ${secret}` };
    this.request = get({
      host: LOOPBACK,
      port,
      path: ROUTES.notices,
      headers,
      agent: false,
      timeout: FIRST_NOTICE_MS,
    });
    this.settled = new Promise((settle) => {
      this.request
        .on('response', (response) => {
          if (response.statusCode !== 200) return this.close();
          this.request.setTimeout(3 * HEARTBEAT_MS);
          createInterface({ input: response })
            .on('line', (line) => {
              this.receive(line);
              if (this.presence) settle();
            })
            .on('error', () => this.close());
        })
        .on('timeout', () => this.close())
        .on('error', () => this.close())
        .on('close', () => {
          listener.onClose();
          settle();
        });
    });
  }

  close(): void {
    this.request.destroy();
  }

  /** Never throws: a command whose answer is lost is unconfirmed. */
  async send(request: CommandRequest): Promise<Outcome> {
    try {
      return await this.post(request);
    } catch (error) {
      if (error instanceof Error && codeOf(error.cause) === 'ECONNREFUSED')
        return { status: 'refused', ...refusal('BRIDGE_UNAVAILABLE') };
      if (error instanceof Error && error.name === 'TimeoutError') return { status: 'unconfirmed' };
      // This bridge runs an id once, and no other accepts its secret, so asking again cannot act twice.
      return this.post(request).catch(() => ({ status: 'unconfirmed' }));
    }
  }

  async listSessions(): Promise<SessionList> {
    return sessionListSchema.parse(await (await bridgeFetch(this.announcement, ROUTES.sessions)).json());
  }

  async listModels(): Promise<ModelList> {
    return modelListSchema.parse(await (await bridgeFetch(this.announcement, ROUTES.models)).json());
  }

  private async post(request: CommandRequest): Promise<Outcome> {
    const init = { method: 'POST', body: JSON.stringify(request) };
    const response = await bridgeFetch(this.announcement, ROUTES.commands, init);
    const result = commandResultSchema.parse(await response.json());
    if (result.ok) {
      const { ok: _ok, ...made } = result;
      return { status: 'applied', ...made };
    }
    return FAILED_PART_WAY.test(result.code)
      ? { status: 'unconfirmed', cause: result.message }
      : { status: 'refused', ...explainRefusal(result.code, result.message) };
  }

  private receive(line: string): void {
    // A later bridge may send kinds of notice that this version does not know.
    const notice = parseJson(line, noticeSchema);
    if (notice?.type === 'log-changed') this.listener.onLogChanged(notice.sessionId);
    if (notice?.type === 'recorded') this.listener.onRecorded(notice.teamId);
    if (notice?.type !== 'presence' || isDeepEqual(notice, this.presence)) return;
    this.presence = notice;
    this.agents = new Map(notice.agents.map(({ id, status }) => [id, status]));
    this.listener.onPresence();
  }
}
