/** The one change event. Whatever changes a Team emits it, and whatever must stay current listens to it. */
import { EventEmitter, on } from 'node:events';
import { standingOf } from '@/lib/audit/folders';
import type { StaleTopic } from '@/lib/team/delta';

/** `board` is the Team's record, `attention` is what needs the Lead, and `list` is the Teams page. */
export type Topic = 'board' | 'attention' | 'list' | StaleTopic;

/** With neither `teamId` nor `beside`, it may concern any Team. */
export interface Change {
  topics: Topic[];
  teamId?: string;
  /** It concerns the other Teams whose workspace is this root session's, holds it, or lies in it. */
  beside?: {
    id: string;
    cwd: string | null;
    /** If given, a Team in a folder below is concerned only where this holds for its workspace. */
    reaches?: (workspace: string) => boolean;
  };
}

export class Changes extends EventEmitter<{ changed: [Change] }> {
  constructor() {
    super();
    // Each open stream listens.
    this.setMaxListeners(0);
  }

  tell(change: Change): void {
    this.emit('changed', change);
  }

  /** Calls `listener` with each change until `signal` aborts. */
  listen(listener: (change: Change) => void, signal: AbortSignal): void {
    if (signal.aborted) return;
    this.on('changed', listener);
    signal.addEventListener('abort', () => this.off('changed', listener), { once: true });
  }

  /** Resolves at the next change to `topic`, or when `signal` aborts. */
  async next(topic: Topic, signal: AbortSignal): Promise<void> {
    try {
      for await (const [{ topics }] of on(this, 'changed', { signal }) as AsyncIterable<[Change]>)
        if (topics.includes(topic)) return;
    } catch (error) {
      if (!signal.aborted) throw error;
    }
  }
}

export function concerns({ teamId, beside }: Change, team: { id: string; cwd: string | null }): boolean {
  if (!beside) return teamId === undefined || teamId === team.id;
  if (team.cwd === null || beside.id === team.id) return false;
  const standing = standingOf(team.cwd, beside.cwd);
  return standing === 'above' ? (beside.reaches?.(team.cwd) ?? true) : standing !== undefined;
}
