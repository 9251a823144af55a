/** Desktop notifications, which each browser chooses for itself. */
import { useEffect } from 'react';
import { describeTitle } from '@/lib/team/describe';
import type { InboxItem } from '@/lib/team/model';

const PREFERENCE = 'notify-on-attention';

export function notificationsAreOn(): boolean {
  return (
    localStorage.getItem(PREFERENCE) === 'on' &&
    'Notification' in window &&
    Notification.permission === 'granted'
  );
}

/** Returns whether they are on afterwards. The browser may refuse. */
export async function setNotifications(on: boolean): Promise<boolean> {
  localStorage.setItem(PREFERENCE, on ? 'on' : 'off');
  if (on && 'Notification' in window) await Notification.requestPermission();
  return notificationsAreOn();
}

/** Every item that this tab has seen, on any page. It is missing until the first full list. */
let known: Set<string> | undefined;

/** Announces each item that is new since the dashboard was opened. */
export function useNotifications(items: InboxItem[], isComplete: boolean): void {
  useEffect(() => {
    if (!isComplete) return;
    const tagged = items.map((item) => ({ ...item, tag: `${item.team.id}:${item.key}` }));
    const fresh = known ? tagged.filter(({ tag }) => !known?.has(tag)) : [];
    known = new Set([...(known ?? []), ...tagged.map(({ tag }) => tag)]);
    for (const { team, message, tag } of fresh.length > 0 && notificationsAreOn() ? fresh : []) {
      // The tag makes several tabs show one notification between them.
      new Notification(describeTitle(team.title), { body: message, tag }).onclick = () => window.focus();
    }
  }, [items, isComplete]);
}
