import { credentialHeaders } from '@/components/api/held-links';
import { DROP_ROUTE, emptyDropResult, MAX_DROP_BYTES, type DropResult } from '@/lib/drop';
import { worded, type Worded } from '@/lib/i18n/translate';
import type { Warning } from '@/lib/team/model';

/** What the server would read in a folder. Anything else is an attachment or a setting, and stays where it is. */
const READ = [
  /^[^/]+\/[^./][^/]*\.(?:jsonl|zstd?|zip|dshreview)$/i,
  /^[^/]+\/dsh-team-bundle\.json$/,
  /\/session(?:\.v\d+)?\.jsonl(?:\.zstd)?$/,
  /^[^/]+\/storages\/workspace\.json$/,
];
/** The server only needs to know that it is there. */
const SQLITE_STORE = /\/\.segments\/sessions\.sqlite$/;

/** A dropped file knows its path inside what was dropped. */
export type ChosenFile = File & { path?: string };

/** Sends the files under one id, and then has them opened together. */
export async function uploadFiles(files: ChosenFile[]): Promise<DropResult> {
  const drop = crypto.getRandomValues(new Uint32Array(4)).join('-');
  const failures: Warning[] = [];
  let sent: string | undefined;
  for (const file of files) {
    const name = (file.webkitRelativePath || (file.path ?? file.name)).replace(/^\.?\//, '');
    const isStore = SQLITE_STORE.test(name);
    if (name.includes('/') && !isStore && !READ.some((pattern) => pattern.test(name))) continue;
    const { warnings } = await post({ drop, name }, name, isStore ? undefined : file);
    failures.push(...warnings);
    if (warnings.length === 0) sent ??= name.split('/')[0];
  }
  const result = sent === undefined ? emptyDropResult() : await post({ drop }, sent);
  return { ...result, warnings: [...failures, ...result.warnings] };
}

async function post(query: Record<string, string>, name: string, body?: File): Promise<DropResult> {
  const failure = (code: string, words: Worded): DropResult => ({
    ...emptyDropResult(),
    warnings: [{ code, ...words }],
  });
  if (body && body.size > MAX_DROP_BYTES)
    return failure(
      'LIMIT_EXCEEDED',
      worded('{name} was not opened: it is too large to drop. Name it on the command line instead.', {
        name,
      }),
    );
  const response = await fetch(`${DROP_ROUTE}?${new URLSearchParams(query).toString()}`, {
    method: 'POST',
    headers: { 'content-type': 'application/octet-stream', ...credentialHeaders() },
    body,
  }).catch(() => undefined);
  if (response?.ok) return (await response.json()) as DropResult;
  return failure(
    'UPLOAD_FAILED',
    response
      ? worded('{name} was not opened: the dashboard answered {status}. Reload, and try again.', {
          name,
          status: response.status,
        })
      : worded('{name} was not opened: the dashboard did not answer.', { name }),
  );
}
