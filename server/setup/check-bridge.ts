/** The bridge in a profile, the dsh processes that run it, and their Team service. */
import { joinSentences } from '@/lib/i18n/format';
import { t } from '@/lib/i18n/translate';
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
      : [about('teams').skipped(t('Only a connected dsh can say whether Agent Teams is on.'))]),
  ];
}

function commandFor(verb: string, profile: string): string {
  return `\`${ownCommand()} ${verb}${profile === 'web' ? '' : ` --profile ${profile}`}\``;
}

function checkInstalled({ profile, copy, plugin, ownBuild }: BridgeFacts): Check[] {
  const { ok, warning, failed } = about('bridge');
  const connect = commandFor('connect', profile);
  if (!copy && !plugin)
    return [
      failed(t('The profile "{profile}" has no bridge.', { profile }), t('Run {connect}.', { connect })),
    ];

  const ways = [
    { bridge: copy, by: '`connect`', fix: t('Run {connect}.', { connect }) },
    {
      bridge: plugin,
      by: '`dsh plugin`',
      fix: t('Add this version with `dsh plugin`, or run `{remove}` and then {connect}.', {
        remove: removePluginCommand(profile),
        connect,
      }),
    },
  ];
  const checks = ways.flatMap(({ bridge, by, fix }) => {
    if (!bridge) return [];
    if (!bridge.build)
      return failed(
        t('The profile "{profile}" names {file}, which is missing.', { profile, file: bridge.file }),
        fix,
      );
    return bridge.build === ownBuild
      ? ok(t('Version {version} is in the profile "{profile}", from {by}.', { version, profile, by }))
      : failed(
          t('The bridge from {by} is not the one of this dashboard, version {version}.', { by, version }),
          fix,
        );
  });
  const twice = warning(
    t('The bridge is installed twice, and one of the two stands by.'),
    t('Run {disconnect} to keep only the plugin.', { disconnect: commandFor('disconnect', profile) }),
  );
  return copy && plugin ? [...checks, twice] : checks;
}

function checkNoneRunning({ profile, copy, plugin }: BridgeFacts): Check {
  const { skipped, failed } = about('dsh');
  if (!copy && !plugin) return skipped(t('Without the bridge, a running dsh cannot be seen.'));
  return failed(
    t('No running dsh has loaded the bridge from the profile "{profile}".', { profile }),
    t(
      'Run `dsh --profile {profile}`. If it is running, restart it, and check that it has the same DSH_HOME.',
      { profile },
    ),
  );
}

function checkRunning(bridge: RunningBridge, { profile, ownBuild }: BridgeFacts): Check {
  const { ok, warning, failed } = about('dsh');
  const dsh = t('{dsh} (process {pid})', {
    dsh: bridge.dshVersion ? `dsh ${bridge.dshVersion}` : 'dsh',
    pid: bridge.pid,
  });
  const update = t('Run {command}, and restart dsh.', { command: commandFor('connect', profile) });
  if (bridge.protocol > PROTOCOL) {
    return failed(
      t('{dsh} runs a bridge with protocol {theirs}, and this dashboard speaks protocol {ours}.', {
        dsh,
        theirs: bridge.protocol,
        ours: PROTOCOL,
      }),
      t('Update the dashboard.'),
    );
  }
  if (bridge.build === undefined) return failed(t('{dsh} runs an outdated bridge.', { dsh }), update);
  if (!bridge.presence) return failed(t('The bridge in {dsh} does not answer.', { dsh }), t('Restart dsh.'));
  return bridge.build === ownBuild
    ? ok(t('{dsh} is connected.', { dsh }))
    : warning(t('{dsh} is connected, through a bridge of another version.', { dsh }), update);
}

function checkTeamService(dsh: ConnectedDsh, { profile, packages }: BridgeFacts): Check {
  const { ok, failed } = about('teams');
  if (dsh.service === 'roster') return ok(t('Agent Teams is on.'));
  if (dsh.service === 'tree')
    return ok(
      t('Agent Teams is there. Choose "Use Agent Teams" in the model menu of each session that needs it.'),
    );
  if (dsh.service === 'unknown')
    return failed(
      t('This dsh has a Team service that the bridge does not know.'),
      t('Update the dashboard.'),
    );

  const off = t('Agent Teams is off.');
  if (teamsSwitchOf(dsh) === 'package') {
    const add = addTeamPackageCommand({ ...dsh, profile });
    return failed(
      off,
      t(
        'Run `{add}` with the version that `dsh --version` prints, or the nearest before it, and restart dsh.',
        { add },
      ),
    );
  }
  const turnOn = t('In dsh Web, open Plugins and switch on Agent Teams.');
  const leftOver = packages.filter((name) => /^@deepseek-ai\/dsh-experimental-.*agent-team/.test(name));
  return leftOver.length > 0
    ? failed(
        t('Agent Teams is off, and Team packages from an older dsh hide the built-in ones.'),
        joinSentences(
          t('Run {command}, and restart dsh.', { command: `\`${removePluginCommand(profile, leftOver)}\`` }),
          turnOn,
        ),
      )
    : failed(off, turnOn);
}
