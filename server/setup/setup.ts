import type { ConnectedDsh, Setup } from '@/lib/setup';
import { defaultDshHome } from '@/plugin/contract';
import { inspectProfile, profileNames } from './profile';
import { ownCommand } from './own-command';
import { askRunningBridges, type RunningBridge } from './running-bridges';

export async function readSetup(home: string): Promise<Setup> {
  const bridges = await askRunningBridges(home);
  const connected = bridges.flatMap((bridge) => connectedDsh(bridge) ?? []);
  // Of several dsh processes, the one that is furthest along.
  const dsh = connected.find(({ service }) => service !== 'none') ?? connected[0];
  const facts = { command: ownCommand(), otherHome: home === defaultDshHome() ? undefined : home, dsh };
  if (dsh) return { ...facts, bridge: 'installed' };
  if (bridges.some(({ build }) => build === undefined)) return { ...facts, bridge: 'incompatible' };
  return { ...facts, bridge: (await isInstalled(home)) ? 'installed' : 'missing' };
}

export function connectedDsh({ presence, dshVersion, profile }: RunningBridge): ConnectedDsh | undefined {
  return presence && { version: dshVersion, profile, webUrl: presence.webUrl, service: presence.service };
}

async function isInstalled(home: string): Promise<boolean> {
  for (const name of await profileNames(home)) {
    // `connect`, which is the next step, says what is wrong with a profile that cannot be read.
    const profile = await inspectProfile({ home, name }).catch(() => undefined);
    if (profile?.copy?.build ?? profile?.plugin?.build) return true;
  }
  return false;
}
