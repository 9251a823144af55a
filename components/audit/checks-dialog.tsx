import { useMutation } from '@tanstack/react-query';
import { useState, type ReactNode } from 'react';
import { ActionDialog } from '@/components/actions/action-dialog';
import { useTRPC } from '@/components/api/trpc';
import { useObstacle } from '@/components/state/team-context';
import { TextField } from '@/components/ui/fields';
import { t } from '@/lib/i18n/translate';
import { MAX_CHECK_LENGTH, MAX_EXTRA_CHECKS } from '@/lib/audit/check-limits';
import { useAudit } from '@/components/state/use-audit';

export function ChecksDialog(): ReactNode {
  const stored = useAudit().data?.checks;
  const [typed, setTyped] = useState<string>();
  const save = useMutation(useTRPC().audit.setChecks.mutationOptions());
  const checks = typed?.split('\n').filter((line) => line.trim() !== '');
  return (
    <ActionDialog
      title={t('What counts as a check')}
      eyebrow={t('For every Team')}
      request={save}
      obstacle={useObstacle('page')}
      submitLabel={t('Save')}
      onSubmit={checks && (() => save.mutate({ checks }))}
    >
      <p>
        {t(
          'The usual test, lint and build commands already count, such as npm test, pytest and cargo check.',
        )}
      </p>
      <TextField
        label={t('Your own checks')}
        rows={4}
        spellCheck={false}
        placeholder="./scripts/verify.sh"
        value={typed ?? stored?.join('\n') ?? ''}
        problem={checks && problemWith(checks)}
        onChange={setTyped}
        hint={t('One a line. A command counts if it starts with these words.')}
      />
    </ActionDialog>
  );
}

function problemWith(checks: string[]): string | undefined {
  if (checks.length > MAX_EXTRA_CHECKS) return t('List at most {max} checks.', { max: MAX_EXTRA_CHECKS });
  return checks.some((check) => check.trim().length > MAX_CHECK_LENGTH)
    ? t('Keep each line to {max} characters. The first words of a command are enough.', {
        max: MAX_CHECK_LENGTH,
      })
    : undefined;
}
