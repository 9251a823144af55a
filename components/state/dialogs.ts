/** Which dialog is open. It is kept above the views, so that no update can unmount what is being typed. */
import { useSyncExternalStore } from 'react';
import type { AuditedFinding } from '@/lib/audit/model';
import type { Decision } from '@/lib/team/verdicts';
import type { Transition } from '@/lib/team/actions';
import type { Task, Waiting } from '@/lib/team/model';

export interface Ending {
  how: 'withdraw' | 'dismiss';
  what: 'verdict' | 'waiver';
  entries: { id: string; reviewer: string }[];
}

/** `task` is the task as the operator saw it when they asked. */
export type DialogRequest =
  | { kind: 'reassign'; task: Task; ownerId?: string }
  | { kind: 'edit' | 'blockers' | 'send-back' | 'cancel-order'; task: Task }
  /** `asOf` is the time of the evidence that was on screen. */
  | { kind: 'verdict'; task: Task; decision: Decision; asOf?: number; onDone?: () => void }
  | { kind: 'waive'; findings: AuditedFinding[] }
  | ({ kind: 'end-review' } & Ending)
  | { kind: 'transition'; task: Task; transition: Transition }
  | { kind: 'message'; memberId: string; text?: string }
  | { kind: 'interrupt' | 'hand-over'; memberId: string }
  | { kind: 'answer'; waiting: Waiting }
  | { kind: 'note' | 'resume'; sessionId: string; title: string }
  | { kind: 'create' | 'settings' | 'palette' | 'export' | 'share' | 'checks' | 'add-member' | 'stop-team' };

let current: DialogRequest | undefined;
const listeners = new Set<() => void>();

export function openDialog(request: DialogRequest | undefined): void {
  current = request;
  for (const listener of listeners) listener();
}

export function closeDialog(): void {
  openDialog(undefined);
}

export function isDialogOpen(): boolean {
  return current !== undefined;
}

function subscribe(listener: () => void): () => void {
  listeners.add(listener);
  return () => listeners.delete(listener);
}

export function useDialogRequest(): DialogRequest | undefined {
  return useSyncExternalStore(subscribe, () => current);
}
