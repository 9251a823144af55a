/** Findings at or over `--fail-on`, an open request for changes, or a check of `doctor` that failed. */
export const EXIT_FINDINGS = 1;
export const EXIT_UNUSABLE_INPUT = 2;
