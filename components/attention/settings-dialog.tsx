import { useMutation } from '@tanstack/react-query';
import { useState, type ReactNode } from 'react';
import { entries, mapValues } from 'remeda';
import { ActionDialog } from '@/components/actions/action-dialog';
import { closeDialog } from '@/components/state/dialogs';
import { useTRPC } from '@/components/api/trpc';
import { useObstacle, useTeamScreen } from '@/components/state/team-context';
import { Checkbox, TextField } from '@/components/ui/fields';
import { Overlay } from '@/components/ui/overlay';
import { Section } from '@/components/ui/section';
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
  return useTeamScreen().isLead ? <LeadSettings /> : <ReviewerSettings />;
}

function LeadSettings(): ReactNode {
  const { thresholds } = useTeamScreen().team;
  const [typed, setTyped] = useState(() => mapValues(thresholds, String));
  const save = useMutation(useTRPC().attention.setThresholds.mutationOptions());
  return (
    <ActionDialog
      title={t('Attention settings')}
      eyebrow={t('For every Team')}
      request={save}
      obstacle={useObstacle('page')}
      submitLabel={t('Save')}
      onSubmit={() => save.mutate(mapValues(typed, Number))}
    >
      <NotificationSwitch />
      <fieldset className="grid gap-3 half:grid-cols-2">
        <legend className="mb-2 text-muted">{t('Minutes to wait before saying that:')}</legend>
        {entries(LABELS).map(([name, label]) => (
          <TextField
            key={name}
            type="number"
            min={0}
            max={MAX_THRESHOLD_MINUTES}
            step="any"
            label={t(label)}
            hint={t('Default {minutes}', { minutes: DEFAULT_THRESHOLDS[name] })}
            problem={problemWith(typed[name])}
            value={typed[name]}
            onChange={(text) => setTyped({ ...typed, [name]: text })}
          />
        ))}
      </fieldset>
    </ActionDialog>
  );
}

function problemWith(typed: string): string | undefined {
  const minutes = parseFloat(typed);
  return minutes >= 0 && minutes <= MAX_THRESHOLD_MINUTES
    ? undefined
    : t('Enter a number from 0 to {max}.', { max: MAX_THRESHOLD_MINUTES });
}

function ReviewerSettings(): ReactNode {
  const { thresholds } = useTeamScreen().team;
  return (
    <Overlay
      kind="dialog"
      title={t('Attention settings')}
      eyebrow={t('For every Team')}
      onClose={closeDialog}
      dismissible
    >
      <NotificationSwitch />
      <Section title={t('Minutes to wait before saying that:')}>
        <dl className="space-y-1.5">
          {entries(LABELS).map(([name, label]) => (
            <div key={name} className="flex justify-between gap-3">
              <dt>{t(label)}</dt>
              <dd className="tabular-nums">{thresholds[name]}</dd>
            </div>
          ))}
        </dl>
      </Section>
    </Overlay>
  );
}

function NotificationSwitch(): ReactNode {
  const [notifying, setNotifying] = useState(notificationsAreOn);
  const [refused, setRefused] = useState(false);

  async function toggle(wanted: boolean): Promise<void> {
    const on = await setNotifications(wanted);
    setNotifying(on);
    setRefused(wanted && !on);
  }

  return (
    <Checkbox
      label={t('Show desktop notifications')}
      hint={
        refused
          ? t('The browser has refused. Allow notifications for this site, and try again.')
          : t('In this browser, while a Team’s page is open. This takes effect at once.')
      }
      checked={notifying}
      onChange={(wanted) => void toggle(wanted)}
    />
  );
}
