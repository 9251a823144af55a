/** What the button of a fix opens. */
import type { DialogRequest } from '@/components/state/dialogs';
import { assignmentNotice } from '@/lib/team/actions';
import { suggestOwner } from '@/lib/team/candidates';
import { describeTitle } from '@/lib/team/describe';
import { hasStarted, isAble, tasksHeldBy } from '@/lib/team/members';
import type { AttentionItem, Fix, Team } from '@/lib/team/model';

/** A Team whose Lead dsh has not loaded needs that before any fix. */
export type Remedy = Fix | { kind: 'resume' };

/** These are written to the agent, which works in English. */
const NUDGES = {
  retry: 'Your last turn failed. Try again, and go on from where you were.',
  continue:
    'Your last turn ended before your work was done. Go on from where you were, in smaller steps if a reply was cut off.',
};

export function dialogKindOf({ kind }: Remedy): DialogRequest['kind'] | undefined {
  if (kind === 'open' || kind === 'review') return undefined;
  return kind === 'tell' || kind === 'reply' || kind === 'retry' || kind === 'continue' ? 'message' : kind;
}

/** Returns nothing if what it was about has gone. */
export function dialogFor(team: Team, fix: Remedy): DialogRequest | undefined {
  const task = team.tasks.find(({ id }) => 'taskId' in fix && id === fix.taskId);
  const [lead] = team.members;
  switch (fix.kind) {
    case 'answer':
      return lead?.waiting && { kind: 'answer', waiting: lead.waiting };
    case 'add-member':
      return { kind: 'add-member' };
    case 'resume':
      return { kind: 'resume', sessionId: team.id, title: describeTitle(team.title) };
    case 'reply':
    case 'message':
      return { kind: 'message', memberId: fix.memberId };
    case 'retry':
    case 'continue':
      return { kind: 'message', memberId: fix.memberId, text: NUDGES[fix.kind] };
    case 'interrupt':
    case 'hand-over':
      return { kind: fix.kind, memberId: fix.memberId };
    case 'tell': {
      const owner = team.members.find(({ id }) => id === fix.memberId);
      const untold = tasksHeldBy(team.tasks, fix.memberId).filter(
        (held) => held === task || (owner && !hasStarted(owner, held)),
      );
      return (
        task && {
          kind: 'message',
          memberId: fix.memberId,
          text: assignmentNotice(untold.map(({ id }) => id)),
        }
      );
    }
    case 'reassign': {
      const ordered = team.members.find((member) => member.id === task?.order?.ownerId && isAble(member));
      return (
        task && {
          kind: 'reassign',
          task,
          ownerId: fix.ownerId ?? (ordered ?? suggestOwner(team, task.ownerId))?.id,
        }
      );
    }
    case 'send-back':
    case 'cancel-order':
      return task && { kind: fix.kind, task };
    default:
      return undefined;
  }
}

/** The part of a Team's address that shows something. */
export interface Place {
  view?: 'audit';
  review?: string;
  task?: string;
  member?: string;
}

export function placeOfFix(fix: Remedy): Place {
  if (fix.kind === 'review') return { view: 'audit', ...(fix.taskId && { review: fix.taskId }) };
  return 'taskId' in fix ? { task: fix.taskId } : {};
}

export function placeOfItem({ kind, fix, memberId, taskIds: [task] }: AttentionItem): Place {
  if (fix.kind === 'review') return placeOfFix(fix);
  if (memberId !== undefined && kind !== 'owner-gone') return { member: memberId };
  return task === undefined ? {} : { task };
}
