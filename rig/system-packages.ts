import which from 'which';
import { run, step } from '@/scripts/steps.mjs';

/** Installs a Debian package where that needs no password. Returns whether it did. */
export async function installSystemPackage(name: string): Promise<boolean> {
  if (process.getuid?.() !== 0 || !(await which('apt-get', { nothrow: true }))) return false;
  const env = { DEBIAN_FRONTEND: 'noninteractive' };
  return step(`Installing ${name}`, async () => {
    await run('apt-get', ['update'], { env });
    await run('apt-get', ['install', '--yes', '--no-install-recommends', name], { env });
    return true;
  }).catch(() => false);
}
