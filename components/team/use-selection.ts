import { useSearchParams } from 'next/navigation';

export type Selection = { task: string } | { member: string };

/** What is open in the drawer. It lives in the URL, so that it can be linked and Back closes it. */
export function useSelection(): { taskId: string | null; memberId: string | null } {
  const params = useSearchParams();
  return { taskId: params.get('task'), memberId: params.get('member') };
}

/** Next follows the history API without asking the server, so this works through an outage too. */
export function select(selection?: Selection): void {
  history.pushState(
    null,
    '',
    selection ? `?${new URLSearchParams(selection).toString()}` : location.pathname,
  );
}
