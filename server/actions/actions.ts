/** The one way to change dsh. Each Team has a queue, so that the steps of two requests never interleave. */
import PQueue from 'p-queue';
import type { Journal } from '@/server/records/journal';
import type { AssembledTeam } from '@/server/teams/assemble-team';
import type { TeamHub } from '@/server/teams/hub';
import { Turn, type Asker } from './turn';

export class Actions {
  private readonly queues = new Map<string, PQueue>();

  constructor(
    private readonly hub: TeamHub,
    private readonly journal: Journal,
  ) {}

  /** Runs `steps` once every earlier request to this Team has ended, however it ended. */
  submit<T>(team: AssembledTeam, asker: Asker, steps: (turn: Turn) => Promise<T>): Promise<T> {
    const { id } = team.record;
    const turn = new Turn(this.journal, asker, () => this.hub.assemble(id) ?? team);
    return this.queueOf(id).add(() => steps(turn), { throwOnTimeout: true });
  }

  private queueOf(teamId: string): PQueue {
    const queue =
      this.queues.get(teamId) ?? new PQueue({ concurrency: 1 }).on('idle', () => this.queues.delete(teamId));
    this.queues.set(teamId, queue);
    return queue;
  }
}
