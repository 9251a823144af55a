import { createContext, use } from 'react';
import type { TaskGraph } from '@/lib/team/graph';
import type { Task } from '@/lib/team/model';

/** What nodes and edges look like right now. It is kept apart from where they are, which does not change with it. */
export interface GraphState {
  graph: TaskGraph<Task>;
  /** The critical path's task ids in order, each with its place. */
  critical: Map<string, number>;
  focus?: { id: string; upstream: Set<string>; downstream: Set<string> };
  /** The tasks that the filters let through. */
  shownIds: Set<string>;
  /** The first of those: where the view starts, and where Enter goes from the search field. */
  startId?: string;
}

export const GraphContext = createContext<GraphState | undefined>(undefined);

export function useGraphState(): GraphState {
  const state = use(GraphContext);
  if (!state) throw new Error('This component belongs in the graph.');
  return state;
}

export type Relation = 'selected' | 'upstream' | 'downstream' | 'unrelated';

export function relationOf({ focus }: GraphState, id: string): Relation | undefined {
  if (!focus) return undefined;
  if (id === focus.id) return 'selected';
  return focus.upstream.has(id) ? 'upstream' : focus.downstream.has(id) ? 'downstream' : 'unrelated';
}
