import { useMutation } from '@tanstack/react-query';
import { useState, type ReactNode } from 'react';
import { entries, mapValues } from 'remeda';
import { ActionDialog } from '@/components/actions/action-dialog';
import { closeDialog } from '@/components/actions/dialogs';
import { useTRPC } from '@/components/api/trpc';
import { useObstacle, useTeamScreen } from '@/components/team/team-context';
import { Checkbox, TextField } from '@/components/ui/fields';
import { t } from '@/lib/i18n/translate';
import { DEFAULT_THRESHOLDS, MAX_THRESHOLD_MINUTES, type Thresholds } from '@/lib/team/thresholds';
import { notificationsAreOn, setNotifications } from './notifications';

const LABELS = {
  stopped: 'An owner has stopped',
  quiet: 'A running owner is quiet',
  unclaimed: 'A ready task is unclaimed',
  abandoned: 'A Team counts as abandoned',
} as const satisfies Record<keyof Thresholds, string>;

export function SettingsDialog(): ReactNode {
  const { team, isLead } = useTeamScreen();
  const [typed, setTyped] = useState(() => mapValues(team.thresholds, String));
  const [notifying, setNotifying] = useState(notificationsAreOn);
  const [refused, setRefused] = useState(false);
  const save = useMutation(useTRPC().attention.setThresholds.mutationOptions({ onSuccess: closeDialog }));

  async function toggleNotifications(wanted: boolean): Promise<void> {
    const on = await setNotifications(wanted);
    setNotifying(on);
    setRefused(wanted && !on);
  }

  return (
    <ActionDialog
      title={t('Attention settings')}
      eyebrow={t('For every Team')}
      request={save}
      obstacle={useObstacle('page')}
      submitLabel={t('Save')}
      onSubmit={() => save.mutate(mapValues(typed, Number))}
    >
      <Checkbox
        label={t('Show desktop notifications')}
        hint={
          refused
            ? t('The browser has refused. Allow notifications for this site, and try again.')
            : t('In this browser, while a Team’s page is open. This takes effect at once.')
        }
        checked={notifying}
        onChange={(wanted) => void toggleNotifications(wanted)}
      />
      <fieldset disabled={!isLead} className="grid gap-3 half:grid-cols-2">
        <legend className="mb-2 text-muted">{t('Minutes to wait before saying that:')}</legend>
        {entries(LABELS).map(([name, label]) => (
          <TextField
            key={name}
            type="number"
            required
            min={0}
            max={MAX_THRESHOLD_MINUTES}
            step="any"
            label={t(label)}
            hint={t('Default {minutes}', { minutes: DEFAULT_THRESHOLDS[name] })}
            value={typed[name]}
            onChange={(text) => setTyped({ ...typed, [name]: text })}
          />
        ))}
      </fieldset>
    </ActionDialog>
  );
}
