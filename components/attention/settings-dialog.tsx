import { useMutation } from '@tanstack/react-query';
import { useState, type ReactNode } from 'react';
import { entries, mapValues } from 'remeda';
import { ActionDialog } from '@/components/actions/action-dialog';
import { closeDialog } from '@/components/actions/dialogs';
import { useTRPC } from '@/components/api/trpc';
import { useObstacle, useTeamScreen } from '@/components/team/team-context';
import { Checkbox, TextField } from '@/components/ui/fields';
import { DEFAULT_THRESHOLDS, MAX_THRESHOLD_MINUTES, type Thresholds } from '@/lib/team/thresholds';
import { notificationsAreOn, setNotifications } from './notifications';

const LABELS: Record<keyof Thresholds, string> = {
  stopped: 'An owner has stopped',
  quiet: 'A running owner is quiet',
  unclaimed: 'A ready task is unclaimed',
  abandoned: 'A Team counts as abandoned',
};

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
      title="Attention settings"
      eyebrow="For every Team"
      request={save}
      obstacle={useObstacle('page')}
      submitLabel="Save"
      onSubmit={() => save.mutate(mapValues(typed, Number))}
    >
      <Checkbox
        label="Show desktop notifications"
        hint={
          refused
            ? 'The browser has refused. Allow notifications for this site, and try again.'
            : 'In this browser, while a Team’s page is open. This takes effect at once.'
        }
        checked={notifying}
        onChange={(wanted) => void toggleNotifications(wanted)}
      />
      <fieldset disabled={!isLead} className="grid gap-3 half:grid-cols-2">
        <legend className="mb-2 text-muted">Minutes to wait before saying that:</legend>
        {entries(LABELS).map(([name, label]) => (
          <TextField
            key={name}
            type="number"
            required
            min={0}
            max={MAX_THRESHOLD_MINUTES}
            step="any"
            label={label}
            hint={`Default ${DEFAULT_THRESHOLDS[name]}`}
            value={typed[name]}
            onChange={(text) => setTyped({ ...typed, [name]: text })}
          />
        ))}
      </fieldset>
    </ActionDialog>
  );
}
