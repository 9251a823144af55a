import { credentialHeaders } from '@/components/api/held-links';
import { DROP_ROUTE, MAX_DROP_BYTES, type DropResult } from '@/lib/drop';
import { worded, type Worded } from '@/lib/i18n/translate';

/** Inside a dropped folder, anything else is an attachment or a setting, and stays where it is. */
const LOG_OR_ZIP = /^[^.].*\.(?:jsonl|zstd?|zip)$/i;

/** A dropped file knows its path inside what was dropped. */
export type ChosenFile = File & { path?: string };

export async function uploadFiles(files: ChosenFile[]): Promise<DropResult> {
  const total: DropResult = { sessionCount: 0, teamIds: [], warnings: [] };
  for (const file of files) {
    const name = (file.path ?? file.name).replace(/^\.?\//, '');
    if (name.includes('/') && !LOG_OR_ZIP.test(file.name)) continue;
    const { sessionCount, teamIds, warnings } = await upload(file, name);
    total.sessionCount += sessionCount;
    total.teamIds = [...new Set([...total.teamIds, ...teamIds])];
    // What is wrong with a file that was kept stays in the page's own warnings.
    if (sessionCount === 0) total.warnings.push(...warnings);
  }
  return total;
}

async function upload(file: File, name: string): Promise<DropResult> {
  const failure = (code: string, words: Worded): DropResult => ({
    sessionCount: 0,
    teamIds: [],
    warnings: [{ code, ...words }],
  });
  if (file.size > MAX_DROP_BYTES)
    return failure(
      'LIMIT_EXCEEDED',
      worded('{name} was not opened: it is too large to drop. Name it on the command line instead.', {
        name,
      }),
    );
  const response = await fetch(`${DROP_ROUTE}?${new URLSearchParams({ name }).toString()}`, {
    method: 'POST',
    headers: { 'content-type': 'application/octet-stream', ...credentialHeaders() },
    body: file,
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
