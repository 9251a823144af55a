/** What has been typed into a dialog. It stays in this tab, through Back and a reload, until it is sent or discarded. */
import { useState } from 'react';
import { useDialogRequest, type DialogRequest } from './dialogs';
import { useTeamScreen } from './team-context';

function subjectOf(request: DialogRequest): string {
  if ('task' in request) return request.task.id;
  if ('waiting' in request) return String(request.waiting.since);
  return 'memberId' in request ? request.memberId : 'sessionId' in request ? request.sessionId : '';
}

/** The 1 is the version of what is stored. */
function useDraftKey(): string {
  const [request, { team }] = [useDialogRequest(), useTeamScreen()];
  const [key] = useState(`dialog:1:${team.id}:${request?.kind}:${request && subjectOf(request)}`);
  return key;
}

/** A dialog has one draft. It is held only in memory if it `mayHoldSecrets` of someone else's. */
export function useDraft<T>(initial: T, { mayHoldSecrets = false } = {}): [T, (next: T) => void] {
  const key = useDraftKey();
  const [draft, setDraft] = useState(
    (): T => (JSON.parse(sessionStorage.getItem(key) ?? 'null') as T | null) ?? initial,
  );
  function keep(next: T): void {
    setDraft(next);
    if (!mayHoldSecrets) sessionStorage.setItem(key, JSON.stringify(next));
  }
  return [draft, keep];
}

export function useDiscardDraft(): () => void {
  const key = useDraftKey();
  return () => sessionStorage.removeItem(key);
}
