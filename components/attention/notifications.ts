/** Desktop notifications, which each browser chooses for itself. */
import { useEffect, useRef } from 'react';
import { describeTitle } from '@/lib/team/describe';
import type { Team } from '@/lib/team/model';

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

/** Announces each item that is new since the page opened. */
export function useNotifications({ id, title, attention }: Team): void {
  const known = useRef(new Set(attention.map(({ key }) => key)));
  useEffect(() => {
    const fresh = attention.filter(({ key }) => !known.current.has(key));
    known.current = new Set(attention.map(({ key }) => key));
    if (fresh.length === 0 || !notificationsAreOn()) return;
    for (const { key, message } of fresh) {
      // The tag makes several tabs show one notification between them.
      new Notification(describeTitle(title), { body: message, tag: `${id}:${key}` }).onclick = () =>
        window.focus();
    }
  }, [id, title, attention]);
}
