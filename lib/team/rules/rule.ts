/** The situations that need a person are our own inferences, and each rule stays quiet where it cannot know. */
import type { AttentionItem, Task, TeamRecord } from '@/lib/team/model';
import { MINUTE_MS } from '@/lib/team/thresholds';

export type Finding = Omit<AttentionItem, 'key' | 'holdsUp'>;

export interface Situation extends TeamRecord {
  tasks: Task[];
  now: number;
}

export function hasLasted(
  { now, thresholds }: Situation,
  since: number,
  threshold: keyof Situation['thresholds'],
): boolean {
  return now - since >= thresholds[threshold] * MINUTE_MS;
}
