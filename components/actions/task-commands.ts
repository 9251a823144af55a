import { t } from '@/lib/i18n/translate';
import { TRANSITIONS } from '@/lib/team/actions';
import type { Task } from '@/lib/team/model';
import { allowsTransition } from '@/lib/team/refusals';
import type { DialogRequest } from '@/components/state/dialogs';
import { transitionVerb } from './transition-dialog';

export interface TaskCommand {
  label: string;
  shortcut?: string;
  request: DialogRequest;
}

/** What can be done to a task besides giving it an owner. The drawer and the palette both offer these. */
export function taskCommands(task: Task): TaskCommand[] {
  return [
    { label: t('Edit'), shortcut: 'E', request: { kind: 'edit', task } },
    { label: t('Blockers'), request: { kind: 'blockers', task } },
    ...(task.order
      ? [{ label: t('Cancel the order'), request: { kind: 'cancel-order', task } } as const]
      : []),
    ...TRANSITIONS.filter((transition) => allowsTransition(task, transition)).map(
      (transition): TaskCommand => ({
        label: transitionVerb(transition),
        request: { kind: 'transition', task, transition },
      }),
    ),
  ];
}
