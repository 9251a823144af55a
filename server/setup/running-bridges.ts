import { type Announcement, type AnyBridge, type PresenceNotice } from '@/plugin/contract';
import { isCompatible, readAnnouncements } from '@/server/bridge/announcements';
import { BridgeConnection } from '@/server/bridge/connection';

export interface RunningBridge extends AnyBridge {
  /** Missing if the bridge is incompatible. */
  build?: string;
  /** Missing if the bridge is incompatible, or did not answer. */
  presence?: PresenceNotice;
}

/** Asks each bridge in a home for one report. */
export async function askRunningBridges(home: string): Promise<RunningBridge[]> {
  return Promise.all([...(await readAnnouncements(home)).values()].map(ask));
}

async function ask(announcement: Announcement | AnyBridge): Promise<RunningBridge> {
  if (!isCompatible(announcement)) return announcement;
  const { secret, ...facts } = announcement;
  const ignore = (): void => undefined;
  const listener = { onPresence: ignore, onLogChanged: ignore, onRecorded: ignore, onClose: ignore };
  const connection = new BridgeConnection(announcement, listener);
  await connection.settled;
  connection.close();
  return { ...facts, presence: connection.presence };
}
