import { TRANSITIONS } from '@/lib/team/actions';
import type { Task } from '@/lib/team/model';
import { allowsTransition } from '@/lib/team/refusals';
import type { DialogRequest } from './dialogs';
import { TRANSITION_VERBS } from './transition-dialog';

export interface TaskCommand {
  label: string;
  shortcut?: string;
  request: DialogRequest;
}

/** What can be done to a task besides giving it an owner. The drawer and the palette both offer these. */
export function taskCommands(task: Task): TaskCommand[] {
  return [
    { label: 'Edit', shortcut: 'E', request: { kind: 'edit', task } },
    { label: 'Blockers', request: { kind: 'blockers', task } },
    ...TRANSITIONS.filter((transition) => allowsTransition(task, transition)).map(
      (transition): TaskCommand => ({
        label: TRANSITION_VERBS[transition],
        request: { kind: 'transition', task, transition },
      }),
    ),
  ];
}
