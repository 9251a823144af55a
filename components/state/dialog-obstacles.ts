/** Why a dialog would be of no use now. Buttons, the palette and the keys all ask here. */
import type { DialogRequest } from './dialogs';
import { obstacleOf, outageObstacle, type Standing } from './team-context';

type Kind = DialogRequest['kind'];

const ON_THE_BOARD: Kind[] = [
  'create',
  'edit',
  'blockers',
  'transition',
  'reassign',
  'hand-over',
  'send-back',
];
const ON_A_MEMBER: Kind[] = ['message', 'interrupt', 'answer', 'add-member', 'stop-team'];

export function obstacleToDialog(standing: Standing, kind: Kind): string | undefined {
  if (ON_THE_BOARD.includes(kind)) return obstacleOf(standing, 'board');
  if (ON_A_MEMBER.includes(kind)) return obstacleOf(standing, 'member');
  return standing.outage && outageObstacle();
}
