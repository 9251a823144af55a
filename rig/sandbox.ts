/** dsh runs an agent's commands in a sandbox. On Linux that is bubblewrap; macOS and Windows have their own. */
import { spawnSync } from 'node:child_process';
import { installSystemPackage } from './system-packages';

export const NO_SANDBOX_NOTICE =
  'This machine has no working sandbox, so the scripted Team runs its commands (`node --test`, in a throwaway folder) without one.\nTo get one on Debian or Ubuntu, run: sudo apt-get install bubblewrap';

export function hasSandbox(): boolean {
  // Being installed is not enough: containers often forbid the namespaces that it needs.
  const probe = ['--ro-bind', '/', '/', '--dev', '/dev', '--unshare-pid', '--proc', '/proc', 'true'];
  return process.platform !== 'linux' || spawnSync('bwrap', probe).status === 0;
}

export async function ensureSandbox(): Promise<void> {
  if (!hasSandbox()) await installSystemPackage('bubblewrap');
  if (!hasSandbox()) console.error(NO_SANDBOX_NOTICE);
}
