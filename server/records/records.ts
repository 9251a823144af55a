/** What people have stored here. Every tab and the CLI go by it. */
import { Changes } from '@/server/changes';
import { Deliveries } from './deliveries';
import { Journal } from './journal';
import { Orders } from './orders';
import { Settings } from './settings';
import { Verdicts } from './verdicts';
import { Webhooks } from './webhooks';

export class Records {
  readonly changes = new Changes();
  readonly settings: Settings;
  readonly verdicts: Verdicts;
  readonly journal: Journal;
  readonly orders: Orders;
  readonly webhooks: Webhooks;
  readonly deliveries: Deliveries;

  constructor(dataDir: string) {
    const { changes } = this;
    this.webhooks = new Webhooks(dataDir);
    this.deliveries = new Deliveries(dataDir);
    this.settings = new Settings(dataDir, (teamId) => changes.tell({ teamId, topics: ['board', 'audit'] }));
    this.verdicts = new Verdicts(dataDir, (teamId) => changes.tell({ teamId, topics: ['board', 'audit'] }));
    this.orders = new Orders(dataDir, (teamId) => changes.tell({ teamId, topics: ['board'] }));
    this.journal = new Journal(dataDir, (teamId) =>
      changes.tell({ teamId, topics: ['audit', 'messages', 'neighbours'] }),
    );
  }

  /** A board needs no journal, so that is left for `refresh`, or for the first to ask. */
  async load(): Promise<this> {
    await Promise.all([this.settings.load(), this.verdicts.load(), this.orders.load()]);
    return this;
  }

  /**
   * Takes in what another dashboard has stored in the same folder. If a file cannot be read just now, what was read
   * before stands.
   */
  async refresh(): Promise<void> {
    await Promise.allSettled([
      this.settings.load(),
      this.verdicts.load(),
      this.orders.load(),
      this.journal.load(),
    ]);
  }
}
