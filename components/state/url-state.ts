/** The view, the filters and what is open live in the URL, so that any screen can be linked and Back works. */
import { useSyncExternalStore } from 'react';
import { t } from '@/lib/i18n/translate';

export const VIEWS = ['board', 'graph', 'scopes', 'timeline', 'audit', 'neighbours'] as const;
export type View = (typeof VIEWS)[number];

type Param =
  'view' | 'task' | 'member' | 'focus' | 'text' | 'owner' | 'state' | 'path' | 'review' | 'at' | 'replay';

const CHANGED = 'urlchange';

function subscribe(listener: () => void): () => void {
  const unsubscribed = new AbortController();
  for (const type of ['popstate', CHANGED]) addEventListener(type, listener, { signal: unsubscribed.signal });
  return () => unsubscribed.abort();
}

/** Empty when it is not set. Unlike Next's own hook it changes at once, which a text field needs. */
export function useParam(name: Param): string {
  return useSyncExternalStore(
    subscribe,
    () => new URLSearchParams(location.search).get(name) ?? '',
    () => '',
  );
}

/** This never asks the server, so it works through an outage too. */
export function setParams(
  changes: Partial<Record<Param, string>>,
  how: 'pushState' | 'replaceState' = 'pushState',
): void {
  const url = new URL(location.href);
  for (const [name, value] of Object.entries(changes)) {
    if (value) url.searchParams.set(name, value);
    else url.searchParams.delete(name);
  }
  // A tab reports its press and then its focus, which must not cost two steps of Back.
  if (url.href === location.href) return;
  history[how](null, '', url);
  dispatchEvent(new Event(CHANGED));
}

/** Opens a task or a member in the drawer, or with nothing, closes it. */
export function select(selection?: { task: string } | { member: string }): void {
  setParams({ task: '', member: '', ...selection });
}

export function showView(view: View): void {
  setParams({ view: view === 'board' ? '' : view, at: '' });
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
