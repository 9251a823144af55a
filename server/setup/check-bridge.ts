/** The bridge in a profile, the dsh processes that run it, and their Team service. */
import { addTeamPackageCommand, teamsSwitchOf, type ConnectedDsh } from '@/lib/setup';
import { version } from '@/package.json';
import { PROTOCOL } from '@/plugin/contract';
import { removePluginCommand, type ProfileContents } from './profile';
import { about, type Check } from './check';
import { ownCommand } from './own-command';
import type { RunningBridge } from './running-bridges';
import { connectedDsh } from './setup';

export interface BridgeFacts extends ProfileContents {
  profile: string;
  /** The build of the bridge that came with this dashboard. */
  ownBuild?: string;
  running: RunningBridge[];
}

export function checkBridge(facts: BridgeFacts): Check[] {
  // An older dsh does not say which profile it runs.
  const running = facts.running.filter(({ profile = facts.profile }) => profile === facts.profile);
  const connected = running.flatMap((bridge) => connectedDsh(bridge) ?? []);
  return [
    ...checkInstalled(facts),
    ...(running.length > 0
      ? running.map((bridge) => checkRunning(bridge, facts))
      : [checkNoneRunning(facts)]),
    ...(connected.length > 0
      ? connected.map((dsh) => checkTeamService(dsh, facts))
      : [about('teams').skipped('Only a connected dsh can say whether Agent Teams is on.')]),
  ];
}

function commandFor(verb: string, profile: string): string {
  return `\`${ownCommand()} ${verb}${profile === 'web' ? '' : ` --profile ${profile}`}\``;
}

function checkInstalled({ profile, copy, plugin, ownBuild }: BridgeFacts): Check[] {
  const { ok, warning, failed } = about('bridge');
  const connect = commandFor('connect', profile);
  if (!copy && !plugin) return [failed(`The profile "${profile}" has no bridge.`, `Run ${connect}.`)];

  const ways = [
    { bridge: copy, by: '`connect`', fix: `Run ${connect}.` },
    {
      bridge: plugin,
      by: '`dsh plugin`',
      fix: `Add this version with \`dsh plugin\`, or run \`${removePluginCommand(profile)}\` and then ${connect}.`,
    },
  ];
  const checks = ways.flatMap(({ bridge, by, fix }) => {
    if (!bridge) return [];
    if (!bridge.build) return failed(`The profile "${profile}" names ${bridge.file}, which is missing.`, fix);
    return bridge.build === ownBuild
      ? ok(`Version ${version} is in the profile "${profile}", from ${by}.`)
      : failed(`The bridge from ${by} is not the one of this dashboard, version ${version}.`, fix);
  });
  const twice = warning(
    'The bridge is installed twice, and one of the two stands by.',
    `Run ${commandFor('disconnect', profile)} to keep only the plugin.`,
  );
  return copy && plugin ? [...checks, twice] : checks;
}

function checkNoneRunning({ profile, copy, plugin }: BridgeFacts): Check {
  const { skipped, failed } = about('dsh');
  if (!copy && !plugin) return skipped('Without the bridge, a running dsh cannot be seen.');
  return failed(
    `No running dsh has loaded the bridge from the profile "${profile}".`,
    `Run \`dsh --profile ${profile}\`. If it is running, restart it, and check that it has the same DSH_HOME.`,
  );
}

function checkRunning(bridge: RunningBridge, { profile, ownBuild }: BridgeFacts): Check {
  const { ok, warning, failed } = about('dsh');
  const dsh = `${bridge.dshVersion ? `dsh ${bridge.dshVersion}` : 'dsh'} (process ${bridge.pid})`;
  const update = `Run ${commandFor('connect', profile)}, and restart dsh.`;
  if (bridge.protocol > PROTOCOL) {
    return failed(
      `${dsh} runs a bridge with protocol ${bridge.protocol}, and this dashboard speaks protocol ${PROTOCOL}.`,
      'Update the dashboard.',
    );
  }
  if (bridge.build === undefined) return failed(`${dsh} runs an outdated bridge.`, update);
  if (!bridge.presence) return failed(`The bridge in ${dsh} does not answer.`, 'Restart dsh.');
  return bridge.build === ownBuild
    ? ok(`${dsh} is connected.`)
    : warning(`${dsh} is connected, through a bridge of another version.`, update);
}

function checkTeamService(dsh: ConnectedDsh, { profile, packages }: BridgeFacts): Check {
  const { ok, failed } = about('teams');
  if (dsh.service === 'roster') return ok('Agent Teams is on.');
  if (dsh.service === 'tree')
    return ok(
      'Agent Teams is there. Choose "Use Agent Teams" in the model menu of each session that needs it.',
    );
  if (dsh.service === 'unknown')
    return failed('This dsh has a Team service that the bridge does not know.', 'Update the dashboard.');

  const off = 'Agent Teams is off.';
  if (teamsSwitchOf(dsh) === 'package') {
    const add = addTeamPackageCommand({ ...dsh, profile });
    return failed(
      off,
      `Run \`${add}\` with the version that \`dsh --version\` prints, or the nearest before it, and restart dsh.`,
    );
  }
  const turnOn = 'In dsh Web, open Plugins and switch on Agent Teams.';
  const leftOver = packages.filter((name) => /^@deepseek-ai\/dsh-experimental-.*agent-team/.test(name));
  return leftOver.length > 0
    ? failed(
        'Agent Teams is off, and Team packages from an older dsh hide the built-in ones.',
        `Run \`${removePluginCommand(profile, leftOver)}\`, and restart dsh. ${turnOn}`,
      )
    : failed(off, turnOn);
}
