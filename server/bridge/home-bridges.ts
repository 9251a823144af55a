/** Keeps a connection to every bridge that announces itself in one dsh home. */
import type { Contact } from '@/lib/team/model';
import type { Presence } from '@/lib/team/roster';
import { isCompatible, readAnnouncements } from './announcements';
import { BridgeConnection } from './connection';
import { maskedRequest } from './requests';

export interface BridgeListener {
  onPresence: () => void;
  onLogChanged: (sessionId: string) => void;
  onRecorded: (teamId: string) => void;
}

/** How one Team can be reached. */
export interface Reach {
  contact: Contact;
  presence?: Presence;
  connection?: BridgeConnection;
}

const STATE_BY_SERVICE = {
  roster: 'live',
  tree: 'live',
  none: 'no-team-service',
  unknown: 'unknown-team-service',
} as const;

export class HomeBridges {
  private readonly connections = new Map<string, BridgeConnection>();
  private sawIncompatible = false;
  private lostAt?: number;
  private closed = false;

  constructor(
    private readonly home: string,
    private readonly listener: BridgeListener,
  ) {}

  get connected(): BridgeConnection[] {
    return [...this.connections.values()].filter((connection) => connection.presence !== undefined);
  }

  /** Several dsh processes may share the home. Only the one that has a Lead loaded can act for it. */
  reach(leadId: string): Reach {
    const { connected } = this;
    const loaded = connected.find(({ agents }) => agents.has(leadId));
    const connection = loaded ?? connected.find(({ presence }) => presence?.canResume) ?? connected[0];
    if (!connection?.presence) {
      return {
        contact: this.sawIncompatible
          ? { state: 'bridge-incompatible' }
          : { state: 'no-bridge', since: this.lostAt },
      };
    }
    const {
      service,
      canResume,
      canAddMember,
      startedAt,
      halted,
      requests = [],
      webUrl,
    } = connection.presence;
    const dsh = { dshVersion: connection.announcement.dshVersion, webUrl };
    if (!loaded) return { contact: { state: 'lead-not-loaded', ...dsh, canResume, startedAt }, connection };
    const answerable = requests.filter(({ agentId }) => agentId === leadId).map(maskedRequest);
    const membership = service === 'roster' || service === 'tree' ? service : undefined;
    return {
      contact: {
        state: STATE_BY_SERVICE[service],
        ...dsh,
        canAddMember,
        isHalted: halted?.includes(leadId) || undefined,
      },
      presence: { agents: loaded.agents, membership, answerable },
      connection,
    };
  }

  /** Connects to any bridge that is new, and resolves once each has reported or failed. */
  async discover(): Promise<void> {
    let incompatible = false;
    // Reading the files of connected bridges again would be much of an idle dashboard's work.
    for (const [name, announcement] of await readAnnouncements(this.home, this.connections.keys())) {
      if (!isCompatible(announcement)) incompatible = true;
      else if (!this.closed && !this.connections.has(name)) {
        const onClose = (): void => this.forget(name);
        this.connections.set(name, new BridgeConnection(announcement, { ...this.listener, onClose }));
      }
    }
    if (incompatible !== this.sawIncompatible) {
      this.sawIncompatible = incompatible;
      this.listener.onPresence();
    }
    await Promise.all([...this.connections.values()].map(({ settled }) => settled));
  }

  close(): void {
    this.closed = true;
    for (const connection of this.connections.values()) connection.close();
  }

  private forget(name: string): void {
    const hadReported = this.connections.get(name)?.presence !== undefined;
    this.connections.delete(name);
    if (!hadReported || this.closed) return;
    this.lostAt = Date.now();
    this.listener.onPresence();
  }
}
