/** `connect` and `disconnect`. */
import { installBridge, removeBridge } from '@/server/bridge/install';
import { defaultDshHome } from '@/plugin/contract';
import { BRIDGE_FOLDER } from './built-files';

export async function connect({ profile }: { profile: string }): Promise<void> {
  const { patchFile, changed } = await installBridge(
    { home: defaultDshHome(), name: profile },
    BRIDGE_FOLDER,
  );
  console.log(
    changed
      ? `Added the bridge to ${patchFile}.\nA running dsh loads it within a few seconds, and so does every later start.`
      : `The bridge is already in ${patchFile}, and up to date.`,
  );
}

export async function disconnect({ profile }: { profile: string }): Promise<void> {
  const { patchFile, changed } = await removeBridge({ home: defaultDshHome(), name: profile });
  console.log(
    changed ? `Removed the bridge from ${patchFile}.` : `The bridge is not in ${patchFile}. Nothing to do.`,
  );
}
