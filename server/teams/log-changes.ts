/** What a change to one log means for its Team, and for the Teams beside it. */
import { isShallowEqual } from 'remeda';
import type { SessionState } from '@/lib/session/fold';
import type { Topic } from '@/server/changes';

/** The fold copies only what it changes, so comparing its parts is cheap. */
export function topicsOfLog(now: SessionState, before?: SessionState): { own: Topic[]; beside: Topic[] } {
  const hasMail = now.messages !== before?.messages;
  // An audit holds only a neighbour's claims, writes and uses of git.
  const touchesWorkspace =
    now.revisions !== before?.revisions ||
    !isShallowEqual(now.work.writes, before.work.writes) ||
    now.work.unnamedChanges !== before.work.unnamedChanges;
  const own: Topic[] = ['board', 'audit'];
  if (hasMail) own.push('messages');
  // A neighbour's writes are shown against the tasks that are running here.
  if (now.revisions !== before?.revisions) own.push('neighbours');
  return {
    own,
    beside: touchesWorkspace ? ['neighbours', 'audit'] : ['neighbours'],
  };
}
