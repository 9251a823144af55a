/** How long each situation may last before it needs a person, in minutes. */
import { z } from 'zod';

export const MAX_THRESHOLD_MINUTES = 365 * 24 * 60;
const minutes = z.number().min(0).max(MAX_THRESHOLD_MINUTES);

export const thresholdsSchema = z.object({
  stopped: minutes,
  quiet: minutes,
  unclaimed: minutes,
  abandoned: minutes,
});
export type Thresholds = z.infer<typeof thresholdsSchema>;

export const DEFAULT_THRESHOLDS: Thresholds = { stopped: 1, quiet: 10, unclaimed: 3, abandoned: 12 * 60 };
export const MINUTE_MS = 60_000;
