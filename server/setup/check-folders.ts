import { constants, existsSync } from 'node:fs';
import { access, readdir, stat } from 'node:fs/promises';
import { dirname } from 'node:path';
import { codeOf, messageOf } from '@/lib/errors';
import { about, type Check } from './check';

export async function checkHome(home: string): Promise<Check> {
  const { ok, failed } = about('home');
  const fix = 'Start dsh once, or set DSH_HOME to the home that it uses.';
  try {
    const names = await readdir(home);
    return names.includes('profiles') || names.includes('sessions')
      ? ok(home)
      : failed(`${home} has no profiles and no sessions, so dsh has not used it.`, fix);
  } catch (error) {
    return codeOf(error) === 'ENOENT'
      ? failed(`There is no dsh home at ${home}.`, fix)
      : failed(
          `${home} cannot be read (${messageOf(error)}).`,
          'Set DSH_HOME to the folder that dsh uses, and run the dashboard as the user who runs dsh.',
        );
  }
}

/** Creates nothing: a folder that is not there yet is judged by the nearest one that is. */
export async function checkDataDir(dataDir: string): Promise<Check> {
  const { ok, failed } = about('data');
  const fix = 'Name a writable folder with --data-dir.';
  let existing = dataDir;
  while (!existsSync(existing) && existing !== dirname(existing)) existing = dirname(existing);
  try {
    if (!(await stat(existing)).isDirectory()) return failed(`${existing} is not a folder.`, fix);
    await access(existing, constants.W_OK);
    return ok(dataDir);
  } catch (error) {
    return failed(`${dataDir} cannot be written (${messageOf(error)}).`, fix);
  }
}
