/** Limits on the checks that the Lead adds. */
export const MAX_EXTRA_CHECKS = 100;
export const MAX_CHECK_LENGTH = 200;
