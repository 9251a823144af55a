/** What reviewers say of a Team's work: verdicts with their comments, waivers, and the ends that are put to either. */
import type { z } from 'zod';
import type {
  closureSchema,
  commentSchema,
  reviewsSchema,
  verdictSchema,
  waiverSchema,
} from './review-schemas';

export const MAX_NAME_LENGTH = 80;
export const MAX_NOTE_LENGTH = 4000;
export const MAX_COMMENTS = 100;
export const MAX_QUOTED_LINES = 20;
export const MAX_QUOTED_LINE_LENGTH = 300;

export const DECISIONS = ['accepted', 'changes-requested'] as const;
export type Decision = (typeof DECISIONS)[number];

export type LineComment = z.infer<typeof commentSchema>;
export type Verdict = z.infer<typeof verdictSchema>;
export type Waiver = z.infer<typeof waiverSchema>;
export type Closure = z.infer<typeof closureSchema>;
export type Reviews = z.infer<typeof reviewsSchema>;

/**
 * `outdated`: the task has another revision since an acceptance, or was reopened since a request.
 * `overtaken`: an accepted file has changed. `unchecked`: the board does not know yet whether one has.
 */
export type VerdictState =
  'current' | 'unchecked' | 'outdated' | 'overtaken' | 'superseded' | Closure['kind'];

export interface JudgedVerdict extends Verdict {
  state: VerdictState;
  /** The work is no longer what the reviewer saw. */
  outdated: boolean;
  /** The files that have overtaken it. */
  changedPaths?: string[];
  closure?: Closure;
}

export interface JudgedWaiver extends Waiver {
  /** `outdated`: its finding is gone, or rests on other evidence by now. */
  state: 'current' | 'outdated' | Closure['kind'];
  closure?: Closure;
}

/** Comments quote source code, which a board never carries. */
export interface BoardVerdict extends Omit<JudgedVerdict, 'comments' | 'changedPaths'> {
  commentCount?: number;
}

export function isOpenRequest({ decision, state }: Pick<JudgedVerdict, 'decision' | 'state'>): boolean {
  return decision === 'changes-requested' && state === 'current';
}

export function stands(verdict?: Pick<JudgedVerdict, 'state'>): boolean {
  return verdict?.state === 'current' || verdict?.state === 'unchecked';
}

/** The one that says where a task stands: an open request, or else an acceptance that holds, or else the latest. */
export function decidingVerdict<T extends Pick<JudgedVerdict, 'decision' | 'state'>>(
  verdicts: readonly T[],
): T | undefined {
  return (
    verdicts.findLast(isOpenRequest) ??
    verdicts.findLast(stands) ??
    verdicts.findLast(({ state }) => state !== 'superseded')
  );
}

/** A name is typed anew on each machine, so its case and its spacing do not count. */
export function reviewerKey(name: string): string {
  return name.normalize('NFKC').trim().replace(/\s+/g, ' ').toLowerCase();
}

export function asOfTime({ asOf, time }: Pick<Verdict, 'asOf' | 'time'>): number {
  return asOf ?? time;
}

export function commentId(verdictId: string, index: number): string {
  return `${verdictId} ${index}`;
}

/** As a compiler writes it, such as `src/a.ts:3-5`. */
export function placeOfComment({ path, line, endLine = line }: LineComment): string {
  return line === undefined ? path : `${path}:${line}${endLine === line ? '' : `-${endLine}`}`;
}
