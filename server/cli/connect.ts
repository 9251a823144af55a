/** `connect` and `disconnect`. */
import { existsSync } from 'node:fs';
import { InvalidArgumentError } from 'commander';
import { t } from '@/lib/i18n/translate';
import { defaultDshHome } from '@/plugin/contract';
import { recordingsFolder } from '@/plugin/recording-folder';
import { installBridge, removeBridge } from '@/server/setup/install';
import { setPanel } from '@/server/setup/panel-switch';
import {
  bridgeAt,
  inspectProfile,
  removePluginCommand,
  type Profile,
  type ProfileContents,
} from '@/server/setup/profile';
import { setRecorder } from '@/server/setup/recordings';
import { BRIDGE_FILE, BRIDGE_FOLDER } from './built-files';

interface ConnectOptions {
  profile: string;
  record: boolean;
  panel: boolean;
  recordLimit?: number;
}

export function parseMegabytes(text: string): number {
  if (!(Number(text) > 0 && Number.isFinite(Number(text))))
    throw new InvalidArgumentError('Give a size in MB, such as 4096.');
  return Number(text);
}

export async function connect({ profile: name, record, recordLimit, panel }: ConnectOptions): Promise<void> {
  const profile = { home: defaultDshHome(), name };
  const contents = await inspectProfile(profile);
  const isNewHome = !existsSync(profile.home);
  // The switch comes first, so that a bridge which must not record never does.
  const { limitMegabytes } = await setRecorder(profile.home, record, recordLimit);
  await setPanel(profile, panel);
  await putBridgeIn(profile, contents, isNewHome, panel);
  console.log(
    record
      ? [
          t(
            'The bridge records the content of files that change while a Team works, but none of ignored or private files.',
          ),
          t(
            'It keeps up to {size} MB in {folder}, which only you can read. To turn that off, run connect --no-record.',
            { size: limitMegabytes, folder: recordingsFolder(profile.home) },
          ),
        ].join('\n')
      : t(
          'Recording is off in every profile of this home, so audits rest on the logs alone. Run connect to turn it on.',
        ),
  );
  console.log(
    panel
      ? t('In dsh Web, a Team’s header has a Team board button. To leave that out, run connect --no-panel.')
      : t('The board is not shown inside dsh Web. Run connect to show it.'),
  );
}

async function putBridgeIn(
  profile: Profile,
  { copy, plugin }: ProfileContents,
  isNewHome: boolean,
  panel: boolean,
): Promise<void> {
  const { name } = profile;
  // Beside the plugin a copy may be the one that runs, so it is kept up to date.
  if (copy ?? !plugin?.build) {
    const { patchFile, changed } = await installBridge(profile, BRIDGE_FOLDER, panel);
    if (isNewHome)
      console.log(
        t('Made the dsh home {home}. If dsh uses another, set DSH_HOME and connect again.', {
          home: profile.home,
        }),
      );
    const done = copy
      ? t('Updated the bridge in {patchFile}.', { patchFile })
      : t('Added the bridge to {patchFile}.', { patchFile });
    console.log(
      changed || !copy?.build
        ? `${done}\n${t('A running dsh loads it within a few seconds, and so does every later start.')}`
        : t('The bridge is already in {patchFile}, and up to date.', { patchFile }),
    );
  }
  if (!plugin?.build) return;

  console.log(
    copy
      ? t('The profile "{name}" also has the bridge as a dsh plugin. Only one of the two runs.', { name })
      : t(
          'The profile "{name}" already has the bridge as a dsh plugin, so nothing was added. dsh loads it when it starts.',
          { name },
        ),
  );
  if (plugin.build !== (await bridgeAt(BRIDGE_FILE)).build) {
    console.log(
      t(
        'That plugin is from another version of the dashboard. Add this version with `dsh plugin`, or run `{remove}` and connect again.',
        { remove: removePluginCommand(name) },
      ),
    );
  }
}

export async function disconnect({ profile: name }: { profile: string }): Promise<void> {
  const profile = { home: defaultDshHome(), name };
  const { patchFile, changed } = await removeBridge(profile);
  const { plugin } = await inspectProfile(profile);
  if (changed) console.log(t('Removed the bridge from {patchFile}.', { patchFile }));
  else if (!plugin) console.log(t('The bridge is not in {patchFile}. Nothing to do.', { patchFile }));
  if (plugin) {
    console.log(
      t(
        'The profile "{name}" still has the bridge as a dsh plugin. To remove that, run `{remove}` and restart dsh.',
        { name, remove: removePluginCommand(name) },
      ),
    );
  }
}
