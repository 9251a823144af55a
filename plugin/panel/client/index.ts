/** The panel: what runs in dsh Web's page. It adds a button to a Team's header, and the board to the side panel. */
import { takeTurn } from '@/plugin/take-turns';
import { BoardButton } from './board-button';
import { BoardTab, BoardTitle } from './board-tab';
import type { Services, WebContext } from './dsh-web';
import { followSelection, TAB_KIND } from './follow-selection';
import { currentLook } from './look';
import { followSessionLinks } from './open-session';
import { contained, safely } from './safely';
import { WORDS } from './words';

/** dsh Web refuses to start while a plugin lacks a service that it lists here, so `apply` waits for them instead. */
export const inject = [];

export function apply(ctx: WebContext): void {
  safely(() =>
    ctx.inject(['slots', 'sessions', 'uiWorkspace', 'sidebarRight', 'sidebarRightTabs'], (scope) => {
      // `connect` and `dsh plugin add` each bring a copy.
      safely(() => scope.effect(() => takeTurn(() => start(scope))));
    }),
  );
}

function start(dsh: Services): () => void {
  const stops: (() => void)[] = [];
  const stop = (): void => stops.splice(0).forEach((each) => safely(each));
  const isStarted = safely(() => {
    stops.push(followSessionLinks(dsh));
    stops.push(addToSidePanel(dsh));
    return true;
  });
  if (!isStarted) stop();
  return stop;
}

function addToSidePanel(dsh: Services): () => void {
  // dsh calls these back whenever the slot appears, which may be later or never.
  const whenThereIs = (
    slot: string,
    fill: (name: string, keep: (stop: () => void) => void) => void,
  ): (() => void) =>
    dsh.slots.inject(slot, () => {
      const stops: (() => void)[] = [];
      safely(() => fill(slot, (stop) => stops.unshift(stop)));
      return () => stops.forEach((stop) => safely(stop));
    });

  // The button comes last, so that there is none without a tab for it to open.
  return whenThereIs('sidebar.right.pane.tab', (name, keep) => {
    const title = (): string => WORDS[currentLook().locale].tab;
    keep(dsh.sidebarRightTabs.register({ id: TAB_KIND, kind: TAB_KIND, title }));
    keep(dsh.slots.register({ name, key: TAB_KIND }, contained(BoardTab, { dsh })));
    // dsh keeps the title that a tab was opened with, whatever the language is later.
    keep(
      whenThereIs(`${name}.title`, (slot, keepTitle) =>
        keepTitle(dsh.slots.register({ name: slot, key: TAB_KIND }, contained(BoardTitle, {}))),
      ),
    );
    const following = followSelection(dsh);
    keep(following.stop);
    keep(
      whenThereIs('conversation.session.header.actions', (header, keepButton) => {
        const button = contained(BoardButton, { dsh, following });
        keepButton(dsh.slots.register({ name: header, id: TAB_KIND, order: 100 }, button));
      }),
    );
  });
}
