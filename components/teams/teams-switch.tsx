/** How to turn Agent Teams on, which each generation of dsh does in its own way. */
import type { ReactNode } from 'react';
import { WithCode } from '@/components/ui/code';
import { t } from '@/lib/i18n/translate';
import { addTeamPackageCommand, teamsSwitchOf, type ConnectedDsh, type TeamsSwitch } from '@/lib/setup';
import { CopyLine } from './copy-line';

const VERSIONS = [
  ['session', 'dsh 0.2.2 and later'],
  ['plugins', 'dsh 0.2.1'],
  ['package', 'dsh 0.1.5 to 0.2.0'],
] as const;

export function HowToTurnTeamsOn({ dsh }: { dsh?: ConnectedDsh }): ReactNode {
  if (dsh?.service === 'unknown')
    return <p>{t('This dsh has a Team service that the bridge does not know. Update the dashboard.')}</p>;
  if (dsh) return <Instructions way={teamsSwitchOf(dsh)} dsh={dsh} />;
  return (
    <details>
      <summary className="w-fit cursor-pointer rounded hover:text-ink">
        {t('The way depends on your version of dsh')}
      </summary>
      <dl className="mt-2 space-y-2">
        {VERSIONS.map(([way, versions]) => (
          <div key={way}>
            <dt className="font-medium text-ink">{t(versions)}</dt>
            <dd className="space-y-2">
              <Instructions way={way} />
            </dd>
          </div>
        ))}
      </dl>
    </details>
  );
}

function Instructions({ way, dsh }: { way: TeamsSwitch; dsh?: ConnectedDsh }): ReactNode {
  switch (way) {
    case 'session':
      return <p>{t('In dsh Web, open a session’s model menu and choose “Use Agent Teams”.')}</p>;
    case 'plugins':
      return <p>{t('In dsh Web, open Plugins and switch on Agent Teams. It needs no restart.')}</p>;
    case 'package':
      return (
        <>
          <p>
            <WithCode
              text={t(
                'Add the Team package in the version that `dsh --version` prints or the nearest before it, and restart dsh.',
              )}
            />
          </p>
          <CopyLine text={addTeamPackageCommand(dsh)} />
        </>
      );
  }
}
