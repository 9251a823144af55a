import { useState, type ReactNode } from 'react';
import { useReviewerName } from '@/components/state/review-drafts';
import { TextField } from '@/components/ui/fields';
import { t } from '@/lib/i18n/translate';
import { MAX_NAME_LENGTH } from '@/lib/team/verdicts';

/** The reviewer's name, its field, and the function that remembers it for the next time. */
export function useNameField(): { reviewer: string; field: ReactNode; remember: () => void } {
  const [stored, store] = useReviewerName();
  const [reviewer, setReviewer] = useState(stored);
  const field = (
    <TextField
      label={t('Your name')}
      required
      problem={reviewer.trim() ? undefined : t('Give a name. It is kept with the verdict.')}
      autoComplete="name"
      value={reviewer}
      maxLength={MAX_NAME_LENGTH}
      onChange={setReviewer}
    />
  );
  return { reviewer, field, remember: () => store(reviewer) };
}
