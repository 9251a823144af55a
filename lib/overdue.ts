/** The id of a timed question whose call has returned is this and the call's id. The bridge reads it too. */
export const OVERDUE_PREFIX = 'overdue:';
