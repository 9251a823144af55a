/** A real dsh in a throwaway home, with a scripted model. */
import { spawn, type ChildProcess } from 'node:child_process';
import { once } from 'node:events';
import { mkdir, writeFile } from 'node:fs/promises';
import { createServer, type AddressInfo, type Socket } from 'node:net';
import { join } from 'node:path';
import type { BirpcReturn } from 'birpc';
import { killOnExit } from '@/scripts/steps.mjs';
import { stopProcess, waitForOutput } from './child-process';
import { prepareHome, type Harness, type Launch } from './profile';
import { connectRig, type Driver, type Rig } from './rig-protocol';
import { hasSandbox } from './sandbox';
import { ScriptedAgent } from './scripted-agent';

export class Dsh {
  /** dsh Web's link, with its login token. */
  webUrl = '';
  /** What the model says in a session that no script has started. Without it, such a session waits. */
  replyToPeople?: string;
  /** It overrides the rig's own, from the next start on. */
  env: Record<string, string> = {};
  private child?: ChildProcess;
  private connectedRig?: BirpcReturn<Rig, Driver>;
  private readonly agents = new Map<string, ScriptedAgent>();

  private constructor(
    readonly home: string,
    readonly harness: Harness,
    private readonly launch: Launch,
  ) {}

  static async create(home: string, harness: Harness = '0.2.1'): Promise<Dsh> {
    return new Dsh(home, harness, await prepareHome(home, harness));
  }

  get rig(): BirpcReturn<Rig, Driver> {
    if (!this.connectedRig) throw new Error('dsh is not running');
    return this.connectedRig;
  }

  get pid(): number | undefined {
    return this.child?.pid;
  }

  async start(extraRows: object[] = []): Promise<void> {
    const server = createServer();
    await once(server.listen(0, '127.0.0.1'), 'listening');
    const { port } = server.address() as AddressInfo;
    const patchFile = join(this.home, `rig-${port}.yml`);
    await writeFile(patchFile, JSON.stringify([...this.launch.patch(port), ...extraRows]));

    // dsh leaves folders in the temporary directory, and here they go away with the home.
    const temporary = join(this.home, 'tmp');
    await mkdir(temporary, { recursive: true });
    const sandbox = hasSandbox() ? {} : { DSH_PERMISSION_MODE: 'danger-full-access' };
    const env = {
      ...process.env,
      ...this.launch.env,
      ...sandbox,
      ...this.env,
      TMPDIR: temporary,
      DSH_HOME: this.home,
      DSH_TELEMETRY_DISABLED: '1',
    };
    const args = ['--profile', 'web', '--patch', patchFile, '--port', '0', '--no-open'];
    this.child = spawn(this.launch.executable, args, { env, cwd: this.home });
    killOnExit(this.child, 'SIGKILL');

    const connected = once(server, 'connection').then(([socket]) => this.attach(socket as Socket));
    const [[webUrl]] = await Promise.all([
      waitForOutput(this.child, /http:\/\/\S+(?=\s)/),
      connected,
    ]).finally(() => server.close());
    this.webUrl = webUrl;
  }

  async stop(signal: NodeJS.Signals = 'SIGINT'): Promise<void> {
    await stopProcess(this.child, signal);
    this.connectedRig = undefined;
    for (const agent of this.agents.values()) agent.abort();
  }

  onExit(listener: () => void): void {
    this.child?.once('exit', listener);
  }

  agent(id: string): ScriptedAgent {
    const agent = this.agents.get(id) ?? new ScriptedAgent(id, this);
    this.agents.set(id, agent);
    return agent;
  }

  /** Starts a root session on a person's prompt. Its agent then waits for the script's first step. */
  async startLead(cwd: string, title: string, prompt: string, preset?: string): Promise<ScriptedAgent> {
    await mkdir(cwd, { recursive: true });
    const lead = this.agent(await this.rig.createSession(cwd, title, preset));
    await this.rig.prompt(lead.id, prompt);
    await lead.thinking();
    return lead;
  }

  private attach(socket: Socket): void {
    this.connectedRig = connectRig<Rig, Driver>(socket, {
      complete: (request) => {
        const isScripted = request.isSubagent || this.agents.has(request.sessionId);
        const text = isScripted ? undefined : this.replyToPeople;
        return text ? Promise.resolve({ text }) : this.agent(request.sessionId).receive(request);
      },
      abort: (requestId) => this.agents.forEach((agent) => agent.abort(requestId)),
    });
  }
}
