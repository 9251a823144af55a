/** `connect` and `disconnect`. */
import { existsSync } from 'node:fs';
import { defaultDshHome } from '@/plugin/contract';
import { installBridge, removeBridge } from '@/server/setup/install';
import { bridgeAt, inspectProfile, removePluginCommand } from '@/server/setup/profile';
import { BRIDGE_FILE, BRIDGE_FOLDER } from './built-files';

export async function connect({ profile: name }: { profile: string }): Promise<void> {
  const profile = { home: defaultDshHome(), name };
  const { copy, plugin } = await inspectProfile(profile);
  const isNewHome = !existsSync(profile.home);
  // Beside the plugin a copy may be the one that runs, so it is kept up to date.
  if (copy ?? !plugin?.build) {
    const { patchFile, changed } = await installBridge(profile, BRIDGE_FOLDER);
    if (isNewHome)
      console.log(`Made the dsh home ${profile.home}. If dsh uses another, set DSH_HOME and connect again.`);
    const done = copy ? `Updated the bridge in ${patchFile}.` : `Added the bridge to ${patchFile}.`;
    console.log(
      changed || !copy?.build
        ? `${done}\nA running dsh loads it within a few seconds, and so does every later start.`
        : `The bridge is already in ${patchFile}, and up to date.`,
    );
  }
  if (!plugin?.build) return;

  console.log(
    copy
      ? `The profile "${name}" also has the bridge as a dsh plugin. Only one of the two runs.`
      : `The profile "${name}" already has the bridge as a dsh plugin, so nothing was added. dsh loads it when it starts.`,
  );
  if (plugin.build !== (await bridgeAt(BRIDGE_FILE)).build) {
    console.log(
      `That plugin is from another version of the dashboard. Add this version with \`dsh plugin\`, or run \`${removePluginCommand(name)}\` and connect again.`,
    );
  }
}

export async function disconnect({ profile: name }: { profile: string }): Promise<void> {
  const profile = { home: defaultDshHome(), name };
  const { patchFile, changed } = await removeBridge(profile);
  const { plugin } = await inspectProfile(profile);
  if (changed) console.log(`Removed the bridge from ${patchFile}.`);
  else if (!plugin) console.log(`The bridge is not in ${patchFile}. Nothing to do.`);
  if (plugin) {
    console.log(
      `The profile "${name}" still has the bridge as a dsh plugin. To remove that, run \`${removePluginCommand(name)}\` and restart dsh.`,
    );
  }
}
