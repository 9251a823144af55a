import type { ReactNode } from 'react';
import { openDialog, type Ending } from '@/components/state/dialogs';
import { useReviewerName } from '@/components/state/review-drafts';
import { useTeamScreen } from '@/components/state/team-context';
import { TextButton } from '@/components/ui/button';
import { t } from '@/lib/i18n/translate';
import { reviewerKey } from '@/lib/team/verdicts';

/** A reviewer withdraws their own verdict or waiver, and the Lead dismisses anyone's. */
export function EndButtons({ what, entries }: Omit<Ending, 'how'>): ReactNode {
  const [[name], { isLead }] = [useReviewerName(), useTeamScreen()];
  const isOwn = entries.every(({ reviewer }) => reviewerKey(reviewer) === reviewerKey(name));
  const end = (how: Ending['how']): void => openDialog({ kind: 'end-review', how, what, entries });
  return (
    <>
      {/* A browser that has given no verdict yet may be that reviewer's other one. */}
      {(isOwn || (name === '' && !isLead)) && (
        <TextButton onClick={() => end('withdraw')}>{t('Withdraw…')}</TextButton>
      )}
      {isLead && !isOwn && <TextButton onClick={() => end('dismiss')}>{t('Dismiss…')}</TextButton>}
    </>
  );
}
