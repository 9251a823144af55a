/** How to turn Agent Teams on, which each generation of dsh does in its own way. */
import type { ReactNode } from 'react';
import { WithCode } from '@/components/ui/code';
import { addTeamPackageCommand, teamsSwitchOf, type ConnectedDsh, type TeamsSwitch } from '@/lib/setup';
import { CopyLine } from './copy-line';

const VERSIONS: [TeamsSwitch, string][] = [
  ['session', 'dsh 0.2.2 and later'],
  ['plugins', 'dsh 0.2.1'],
  ['package', 'dsh 0.1.5 to 0.2.0'],
];

export function HowToTurnTeamsOn({ dsh }: { dsh?: ConnectedDsh }): ReactNode {
  if (dsh?.service === 'unknown')
    return <p>This dsh has a Team service that the bridge does not know. Update the dashboard.</p>;
  if (dsh) return <Instructions way={teamsSwitchOf(dsh)} dsh={dsh} />;
  return (
    <details>
      <summary className="w-fit cursor-pointer rounded hover:text-ink">
        The way depends on your version of dsh
      </summary>
      <dl className="mt-2 space-y-2">
        {VERSIONS.map(([way, versions]) => (
          <div key={way}>
            <dt className="font-medium text-ink">{versions}</dt>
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
      return <p>In dsh Web, open a session’s model menu and choose “Use Agent Teams”.</p>;
    case 'plugins':
      return <p>In dsh Web, open Plugins and switch on Agent Teams. It needs no restart.</p>;
    case 'package':
      return (
        <>
          <p>
            <WithCode text="Add the Team package in the version that `dsh --version` prints, and restart dsh." />
          </p>
          <CopyLine text={addTeamPackageCommand(dsh)} />
        </>
      );
  }
}
