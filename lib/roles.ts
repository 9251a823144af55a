export const ROLES = ['lead', 'reviewer'] as const;
export type Role = (typeof ROLES)[number];
