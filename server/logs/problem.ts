import { WordedError, type Phrase } from '@/lib/i18n/translate';

export type ProblemCode =
  'NOT_A_LOG' | 'FORMAT_NEWER' | 'LOG_DAMAGED' | 'LOG_SEQ_GAP' | 'LOG_UNREADABLE' | 'LIMIT_EXCEEDED';

/** Why reading stopped. `cause` completes a sentence about the file. */
export interface Problem {
  code: ProblemCode;
  cause: string;
  /** The same for a page, unless the cause is in the system's words. */
  phrase?: Phrase;
}

export class LogError extends WordedError {
  constructor(
    readonly code: ProblemCode,
    cause: Phrase,
  ) {
    super(cause);
  }
}
