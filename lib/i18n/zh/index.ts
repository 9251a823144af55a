/** Simplified Chinese, by English sentence. It uses dsh Web's own terms. */
import { ACTIONS } from './actions';
import { ALERTS } from './alerts';
import { ATTENTION } from './attention';
import { AUDIT } from './audit';
import { BOARD } from './board';
import { CHANGES } from './changes';
import { DESK } from './desk';
import { DIFFS } from './diffs';
import { FINDINGS } from './findings';
import { MEMBERS } from './members';
import { PANEL } from './panel';
import { REFUSALS } from './refusals';
import { REVIEW } from './review';
import { SHELL } from './shell';
import { TEAMS } from './teams';
import { VERDICTS } from './verdicts';
import { WARNINGS } from './warnings';

export const ZH = {
  ...ACTIONS,
  ...ALERTS,
  ...ATTENTION,
  ...AUDIT,
  ...BOARD,
  ...CHANGES,
  ...DESK,
  ...DIFFS,
  ...FINDINGS,
  ...MEMBERS,
  ...PANEL,
  ...REFUSALS,
  ...REVIEW,
  ...SHELL,
  ...TEAMS,
  ...VERDICTS,
  ...WARNINGS,
};
