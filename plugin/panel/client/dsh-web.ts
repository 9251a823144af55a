/** The little of dsh Web's client API that the panel uses. */
import type { ComponentType } from 'react';

export interface Store<State> {
  getSnapshot(): State;
  subscribe(listener: () => void): () => void;
}

export interface SubagentAddress {
  parentSessionId: string;
  childSessionId: string;
  mode: string;
}

interface Projections {
  agentTeam?: { enabled?: boolean; members?: unknown[]; tasks?: unknown[] };
  subagentCatalog?: unknown[];
}

export interface SessionList {
  phase: string;
  byId: Record<string, { origin?: string; parentId?: string } | undefined>;
  projectionsBySession: Record<string, { values: Projections } | undefined>;
}

export interface SlotProps {
  sessionId: string;
}

export interface Services {
  slots: {
    inject(slot: string, register: () => () => void): () => void;
    register(options: { name: string } & Record<string, unknown>, view: ComponentType<SlotProps>): () => void;
  };
  sessions: {
    list: Store<SessionList>;
    subagentAddress(sessionId: string): SubagentAddress | undefined;
    refreshProjections(sessionId: string): Promise<void>;
  };
  uiWorkspace: { openSession(target: string | SubagentAddress): void };
  sidebarRight: {
    /** The session whose side panel is on screen. */
    mounted: Store<string | undefined>;
    openTab(kind: string): void;
  };
  sidebarRightTabs: { register(type: { id: string; kind: string; title: () => string }): () => void };
}

export interface WebContext {
  inject(services: (keyof Services)[], start: (scope: WebContext & Services) => void): unknown;
  effect(start: () => () => void): unknown;
}
