import { constants, existsSync } from 'node:fs';
import { access, readdir, stat } from 'node:fs/promises';
import { dirname } from 'node:path';
import { codeOf, messageOf } from '@/lib/errors';
import { t } from '@/lib/i18n/translate';
import { about, type Check } from './check';

export async function checkHome(home: string): Promise<Check> {
  const { ok, failed } = about('home');
  const fix = t('Start dsh once, or set DSH_HOME to the home that it uses.');
  try {
    const names = await readdir(home);
    return names.includes('profiles') || names.includes('sessions')
      ? ok(home)
      : failed(t('{home} has no profiles and no sessions, so dsh has not used it.', { home }), fix);
  } catch (error) {
    return codeOf(error) === 'ENOENT'
      ? failed(t('There is no dsh home at {home}.', { home }), fix)
      : failed(
          t('{home} cannot be read ({cause}).', { home, cause: messageOf(error) }),
          t('Set DSH_HOME to the folder that dsh uses, and run the dashboard as the user who runs dsh.'),
        );
  }
}

/** Creates nothing: a folder that is not there yet is judged by the nearest one that is. */
export async function checkDataDir(dataDir: string): Promise<Check> {
  const { ok, failed } = about('data');
  const fix = t('Name a writable folder with --data-dir.');
  let existing = dataDir;
  while (!existsSync(existing) && existing !== dirname(existing)) existing = dirname(existing);
  try {
    if (!(await stat(existing)).isDirectory())
      return failed(t('{path} is not a folder.', { path: existing }), fix);
    await access(existing, constants.W_OK);
    return ok(dataDir);
  } catch (error) {
    return failed(t('{path} cannot be written ({cause}).', { path: dataDir, cause: messageOf(error) }), fix);
  }
}
