import { PROTOCOL, type Announcement, type PresenceNotice } from '@/plugin/contract';
import { readAnnouncements } from '@/server/bridge/announcements';
import { BridgeConnection } from '@/server/bridge/connection';

export interface RunningBridge extends Omit<Announcement, 'secret'> {
  /** Missing if the bridge speaks another protocol, or did not answer. */
  presence?: PresenceNotice;
}

/** Asks each bridge in a home for one report. */
export async function askRunningBridges(home: string): Promise<RunningBridge[]> {
  return Promise.all([...(await readAnnouncements(home)).values()].map(ask));
}

async function ask(announcement: Announcement): Promise<RunningBridge> {
  const { secret, ...facts } = announcement;
  if (facts.protocol !== PROTOCOL) return facts;
  const ignore = (): void => undefined;
  const listener = { onPresence: ignore, onLogChanged: ignore, onClose: ignore };
  const connection = new BridgeConnection(announcement, listener);
  await connection.settled;
  connection.close();
  return { ...facts, presence: connection.presence };
}
