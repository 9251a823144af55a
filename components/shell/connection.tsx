/** Whether what is on screen is live, follows only the logs, or has stopped. */
import clsx from 'clsx';
import { FileText, Radio, Unplug } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Outage } from '@/components/api/outage';
import { Notice } from '@/components/ui/notice';
import { rich } from '@/components/ui/rich';
import { Ago, Clock } from '@/components/ui/time';
import { t } from '@/lib/i18n/translate';
import { describeContact } from '@/lib/team/describe';
import type { Contact } from '@/lib/team/model';

const PILL =
  'inline-flex h-5.5 shrink-0 items-center gap-1 rounded-full px-2 text-xs font-medium whitespace-nowrap';

export function ContactPill({ contact }: { contact: Contact }): ReactNode {
  const { label, meaning } = describeContact(contact);
  const Icon = contact.state === 'live' ? Radio : FileText;
  return (
    <span
      title={meaning}
      className={clsx(PILL, contact.state === 'live' ? 'bg-good-soft text-good' : 'bg-hover text-muted')}
    >
      <Icon aria-hidden className="size-3" />
      {label}
    </span>
  );
}

export function ConnectionStatus({ contact, outage }: { contact?: Contact; outage?: Outage }): ReactNode {
  return (
    <span role="status" aria-label={t('Connection')} className="flex">
      {outage ? (
        <span className={clsx(PILL, 'bg-bad-soft text-bad')}>
          <Unplug aria-hidden className="size-3" />
          {t('Disconnected')}
        </span>
      ) : (
        contact && <ContactPill contact={contact} />
      )}
    </span>
  );
}

const OUTAGE_ADVICE = {
  unreachable:
    'The dashboard’s server does not answer. This page reconnects by itself once it is running again.',
  'no-link':
    'Open the Lead link or the Reviewer link that the dashboard printed when it started, or ask the Lead for a link.',
  rotated:
    'Your access has ended. The dashboard’s links were replaced, or yours was not copied whole. Open one that it printed when it last started, or ask the Lead for it.',
  revoked: 'Your access has ended. Ask the Lead for a new link to the Team: yours was revoked or replaced.',
  'opener-spent':
    'The link that opens the browser works once, within two minutes, and this one is used or too old. Open the Lead link that the dashboard printed in its terminal.',
  'no-storage':
    'This browser does not let the dashboard keep your link. Allow site data for this address, and open the link again.',
  'other-team': 'This link opens one Team and nothing else. Ask the Lead for another link.',
  'not-found':
    'None of the logs that the dashboard reads holds this Team. If it came from a file, open that file again.',
} as const;

export function adviceOn({ cause }: Pick<Outage, 'cause'>): string {
  return t(OUTAGE_ADVICE[cause]);
}

export function OutageNotice({ outage }: { outage: Outage }): ReactNode {
  return (
    <Notice tone="bad">
      {rich('<b>Disconnected since {time} ({ago}).</b> What you see is from then. {advice}', {
        b: (words) => <strong className="font-semibold">{words}</strong>,
        time: <Clock time={outage.since} />,
        ago: <Ago time={outage.since} />,
        advice: adviceOn(outage),
      })}
    </Notice>
  );
}
