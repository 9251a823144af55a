/** Which files of a review are open. Findings, the file tree and the key D all reach the files through this. */
import { createContext, use, useMemo, useState } from 'react';

interface OpenState {
  /** Set once every file has been opened or closed at a stroke. */
  all?: boolean;
  chosen: Record<string, boolean>;
  /** A new object for each request to bring a file on screen. */
  revealed?: { path: string };
}

export interface OpenDiffs extends OpenState {
  setAll: (open: boolean) => void;
  setOpen: (path: string, open: boolean) => void;
  reveal: (path: string) => void;
}

export const OpenDiffsContext = createContext<OpenDiffs | undefined>(undefined);

export function useNewOpenDiffs(): OpenDiffs {
  const [state, setState] = useState<OpenState>({ chosen: {} });
  const actions = useMemo((): Omit<OpenDiffs, keyof OpenState> => {
    const opened = (before: OpenState, path: string, open: boolean): OpenState => ({
      ...before,
      chosen: { ...before.chosen, [`/${path}`]: open },
    });
    return {
      setAll: (open) => setState({ all: open, chosen: {} }),
      setOpen: (path, open) => setState((before) => opened(before, path, open)),
      reveal: (path) => setState((before) => ({ ...opened(before, path, true), revealed: { path } })),
    };
  }, []);
  return useMemo(() => ({ ...state, ...actions }), [state, actions]);
}

export function useOpenDiffs(): OpenDiffs {
  const diffs = use(OpenDiffsContext);
  if (!diffs) throw new Error('This component belongs in a review.');
  return diffs;
}

export function choiceFor({ all, chosen }: OpenState, path: string): boolean | undefined {
  return chosen[`/${path}`] ?? all;
}
