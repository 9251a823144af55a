/** How far a dsh home is from its first Team, as the Teams page and `doctor` tell it. */

const TEAM_PACKAGE = '@deepseek-ai/dsh-experimental-agent-team-profile';

/** How Agent Teams is turned on: by adding a package, by a switch under Plugins, or in each session. */
export type TeamsSwitch = 'package' | 'plugins' | 'session';

export interface ConnectedDsh {
  version?: string;
  profile?: string;
  webUrl?: string;
  service: 'roster' | 'tree' | 'none' | 'unknown';
}

export interface Setup {
  /** The command that runs the dashboard, as this user types it. */
  command: string;
  /** Set if the home is not the one that dsh would find by itself. */
  otherHome?: string;
  bridge: 'missing' | 'installed' | 'incompatible';
  dsh?: ConnectedDsh;
}

/** A service that is off has no features to be told by, so only here does the version decide. */
export function teamsSwitchOf({ service, version }: ConnectedDsh): TeamsSwitch {
  if (service === 'tree') return 'session';
  // A dsh that does not say its version is one of the old ones.
  const [major = 0, minor = 0, patch = 0] = version?.match(/\d+/g)?.map(Number) ?? [];
  return major === 0 && (minor < 2 || (minor === 2 && patch === 0)) ? 'package' : 'plugins';
}

export function addTeamPackageCommand({ profile = 'web', version }: Partial<ConnectedDsh> = {}): string {
  return `dsh plugin --profile ${profile} add ${TEAM_PACKAGE}@${version ?? '<version>'}`;
}
