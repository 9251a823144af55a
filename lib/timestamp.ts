import * as z from 'zod';

const LAST_VALID_DATE = 8.64e15;

/** Epoch milliseconds that a `Date` can hold. */
export const timestamp = z.number().min(0).max(LAST_VALID_DATE);
