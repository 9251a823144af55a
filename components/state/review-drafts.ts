/** What a reviewer has typed or ticked and not yet sent. It stays in this browser, through a reload and in every tab. */
import useLocalStorageState from 'use-local-storage-state';
import type { LineComment } from '@/lib/team/verdicts';
import { useTeamScreen } from './team-context';

export interface Draft {
  id: string;
  taskId: string;
  comment: LineComment;
  isEditing?: boolean;
}

export type Stored<T> = [value: T, set: (next: T | ((current: T) => T)) => void];

const NOTHING: never[] = [];
const NO_ENTRIES = {};

function useStored<T>(name: string, defaultValue: T): Stored<T> {
  // The key ends in the version of what it holds.
  const [value, set] = useLocalStorageState(`${name}:${useTeamScreen().team.id}:1`, { defaultValue });
  return [value, set];
}

export const useDrafts = (): Stored<Draft[]> => useStored<Draft[]>('drafts', NOTHING);

/** By task id. */
export const useDraftNotes = (): Stored<Record<string, string>> => useStored('notes', NO_ENTRIES);

/** The stamp that each file had when it was marked. */
export const useViewed = (): Stored<Record<string, string>> => useStored('viewed', NO_ENTRIES);

const AS_TEXT = { stringify: String, parse: (text: string): string => text };

export function useReviewerName(): Stored<string> {
  const [name, set] = useLocalStorageState('reviewer-name', { defaultValue: '', serializer: AS_TEXT });
  return [name, set];
}

export function usePreference(name: 'split-diffs' | 'citations'): Stored<boolean> {
  const [value, set] = useLocalStorageState(name, { defaultValue: false });
  return [value, set];
}
