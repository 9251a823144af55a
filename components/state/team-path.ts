export function teamPath(teamId: string): string {
  return `/teams/${encodeURIComponent(teamId)}`;
}
