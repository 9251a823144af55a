/** The view, the filters and what is open live in the URL, so that any screen can be linked and Back works. */
import {
  createParser,
  parseAsString,
  parseAsStringLiteral,
  useQueryStates,
  type inferParserType,
  type Options,
} from 'nuqs';
import { NuqsAdapter } from 'nuqs/adapters/next/app';
import { createContext, use, useMemo, type ReactNode } from 'react';
import { pickBy } from 'remeda';
import { t } from '@/lib/i18n/translate';

export const VIEWS = ['board', 'graph', 'scopes', 'timeline', 'audit', 'neighbours'] as const;
export type View = (typeof VIEWS)[number];

const text = parseAsString.withDefault('');
const time = createParser({
  parse: (query) => (/^\d{1,15}$/.test(query) ? Number(query) : null),
  serialize: String,
});

const PARSERS = {
  // An address with no view opens a finished Team on its audit, so the board has to be named too.
  view: parseAsStringLiteral(VIEWS).withDefault('board').withOptions({ clearOnDefault: false }),
  task: text,
  member: text,
  focus: text,
  text,
  owner: text,
  state: text,
  path: text,
  review: text,
  at: time,
  replay: parseAsStringLiteral(['board', 'graph']).withDefault('board'),
};
type Params = inferParserType<typeof PARSERS>;

export function useUrlParams<Name extends keyof Params>(...names: Name[]): Pick<Params, Name> {
  const parsers = Object.fromEntries(names.map((name) => [name, PARSERS[name]]));
  return useQueryStates(parsers)[0] as Pick<Params, Name>;
}

/** None of these asks the server, so they work through an outage too. */
interface UrlActions {
  /** Adds no step to the history, unless it is told to `push`. */
  setParams: (changes: Partial<Params>, history?: Options['history']) => void;
  /** Opens a task or a member in the drawer, or with nothing, closes it. */
  select: (selection?: { task: string } | { member: string }) => void;
  showView: (view: View) => void;
  /** Opens a task's page in the audit, or with none, the work outside any task. */
  review: (taskId?: string) => void;
}

const ActionsContext = createContext<UrlActions | undefined>(undefined);

export function UrlState({ children }: { children: ReactNode }): ReactNode {
  return (
    <NuqsAdapter>
      <Actions>{children}</Actions>
    </NuqsAdapter>
  );
}

/** A hook of nuqs renders again on every change of the URL. Cards only change it, so they share this one. */
function Actions({ children }: { children: ReactNode }): ReactNode {
  const [, setQuery] = useQueryStates(PARSERS);
  const actions = useMemo((): UrlActions => {
    // nuqs would add a step to the history even for a change to what is already there.
    const setParams: UrlActions['setParams'] = (changes, history) =>
      void setQuery((current) => pickBy(changes, (value, name) => value !== current[name]), { history });
    return {
      setParams,
      select: (selection) => setParams({ task: '', member: '', ...selection }, 'push'),
      showView: (view) => setParams({ view, at: null }, 'push'),
      review: (taskId = 'none') =>
        setParams({ view: 'audit', review: taskId, task: '', member: '', at: null }, 'push'),
    };
  }, [setQuery]);
  return <ActionsContext value={actions}>{children}</ActionsContext>;
}

export function useUrlActions(): UrlActions {
  const actions = use(ActionsContext);
  if (!actions) throw new Error('This component belongs on a Team’s page.');
  return actions;
}

const TITLES = {
  board: 'Board',
  graph: 'Graph',
  scopes: 'Scopes',
  timeline: 'Timeline',
  audit: 'Audit',
  neighbours: 'Neighbours',
} as const;

export function viewTitle(view: View): string {
  return t(TITLES[view]);
}

export function viewsFor(isLead: boolean): View[] {
  return VIEWS.filter((view) => isLead || view !== 'neighbours');
}
