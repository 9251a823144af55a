/** How long each situation may last before it needs a person, in minutes. */

export const MAX_THRESHOLD_MINUTES = 365 * 24 * 60;

export type Thresholds = Record<'stopped' | 'quiet' | 'unclaimed' | 'abandoned', number>;

export const DEFAULT_THRESHOLDS: Thresholds = { stopped: 1, quiet: 10, unclaimed: 3, abandoned: 12 * 60 };
export const MINUTE_MS = 60_000;
