/** What a dsh profile holds. */
import { existsSync } from 'node:fs';
import { readdir, readFile } from 'node:fs/promises';
import { join, resolve } from 'node:path';
import * as z from 'zod';
import { messageOf, UsageError } from '@/lib/errors';
import { enumerate } from '@/lib/i18n/format';
import { t } from '@/lib/i18n/translate';
import { name as PACKAGE_NAME } from '@/package.json';
import { buildOf } from '@/plugin/contract';
import { parseJson } from '@/server/parse-json';
import { bridgeModule } from './profile-patch';

export interface Profile {
  home: string;
  name: string;
}

export interface InstalledBridge {
  file: string;
  /** Missing if the file is. */
  build?: string;
}

export interface ProfileContents {
  /** The bridge as `connect` installs it. */
  copy?: InstalledBridge;
  /** The bridge as `dsh plugin add` installs it, unless it is switched off. */
  plugin?: InstalledBridge;
  packages: string[];
}

export const PATCH_FILE = 'cordis.patch.yml';

const manifestSchema = z.object({
  dependencies: z.record(z.string(), z.unknown()).optional(),
  dsh: z.object({ profile: z.object({ bundles: z.array(z.unknown()) }) }).optional(),
});

export async function profileNames(home: string): Promise<string[]> {
  const entries = await readdir(join(home, 'profiles'), { withFileTypes: true }).catch(() => []);
  return entries.filter((entry) => !entry.isFile() && entry.name !== 'node_modules').map(({ name }) => name);
}

export async function profileFolder({ home, name }: Profile): Promise<string> {
  const names = await profileNames(home);
  // dsh completes its `web` profile at the first start, and keeps a patch file that is already there.
  if (name === 'web' || names.includes(name)) return join(home, 'profiles', name);
  const choices =
    names.length > 0
      ? t('Its profiles are: {names}.', { names: enumerate(names) })
      : t('Start dsh with that profile once.');
  throw new UsageError(
    t('The dsh home {home} has no profile named "{name}". {choices}', { home, name, choices }),
  );
}

export async function inspectProfile(profile: Profile): Promise<ProfileContents> {
  const folder = await profileFolder(profile);
  const manifestText = await readFile(join(folder, 'package.json'), 'utf8').catch(() => '');
  const manifest = parseJson(manifestText, manifestSchema);
  const copy = await copiedModule(join(folder, PATCH_FILE));
  const plugin = join(folder, 'node_modules', PACKAGE_NAME, 'dist', 'bridge', 'index.mjs');
  return {
    copy: copy === undefined ? undefined : await bridgeAt(resolve(folder, copy)),
    plugin: manifest?.dsh?.profile.bundles.includes(PACKAGE_NAME) ? await bridgeAt(plugin) : undefined,
    packages: Object.keys(manifest?.dependencies ?? {}),
  };
}

export async function bridgeAt(file: string): Promise<InstalledBridge> {
  return { file, build: await readFile(file).then(buildOf, () => undefined) };
}

export function removePluginCommand(profileName: string, packages = [PACKAGE_NAME]): string {
  return `dsh plugin --profile ${profileName} remove ${packages.join(' ')}`;
}

async function copiedModule(patchFile: string): Promise<string | undefined> {
  try {
    return existsSync(patchFile)
      ? bridgeModule(new TextDecoder().decode(await readFile(patchFile)))
      : undefined;
  } catch (error) {
    throw new UsageError(
      t('{patchFile} cannot be used, because of this: {cause}', { patchFile, cause: messageOf(error) }),
    );
  }
}
