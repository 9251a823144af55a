/** A TCP proxy on loopback, in front of one of the test's own servers, that can be made to fail. */
import { once } from 'node:events';
import { connect, createServer, type AddressInfo, type Socket } from 'node:net';

export class FaultyProxy {
  /** `cut` resets every connection. `stalled` keeps them open, and lets nothing through. */
  private state: 'open' | 'cut' | 'stalled' = 'open';
  /** How many of the next answers to a POST are swallowed, each with its connection. */
  answersToSwallow = 0;
  /** The first line of each request. */
  readonly requests: string[] = [];
  private readonly sockets = new Set<Socket>();
  private readonly server = createServer((client) => this.accept(client));

  private constructor(private readonly targetPort: number) {}

  static async start(targetPort: number | string): Promise<FaultyProxy> {
    const proxy = new FaultyProxy(Number(targetPort));
    await once(proxy.server.listen(0, '127.0.0.1'), 'listening');
    return proxy;
  }

  get port(): number {
    return (this.server.address() as AddressInfo).port;
  }

  get origin(): string {
    return `http://127.0.0.1:${this.port}`;
  }

  cut(): void {
    this.state = 'cut';
    for (const socket of this.sockets) socket.destroy();
  }

  stall(): void {
    this.state = 'stalled';
    for (const socket of this.sockets) socket.pause();
  }

  restore(): void {
    this.state = 'open';
    for (const socket of this.sockets) socket.resume();
  }

  async stop(): Promise<void> {
    this.cut();
    await once(this.server.close(), 'close');
  }

  private accept(client: Socket): void {
    if (this.state === 'cut') return void client.resetAndDestroy();
    const target = connect(this.targetPort, '127.0.0.1');
    let posted = false;
    client.on('data', (chunk) => {
      const [request] = /^(GET|POST) \S+/.exec(chunk.toString('latin1')) ?? [];
      if (request) {
        this.requests.push(request);
        posted = request.startsWith('POST');
      }
      target.write(chunk);
    });
    target.on('data', (chunk) => {
      if (!posted || this.answersToSwallow === 0) return void client.write(chunk);
      this.answersToSwallow -= 1;
      target.destroy();
    });
    this.track(client, target);
    this.track(target, client);
  }

  private track(socket: Socket, peer: Socket): void {
    this.sockets.add(socket.setNoDelay());
    socket
      .on('error', () => peer.destroy())
      .on('close', () => {
        this.sockets.delete(socket);
        peer.destroySoon();
      });
    if (this.state === 'stalled') socket.pause();
  }
}
