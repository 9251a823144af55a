/** What people have stored here that shapes a Team's board. Every tab and the CLI go by it. */
import { Settings } from './settings';
import { Verdicts } from './verdicts';

export class Records {
  readonly settings: Settings;
  readonly verdicts: Verdicts;

  constructor(dataDir: string) {
    this.settings = new Settings(dataDir);
    this.verdicts = new Verdicts(dataDir);
  }

  async load(): Promise<this> {
    await Promise.all([this.settings.load(), this.verdicts.load()]);
    return this;
  }

  /**
   * Takes in what another dashboard has stored in the same folder, and returns whether there was any. If a file
   * cannot be read just now, what was read before stands.
   */
  async refresh(): Promise<boolean> {
    const before = this.settings.version + this.verdicts.version;
    await Promise.allSettled([this.settings.load(), this.verdicts.load()]);
    return this.settings.version + this.verdicts.version > before;
  }
}
