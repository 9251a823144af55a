/**
 * Watches single folders. A recursive watcher would hold one watch for each of thousands of sessions, and its
 * events are only a hint here: the periodic scan finds whatever they miss.
 */
import { unwatchFile, watch, watchFile, type FSWatcher } from 'node:fs';

const MAX_WATCHED_FOLDERS = 2048;
const POLL_MS = 1000;

export class FolderWatcher {
  private readonly watchers = new Map<string, FSWatcher>();
  private readonly polled = new Map<string, { file: string; onChange: () => void }>();

  constructor(private readonly onChange: (folder: string, name: string | null) => void) {}

  /** Returns whether a watch was started. */
  add(folder: string): boolean {
    if (this.watchers.has(folder) || this.watchers.size >= MAX_WATCHED_FOLDERS) return false;
    try {
      const watcher = watch(folder, (_event, name) => this.onChange(folder, name));
      this.watchers.set(
        folder,
        watcher.on('error', () => this.remove(folder)),
      );
      return true;
    } catch {
      // The system is out of watches, or the folder is gone.
      return false;
    }
  }

  /** Looks at one file again and again. It needs no watch, so it works where the system has none to give. */
  poll(key: string, file: string, onChange: () => void): void {
    if (this.polled.get(key)?.file === file) return;
    this.stopPolling(key);
    if (this.polled.size >= MAX_WATCHED_FOLDERS) return;
    this.polled.set(key, { file, onChange });
    watchFile(file, { interval: POLL_MS, persistent: false }, onChange);
  }

  stopPolling(key: string): void {
    const polled = this.polled.get(key);
    if (polled) unwatchFile(polled.file, polled.onChange);
    this.polled.delete(key);
  }

  close(): void {
    this.keepOnly(new Set());
    for (const key of this.polled.keys()) this.stopPolling(key);
  }

  keepOnly(folders: ReadonlySet<string>): void {
    for (const folder of this.watchers.keys()) if (!folders.has(folder)) this.remove(folder);
  }

  private remove(folder: string): void {
    this.watchers.get(folder)?.close();
    this.watchers.delete(folder);
  }
}
