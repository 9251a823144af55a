/** How a browser shows who it is. It uses no cookie, because a cookie goes to every port of the host. */

/** The token of each link that the browser holds. It leaves `Authorization` to a proxy that asks for a password. */
export const TOKENS_HEADER = 'x-dashboard-tokens';
/** Only a preference. It counts for nothing without the Lead's token. */
export const ROLE_HEADER = 'x-dashboard-role';

/** In the link that is handed to the browser opener, in place of `token`. */
export const OPENER_PARAM = 'once';
