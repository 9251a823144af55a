/** Keeps a double click, or a retry after a lost answer, from acting twice. */
import { useEffect, useRef } from 'react';
import { errorCodeOf } from '@/components/api/trpc';

export type Submit = (requestId: string) => void;

export function useSubmitOnce({
  status,
  error,
}: {
  status: string;
  error: unknown;
}): (submit: Submit) => void {
  // The second click can come before the render that disables the button.
  const isOut = useRef(false);
  const requestId = useRef<string>(undefined);
  useEffect(() => {
    isOut.current = status === 'pending';
    // The person has been told what came of it, so the next submit is meant as a new request.
    if (errorCodeOf(error) !== undefined) requestId.current = undefined;
  }, [status, error]);
  return (submit) => {
    if (isOut.current) return;
    isOut.current = true;
    // `randomUUID` exists only on localhost and over HTTPS.
    submit((requestId.current ??= crypto.getRandomValues(new Uint32Array(4)).join('-')));
  };
}
