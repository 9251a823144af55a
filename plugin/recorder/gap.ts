import type { GapCause } from '@/lib/recording';

/** A reason for which nothing can be recorded just now. */
export class Gap extends Error {
  constructor(readonly reason: GapCause) {
    super(reason);
  }
}

export function gapCauseOf(error: unknown): GapCause {
  if (error instanceof Gap) return error.reason;
  return /ENOSPC|EDQUOT|No space left|quota exceeded/.test(String(error)) ? 'disk-full' : 'failed';
}
