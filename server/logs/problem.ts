export type ProblemCode =
  'NOT_A_LOG' | 'FORMAT_NEWER' | 'LOG_DAMAGED' | 'LOG_SEQ_GAP' | 'LOG_UNREADABLE' | 'LIMIT_EXCEEDED';

/** Why reading stopped. `cause` completes a sentence about the file. */
export interface Problem {
  code: ProblemCode;
  cause: string;
}

export class LogError extends Error {
  constructor(
    readonly code: ProblemCode,
    cause: string,
  ) {
    super(cause);
  }
}
