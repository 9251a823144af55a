/** Puts the bridge into a dsh profile, and takes it out. A running dsh reloads its profile by itself. */
import { existsSync } from 'node:fs';
import { mkdir, readdir, readFile, rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { setTimeout as delay } from 'node:timers/promises';
import writeFileAtomic from 'write-file-atomic';
import { codeOf, messageOf, UsageError } from '@/lib/errors';
import { t } from '@/lib/i18n/translate';
import { buildOf, isProcessAlive } from '@/plugin/contract';
import { PATCH_FILE, profileFolder, type Profile } from './profile';
import { PatchError, withBridge, withoutBridge } from './profile-patch';

export interface ProfileChange {
  patchFile: string;
  changed: boolean;
}

const BRIDGE_FOLDER = 'team-dashboard-bridge';
const NOTICES_FILE = 'THIRD-PARTY-NOTICES.txt';
const PANEL_FILE = 'panel.js';
/** A running dsh goes on serving a panel that it has once found, but follows changes to its file. */
const EMPTY_PANEL = `window.__ModuleLoader__?.load?.({ id: 'dsh-team-dashboard-bridge', factory: () => ({ apply() {} }) });\n`;
/** It throws on another encoding, whose text an edit would ruin. */
const UTF8 = new TextDecoder('utf-8', { fatal: true });
const LOCK_ATTEMPTS = 100;
const LOCK_RETRY_MS = 50;

/** The bridge is copied in, so dsh still starts after the dashboard is moved or deleted. */
export async function installBridge(
  profile: Profile,
  bundleFolder: string,
  withPanel: boolean,
): Promise<ProfileChange> {
  const folder = await profileFolder(profile);
  const code = await readFile(join(bundleFolder, 'index.mjs'));
  // A running dsh caches a module by its path, and its manifest too, so a change to either needs a new name.
  const moduleName = `bridge-${buildOf(code)}${withPanel ? '' : '-no-panel'}.mjs`;
  const target = join(folder, BRIDGE_FOLDER);

  const change = await editPatch(folder, async (text) => {
    const edited = withBridge(text, `./${BRIDGE_FOLDER}/${moduleName}`);
    await mkdir(target, { recursive: true });
    const read = (name: string): Promise<Buffer> => readFile(join(bundleFolder, name));
    await writeFileAtomic(join(target, NOTICES_FILE), await read(NOTICES_FILE));
    // dsh does not start if a manifest names a panel that is missing, so the panel comes first.
    await writeFileAtomic(join(target, PANEL_FILE), withPanel ? await read(PANEL_FILE) : EMPTY_PANEL);
    await writeFileAtomic(join(target, 'package.json'), await manifestOf(bundleFolder, withPanel));
    await writeFileAtomic(join(target, moduleName), code);
    return edited;
  });
  for (const name of await readdir(target)) {
    if (name.startsWith('bridge-') && name !== moduleName) await rm(join(target, name));
  }
  return change;
}

async function manifestOf(bundleFolder: string, withPanel: boolean): Promise<string> {
  const text = await readFile(join(bundleFolder, 'package.json'), 'utf8');
  const { dsh, exports, ...rest } = JSON.parse(text) as Record<string, unknown>;
  return withPanel ? text : `${JSON.stringify(rest, null, 2)}\n`;
}

export async function removeBridge(profile: Profile): Promise<ProfileChange> {
  const folder = await profileFolder(profile);
  if (!existsSync(folder)) return { patchFile: join(folder, PATCH_FILE), changed: false };
  const change = await editPatch(folder, (text) => Promise.resolve(withoutBridge(text)));
  await rm(join(folder, BRIDGE_FOLDER), { recursive: true, force: true });
  return change;
}

async function editPatch(folder: string, edit: (text: string) => Promise<string>): Promise<ProfileChange> {
  const patchFile = join(folder, PATCH_FILE);
  try {
    // This may make the home itself, where dsh will keep its credentials.
    await mkdir(folder, { recursive: true, mode: 0o700 });
    return await withProfileLock(folder, async () => {
      const text = existsSync(patchFile) ? UTF8.decode(await readFile(patchFile)) : '[]\n';
      const edited = await edit(text);
      if (edited !== text) await writeFileAtomic(patchFile, edited);
      return { patchFile, changed: edited !== text };
    });
  } catch (error) {
    if (!(error instanceof PatchError) && codeOf(error) === undefined) throw error;
    throw new UsageError(
      t('{patchFile} was left as it is, because of this: {cause}', { patchFile, cause: messageOf(error) }),
    );
  }
}

/** dsh's settings page writes the same file, under this lock. */
async function withProfileLock<T>(folder: string, work: () => Promise<T>): Promise<T> {
  const lockFile = join(folder, 'package.json.lock');
  for (let attempt = 1; ; attempt += 1) {
    try {
      await writeFile(lockFile, `${process.pid}\n`, { flag: 'wx', mode: 0o600 });
      break;
    } catch (error) {
      if (codeOf(error) !== 'EEXIST') throw error;
      if (attempt === LOCK_ATTEMPTS)
        throw new PatchError(t('dsh is changing the profile ({lockFile}). Try again', { lockFile }));
      const holder = Number(await readFile(lockFile, 'utf8').catch(() => ''));
      if (holder > 0 && !isProcessAlive(holder)) await rm(lockFile, { force: true });
      await delay(LOCK_RETRY_MS);
    }
  }
  return work().finally(() => rm(lockFile, { force: true }));
}
