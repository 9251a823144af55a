/** Fetches the diffs of one file, and the context that is opened in them. */
import { useQueries, useQueryClient } from '@tanstack/react-query';
import { useState } from 'react';
import { expandFromRawCode, type HunkData } from 'react-diff-view';
import { useTRPC } from '@/components/api/trpc';
import { useTeamScreen } from '@/components/state/team-context';
import type { FileDiff } from '@/lib/audit/diff';
import type { FileChange, TaskChange, Write } from '@/lib/audit/model';
import { hunksOf } from './hunks';

export interface LoadedDiff {
  key: string;
  of: TaskChange | FileChange | Write;
  diff?: FileDiff;
  hunks: HunkData[];
  error: unknown;
  expand?: (start: number, end: number) => void;
}

/** A diff's hunks stay the same objects, so that it is coloured once. */
const converted = new WeakMap<FileDiff, HunkData[]>();
const NO_HUNKS: HunkData[] = [];

/** With `since`, the changes are among those after that time. */
export function useFileDiffs(parts: LoadedDiff['of'][], since?: number): LoadedDiff[] {
  const { id: teamId } = useTeamScreen().team;
  const [{ audit }, client] = [useTRPC(), useQueryClient()];
  const [opened, setOpened] = useState<Record<string, Pick<Partial<LoadedDiff>, 'hunks' | 'error'>>>({});
  // A logged write never changes, and a change that grows gets a new id.
  const lasting = { staleTime: 'static' } as const;
  const answers = useQueries({
    queries: parts.map((part) =>
      'id' in part
        ? audit.changeDiff.queryOptions({ teamId, id: part.id, since }, lasting)
        : audit.diff.queryOptions({ teamId, ...part.source, path: part.path }, lasting),
    ),
  });

  return parts.map((of, at) => {
    const { data: diff, error } = answers[at] ?? {};
    const key = 'id' in of ? of.id : `${of.source.log} ${of.source.seq}`;
    if (diff && !converted.has(diff)) converted.set(diff, hunksOf(diff));
    const hunks = opened[key]?.hunks ?? (diff && converted.get(diff)) ?? NO_HUNKS;
    const expand = (start: number, end: number): void =>
      void client.fetchQuery(audit.changeContext.queryOptions({ teamId, id: key, since }, lasting)).then(
        ({ lines }) =>
          setOpened((all) => ({
            ...all,
            [key]: { hunks: expandFromRawCode(all[key]?.hunks ?? hunks, lines, start, end) },
          })),
        (failure: unknown) => setOpened((all) => ({ ...all, [key]: { ...all[key], error: failure } })),
      );
    return {
      key,
      of,
      diff,
      hunks,
      error: error ?? opened[key]?.error,
      expand: 'id' in of ? expand : undefined,
    };
  });
}
